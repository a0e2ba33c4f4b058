//! The colors, sizes and durations of every menu, as `theme/game.toml` gives them.

use bankshot_content::ThemeMotion;
use bankshot_gfx::{Color, TextStyle};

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
    pub button: f32,
    /// On a small screen, the least height of either, in logical pixels.
    pub(super) thumb: f32,
    /// How bright the arena is behind a page.
    pub backdrop_brightness: f32,

    /// The durations of animations.
    pub motion: ThemeMotion,
}

impl Default for Theme {
    fn default() -> Self {
        Self::from(&bankshot_content::Theme::shipped())
    }
}

impl From<&bankshot_content::Theme> for Theme {
    fn from(file: &bankshot_content::Theme) -> Self {
        let bankshot_content::Theme { colors, text, sizes, motion } = *file;
        let bright = |size| TextStyle::new(size).color(colors.text.into());
        let muted = |size| TextStyle::new(size).color(colors.muted.into());
        Self {
            text: colors.text.into(),
            muted: colors.muted.into(),
            accent: colors.accent.into(),
            on_accent: colors.on_accent.into(),
            gold: colors.gold.into(),
            good: colors.good.into(),
            danger: colors.danger.into(),
            panel: Color::from(colors.panel).alpha(colors.panel_opacity),
            control: colors.control.into(),
            well: colors.well.into(),
            outline: colors.outline.into(),

            title: bright(text.title).bold().tracking(0.04),
            heading: bright(text.heading).bold().tracking(0.03),
            strong: bright(text.body).bold(),
            body: bright(text.body),
            small: muted(text.small),
            caption: muted(text.caption).bold().tracking(0.1),

            corner: sizes.corner,
            padding: sizes.padding,
            gap: sizes.gap,
            glow: sizes.glow,
            row: sizes.row,
            button: sizes.button,
            thumb: sizes.thumb,
            backdrop_brightness: colors.backdrop_brightness,

            motion,
        }
    }
}

/// What the player has chosen for the interface.
#[derive(Clone, Copy, Debug)]
pub struct UiStyle {
    pub theme: Theme,
    /// Above 1, things grow and the page shrinks.
    pub scale: f32,
    /// Reduce Motion.
    pub reduces_motion: bool,
}

impl Default for UiStyle {
    fn default() -> Self {
        Self { theme: Theme::default(), scale: 1.0, reduces_motion: false }
    }
}
