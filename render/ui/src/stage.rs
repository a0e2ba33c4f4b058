//! The area that pages are laid out in, and how it is fitted to a window.

use bankshot_gfx::Rect;
use glam::{Vec2, vec2};

use super::{Theme, Ui};

/// The stage at its largest. All lengths in this module are in its units.
pub const STAGE: Rect = Rect { min: Vec2::ZERO, max: vec2(1280.0, 720.0) };
/// Every page must also fit a stage this small.
const LEAST_STAGE: Vec2 = vec2(850.0, 450.0);
/// Where the whole stage would need a scale below this, its small text could not be read.
const LEAST_WHOLE_SCALE: f32 = 0.7;
/// There, pages get a smaller stage at this scale.
const COMPACT_SCALE: f32 = 0.86;

/// What the player has chosen for the interface.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub theme: Theme,
    /// Above 1, things grow and the stage shrinks.
    pub scale: f32,
    /// Reduce Motion.
    pub is_still: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { theme: Theme::default(), scale: 1.0, is_still: false }
    }
}

impl Ui<'_> {
    /// Call it before anything is drawn. It holds until it is called again.
    pub fn set_style(&mut self, style: Style) {
        let window = self.canvas.size();
        let whole = (window / STAGE.size()).min_element();
        let natural = if whole < LEAST_WHOLE_SCALE { COMPACT_SCALE } else { whole };
        self.scale = (natural * style.scale).min((window / LEAST_STAGE).min_element());
        self.stage = Rect { max: (window / self.scale).round().min(STAGE.max), ..STAGE };
        self.origin = (window - self.stage.size() * self.scale) / 2.0;
        self.visible = self.window();

        (self.state.style, self.theme) = (style, style.theme);
        let thumb = (style.theme.thumb / self.scale).ceil();
        if self.is_compact() {
            self.theme.row = self.theme.row.max(thumb).min(LEAST_STAGE.y / 8.0);
            self.theme.button = self.theme.button.max(self.theme.row);
        }
    }

    /// Where to lay a page out: [`STAGE`], or as little as 850 by 450 of it.
    pub fn stage(&self) -> Rect {
        self.stage
    }

    /// Whether the stage is less than whole, as on a phone or at a large interface scale.
    pub fn is_compact(&self) -> bool {
        self.stage != STAGE
    }
}
