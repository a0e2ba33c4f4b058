//! How a text looks.

use crate::Color;

/// Which part of a text lies at its anchor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Align {
    #[default]
    Left,
    Center,
    Right,
}

impl Align {
    pub fn fraction(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
        }
    }
}

/// How a text looks. Lengths are logical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct TextStyle {
    pub size: f32,
    pub color: Color,
    pub bold: bool,
    pub align: Align,
    /// Extra room between letters, as a fraction of the size.
    pub tracking: f32,
    pub max_width: Option<f32>,
    /// Whether text wider than `max_width` goes on in more lines, or ends in an ellipsis.
    pub wraps: bool,
    pub zoom: f32,
}

/// The least share of its size that a text shrinks to before it is cut short.
const LEAST_FIT: f32 = 0.74;

impl TextStyle {
    /// Small enough, within reason, for a text of `width` to fit in `room`.
    pub fn shrunk(self, width: f32, room: f32) -> Self {
        let share = room / width.max(1.0);
        let kept = if share < 1.0 { (share - 0.04).max(LEAST_FIT) } else { 1.0 };
        Self { size: self.size * kept, ..self }
    }

    /// The distance from one line to the next, as a multiple of the size.
    pub const LINE_HEIGHT: f32 = 1.3;

    /// One left-aligned line in [`Color::TEXT`].
    pub const fn new(size: f32) -> Self {
        Self {
            size,
            color: Color::TEXT,
            bold: false,
            align: Align::Left,
            tracking: 0.0,
            max_width: None,
            wraps: false,
            zoom: 1.0,
        }
    }

    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn centered(self) -> Self {
        Self { align: Align::Center, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub const fn tracking(self, tracking: f32) -> Self {
        Self { tracking, ..self }
    }

    /// Keeps the text on one line, ending in an ellipsis if it is wider than `width`.
    pub const fn ellipsis(self, width: f32) -> Self {
        Self { max_width: Some(width), wraps: false, ..self }
    }

    /// Breaks the text into lines no wider than `width`. Only wrapped text obeys line feeds.
    pub const fn wrap(self, width: f32) -> Self {
        Self { max_width: Some(width), wraps: true, ..self }
    }

    /// Stretches the finished text about its anchor. Animate this and not the size, since each new
    /// size is shaped and rasterized afresh.
    pub const fn zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }
}
