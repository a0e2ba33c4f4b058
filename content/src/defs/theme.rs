use crate::{Color, ContentKind, SourceFile, Sources, fields::read, toml_tables};

toml_tables! {
    /// How the menus look. Each player sees their own, whatever the host's is.
    #[derive(Clone, Copy, Debug)]
    pub struct Theme in ContentKind::Theme {
        /// The colors of the menus.
        pub colors: ThemeColors = section("colors", ThemeColors::read),
        /// The size of each style of text, in pixels.
        pub text: ThemeText = section("text", ThemeText::read),
        /// Lengths, in pixels of a window of 1280 by 720.
        pub sizes: ThemeSizes = section("sizes", ThemeSizes::read),
        /// The seconds that things take to move.
        pub motion: ThemeMotion = section("motion", ThemeMotion::read),
    }

    #[derive(Clone, Copy, Debug)]
    pub struct ThemeColors {
        /// Ordinary text.
        pub text: Color = color("text"),
        /// Text that matters less.
        pub muted: Color = color("muted"),
        /// The focus, and whatever is switched on.
        pub accent: Color = color("accent"),
        /// Text on a plate of the accent.
        pub on_accent: Color = color("on_accent"),
        /// Warnings, and the best.
        pub gold: Color = color("gold"),
        /// What went well.
        pub good: Color = color("good"),
        /// Errors.
        pub danger: Color = color("danger"),
        /// Behind a page.
        pub panel: Color = color("panel"),
        /// The plate of a widget, or of a row in a list.
        pub control: Color = color("control"),
        /// The inside of a text field or a graph.
        pub well: Color = color("well"),
        /// The edge of a plate.
        pub outline: Color = color("outline"),
        /// How much a panel hides.
        pub panel_opacity: f32 = number("panel_opacity", 0.0..=1.0),
        /// How bright the arena is behind a page.
        pub backdrop_brightness: f32 = number("backdrop", 0.0..=1.0),
    }

    /// The size of each style of text.
    #[derive(Clone, Copy, Debug)]
    pub struct ThemeText {
        /// The largest text.
        pub title: f32 = number("title", 24.0..=56.0),
        /// The heading of a page.
        pub heading: f32 = number("heading", 16.0..=30.0),
        /// Ordinary text.
        pub body: f32 = number("body", 12.0..=21.0),
        /// Hints and notes.
        pub small: f32 = number("small", 10.0..=17.0),
        /// The heading of a group.
        pub caption: f32 = number("caption", 10.0..=16.0),
    }

    #[derive(Clone, Copy, Debug)]
    pub struct ThemeSizes {
        /// The radius of corners.
        pub corner: f32 = number("corner", 0.0..=24.0),
        /// The room inside a panel.
        pub padding: f32 = number("padding", 6.0..=20.0),
        /// The room between widgets.
        pub gap: f32 = number("gap", 4.0..=16.0),
        /// How far the focus glows.
        pub glow: f32 = number("glow", 0.0..=48.0),
        /// The height of a setting.
        pub row: f32 = number("row", 26.0..=52.0),
        /// The height of a button.
        pub button: f32 = number("button", 32.0..=56.0),
        /// On a small screen, the least height of either, in the screen's own pixels.
        pub thumb: f32 = number("thumb", 0.0..=52.0),
    }

    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct ThemeMotion {
        /// For a widget to light up.
        pub highlight_seconds: f32 = number("highlight", 0.01..=2.0),
        /// From one page to the next.
        pub fade_seconds: f32 = number("fade", 0.01..=2.0),
        /// For a list to follow the focus.
        pub scroll_seconds: f32 = number("scroll", 0.01..=1.0),
        /// One blink of the caret.
        pub blink_seconds: f32 = number("blink", 0.4..=5.0),
        /// How long a toast stays.
        pub toast_seconds: f32 = number("toast", 1.0..=30.0),
        /// How long a number swells when it changes.
        pub punch_seconds: f32 = number("punch", 0.01..=2.0),
        /// How much it swells, as a share of its size.
        pub punch_size: f32 = number("punch_size", 0.0..=2.0),
        /// The results count up for this long.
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
