//! The colors, sizes and durations of every menu.

use crate::{Color, TextStyle};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    pub text: Color,
    pub muted: Color,
    /// The focus, and whatever is switched on.
    pub accent: Color,
    /// Text on a plate of the accent.
    pub on_accent: Color,
    pub gold: Color,
    pub good: Color,
    pub danger: Color,
    pub panel: Color,
    /// The plate of a widget, or of a row in a list.
    pub control: Color,
    /// The inside of a text field or a graph.
    pub well: Color,
    pub outline: Color,

    pub title: TextStyle,
    pub heading: TextStyle,
    pub strong: TextStyle,
    pub body: TextStyle,
    pub small: TextStyle,
    /// For the capitals above a panel or a column.
    pub caption: TextStyle,

    pub corner: f32,
    pub padding: f32,
    pub gap: f32,
    pub glow: f32,
    /// The height of a setting.
    pub row: f32,
    /// How bright the arena is behind a page.
    pub backdrop_brightness: f32,

    pub highlight_seconds: f32,
    pub fade_seconds: f32,
    pub blink_seconds: f32,
    pub toast_seconds: f32,
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            text: Color::TEXT,
            muted: Color::MUTED,
            accent: Color::ACCENT,
            on_accent: Color::hex(0x04161a),
            gold: Color::GOLD,
            good: Color::hex(0x7dff9a),
            danger: Color::hex(0xff6675),
            panel: Color::hex(0x0b0f1f).alpha(0.94),
            control: Color::hex(0x171d36),
            well: Color::hex(0x05070f),
            outline: Color::hex(0x2b376b),

            title: TextStyle::new(44.0).bold().tracking(0.04),
            heading: TextStyle::new(24.0).bold().tracking(0.03),
            strong: TextStyle::new(17.0).bold(),
            body: TextStyle::new(17.0),
            small: TextStyle::new(14.0).color(Color::MUTED),
            caption: TextStyle::new(13.0).bold().tracking(0.1).color(Color::MUTED),

            corner: 8.0,
            padding: 14.0,
            gap: 12.0,
            glow: 16.0,
            row: 34.0,
            backdrop_brightness: 0.4,

            highlight_seconds: 0.1,
            fade_seconds: 0.18,
            blink_seconds: 1.0,
            toast_seconds: 4.0,
        }
    }
}
