use crate::{
    Color, ContentKind, SourceFile, Sources,
    fields::{Definition, FieldValue, TableReader, read},
};

/// How the menus look. Each player sees their own, whatever the host's is.
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    pub colors: ThemeColors,
    pub text: ThemeText,
    pub sizes: ThemeSizes,
    pub motion: ThemeMotion,
}

#[derive(Clone, Copy, Debug)]
pub struct ThemeColors {
    pub text: Color,
    pub muted: Color,
    pub accent: Color,
    pub on_accent: Color,
    pub gold: Color,
    pub good: Color,
    pub danger: Color,
    pub panel: Color,
    pub control: Color,
    pub well: Color,
    pub outline: Color,
    pub panel_opacity: f32,
    pub backdrop_brightness: f32,
}

/// The size of each style of text.
#[derive(Clone, Copy, Debug)]
pub struct ThemeText {
    pub title: f32,
    pub heading: f32,
    pub body: f32,
    pub small: f32,
    pub caption: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct ThemeSizes {
    pub corner: f32,
    pub padding: f32,
    pub gap: f32,
    pub glow: f32,
    pub row: f32,
    pub button: f32,
    pub thumb: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ThemeMotion {
    pub highlight_seconds: f32,
    pub fade_seconds: f32,
    pub scroll_seconds: f32,
    pub blink_seconds: f32,
    pub toast_seconds: f32,
    pub punch_seconds: f32,
    pub punch_size: f32,
    pub count_seconds: f32,
}

impl Theme {
    /// The one that is built into the game, without the cost of parsing all the rest.
    pub fn shipped() -> Self {
        let file = SourceFile::new(Self::KIND, "game", include_str!("../../data/theme/game.toml"));
        read(&file, &Sources::default()).0
    }
}

impl Definition for Theme {
    const KIND: ContentKind = ContentKind::Theme;

    fn read(fields: &mut TableReader<'_>) -> Self {
        Self {
            colors: fields.section("colors", ThemeColors::read),
            text: fields.section("text", |text| ThemeText {
                title: text.number("title", 24.0..=56.0),
                heading: text.number("heading", 16.0..=30.0),
                body: text.number("body", 12.0..=21.0),
                small: text.number("small", 10.0..=17.0),
                caption: text.number("caption", 10.0..=16.0),
            }),
            sizes: fields.section("sizes", |sizes| ThemeSizes {
                corner: sizes.number("corner", 0.0..=24.0),
                padding: sizes.number("padding", 6.0..=20.0),
                gap: sizes.number("gap", 4.0..=16.0),
                glow: sizes.number("glow", 0.0..=48.0),
                row: sizes.number("row", 26.0..=52.0),
                button: sizes.number("button", 32.0..=56.0),
                thumb: sizes.number("thumb", 0.0..=52.0),
            }),
            motion: fields.section("motion", |motion| ThemeMotion {
                highlight_seconds: motion.number("highlight", 0.01..=2.0),
                fade_seconds: motion.number("fade", 0.01..=2.0),
                scroll_seconds: motion.number("scroll", 0.01..=1.0),
                blink_seconds: motion.number("blink", 0.4..=5.0),
                toast_seconds: motion.number("toast", 1.0..=30.0),
                punch_seconds: motion.number("punch", 0.01..=2.0),
                punch_size: motion.number("punch_size", 0.0..=2.0),
                count_seconds: motion.number("count", 0.01..=5.0),
            }),
        }
    }
}

impl ThemeColors {
    fn read(fields: &mut TableReader<'_>) -> Self {
        let mut color = |key| fields.required(key, FieldValue::color).unwrap_or(Color::WHITE);
        Self {
            text: color("text"),
            muted: color("muted"),
            accent: color("accent"),
            on_accent: color("on_accent"),
            gold: color("gold"),
            good: color("good"),
            danger: color("danger"),
            panel: color("panel"),
            control: color("control"),
            well: color("well"),
            outline: color("outline"),
            panel_opacity: fields.number("panel_opacity", 0.0..=1.0),
            backdrop_brightness: fields.number("backdrop", 0.0..=1.0),
        }
    }
}
