use crate::{Color, ContentKind, SourceFile, Sources, fields::read, toml_tables};

toml_tables! {
    /// How the menus look. Each player sees their own, whatever the host's is.
    #[derive(Clone, Copy, Debug)]
    pub struct Theme in ContentKind::Theme {
        pub colors: ThemeColors = section("colors", ThemeColors::read),
        pub text: ThemeText = section("text", ThemeText::read),
        pub sizes: ThemeSizes = section("sizes", ThemeSizes::read),
        pub motion: ThemeMotion = section("motion", ThemeMotion::read),
    }

    #[derive(Clone, Copy, Debug)]
    pub struct ThemeColors {
        pub text: Color = color("text"),
        pub muted: Color = color("muted"),
        pub accent: Color = color("accent"),
        pub on_accent: Color = color("on_accent"),
        pub gold: Color = color("gold"),
        pub good: Color = color("good"),
        pub danger: Color = color("danger"),
        pub panel: Color = color("panel"),
        pub control: Color = color("control"),
        pub well: Color = color("well"),
        pub outline: Color = color("outline"),
        pub panel_opacity: f32 = number("panel_opacity", 0.0..=1.0),
        pub backdrop_brightness: f32 = number("backdrop", 0.0..=1.0),
    }

    /// The size of each style of text.
    #[derive(Clone, Copy, Debug)]
    pub struct ThemeText {
        pub title: f32 = number("title", 24.0..=56.0),
        pub heading: f32 = number("heading", 16.0..=30.0),
        pub body: f32 = number("body", 12.0..=21.0),
        pub small: f32 = number("small", 10.0..=17.0),
        pub caption: f32 = number("caption", 10.0..=16.0),
    }

    #[derive(Clone, Copy, Debug)]
    pub struct ThemeSizes {
        pub corner: f32 = number("corner", 0.0..=24.0),
        pub padding: f32 = number("padding", 6.0..=20.0),
        pub gap: f32 = number("gap", 4.0..=16.0),
        pub glow: f32 = number("glow", 0.0..=48.0),
        pub row: f32 = number("row", 26.0..=52.0),
        pub button: f32 = number("button", 32.0..=56.0),
        pub thumb: f32 = number("thumb", 0.0..=52.0),
    }

    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct ThemeMotion {
        pub highlight_seconds: f32 = number("highlight", 0.01..=2.0),
        pub fade_seconds: f32 = number("fade", 0.01..=2.0),
        pub scroll_seconds: f32 = number("scroll", 0.01..=1.0),
        pub blink_seconds: f32 = number("blink", 0.4..=5.0),
        pub toast_seconds: f32 = number("toast", 1.0..=30.0),
        pub punch_seconds: f32 = number("punch", 0.01..=2.0),
        pub punch_size: f32 = number("punch_size", 0.0..=2.0),
        pub count_seconds: f32 = number("count", 0.01..=5.0),
    }
}

impl Theme {
    /// The one that is built into the game, without the cost of parsing all the rest.
    pub fn shipped() -> Self {
        let file =
            SourceFile::new(ContentKind::Theme, "game", include_str!("../../data/theme/game.toml"));
        read(&file, &Sources::default()).0
    }
}
