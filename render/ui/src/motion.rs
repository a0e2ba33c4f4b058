//! The clocks of all that moves by itself: crossfades, punches and idle loops.

use bankshot_gfx::{Canvas, QuadInstance};

use super::focus::WidgetId;

/// Idle motion repeats after this long, so its clock stays exact however long a page is open.
const IDLE_LOOP_SECONDS: f32 = 3600.0;

#[derive(Debug, Default)]
pub(super) struct AnimationState {
    pub(super) page: Option<WidgetId>,
    pub(super) page_seconds: f32,
    pub(super) idle_seconds: f32,
    /// What the page drew in the last frame, and the same of the page before it.
    pub(super) drawn: Vec<QuadInstance>,
    pub(super) outgoing: Vec<QuadInstance>,
    pub(super) scenery: Option<WidgetId>,
    pub(super) world_brightness: f32,
    pub(super) punches: Vec<PunchAnimation>,
}

#[derive(Debug)]
pub(super) struct PunchAnimation {
    pub(super) id: WidgetId,
    pub(super) value: WidgetId,
    pub(super) seconds_old: f32,
}

impl AnimationState {
    pub(super) fn advance(&mut self, seconds: f32) {
        self.page_seconds += seconds;
        self.idle_seconds = (self.idle_seconds + seconds) % IDLE_LOOP_SECONDS;
        for punch in &mut self.punches {
            punch.seconds_old += seconds;
        }
    }

    /// Lets the world's brightness move at most `step` toward what this frame asks for.
    pub(super) fn ease_world(&mut self, canvas: &mut Canvas, step: f32) {
        let wanted = canvas.world_brightness;
        self.world_brightness += (wanted - self.world_brightness).clamp(-step, step);
        canvas.world_brightness = self.world_brightness;
    }
}
