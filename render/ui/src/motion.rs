//! All that moves by itself: crossfades, punches and idle loops. Reduce Motion stops it here.

use std::hash::Hash;

use bankshot_gfx::{Canvas, Instance};

use super::{
    Ui,
    focus::{Focus, WidgetId},
};

/// Idle motion repeats after this long, so its clock stays exact however long a page is open.
const IDLE_LOOP_SECONDS: f32 = 3600.0;

#[derive(Debug, Default)]
pub(super) struct Motion {
    page: Option<WidgetId>,
    page_seconds: f32,
    idle_seconds: f32,
    /// What the page drew in the last frame, and the same of the page before it.
    drawn: Vec<Instance>,
    outgoing: Vec<Instance>,
    scenery: Option<WidgetId>,
    world_brightness: f32,
    punches: Vec<Punch>,
}

#[derive(Debug)]
struct Punch {
    id: WidgetId,
    value: WidgetId,
    seconds_old: f32,
}

impl Motion {
    pub(super) fn advance(&mut self, seconds: f32) {
        self.page_seconds += seconds;
        self.idle_seconds = (self.idle_seconds + seconds) % IDLE_LOOP_SECONDS;
        self.punches.iter_mut().for_each(|punch| punch.seconds_old += seconds);
    }

    /// Lets the world's brightness move at most `step` toward what this frame asks for.
    pub(super) fn ease_world(&mut self, canvas: &mut Canvas, step: f32) {
        let wanted = canvas.world_brightness;
        self.world_brightness += (wanted - self.world_brightness).clamp(-step, step);
        canvas.set_world_brightness(self.world_brightness);
    }
}

impl Ui<'_> {
    /// Draws the widgets of one page, at most one a frame. A new page has a fresh focus, and fades
    /// in as the last one fades out.
    pub fn page<T>(&mut self, name: &str, build: impl FnOnce(&mut Ui<'_>) -> T) -> T {
        let (page, state) = (Some(WidgetId::of(name)), &mut *self.state);
        if std::mem::replace(&mut state.motion.page, page) != page {
            (state.focus, state.pressed) = (Focus::default(), None);
            state.scrolls.clear();
            state.motion.punches.clear();
            state.motion.page_seconds = 0.0;
            std::mem::swap(&mut state.motion.outgoing, &mut state.motion.drawn);
        }
        let opacity = self.progress(self.page_seconds() + self.seconds, self.theme.fade_seconds);
        if opacity < 1.0 {
            let faded = |instance: &Instance| instance.faded(1.0 - opacity);
            self.canvas.interface.extend(self.state.motion.outgoing.iter().map(faded));
        }
        let start = self.canvas.interface.len();
        let result = self.faded(opacity, build);
        let drawn = self.canvas.interface.get(start..).unwrap_or_default();
        drawn.clone_into(&mut self.state.motion.drawn);
        result
    }

    /// Names what lies behind the page. When that changes, the new one rises from the dark.
    pub fn scenery(&mut self, key: impl Hash) {
        let (scenery, motion) = (Some(WidgetId::of(key)), &mut self.state.motion);
        if std::mem::replace(&mut motion.scenery, scenery) != scenery {
            motion.world_brightness = 0.0;
        }
    }

    /// Whether the player has asked for Reduce Motion.
    pub fn is_still(&self) -> bool {
        self.state.style.is_still
    }

    /// How far along an animation is, from 0 to 1. With Reduce Motion, each is over at once.
    pub fn progress(&self, seconds: f32, duration: f32) -> f32 {
        if self.is_still() { 1.0 } else { (seconds / duration).clamp(0.0, 1.0) }
    }

    /// How long the page has been up.
    pub fn page_seconds(&self) -> f32 {
        self.state.motion.page_seconds
    }

    /// A clock for motion that loops. Reduce Motion stops it.
    pub fn idle_seconds(&self) -> f32 {
        if self.is_still() { 0.0 } else { self.state.motion.idle_seconds }
    }

    /// The [zoom](bankshot_gfx::TextStyle::zoom) for a number: it jumps when `value` changes, and settles
    /// back to 1.
    pub fn punch(&mut self, key: impl Hash, value: impl Hash) -> f32 {
        let (id, value) = (WidgetId::of(key), WidgetId::of(value));
        let punches = &mut self.state.motion.punches;
        let Some(punch) = punches.iter_mut().find(|punch| punch.id == id) else {
            punches.push(Punch { id, value, seconds_old: f32::INFINITY });
            return 1.0;
        };
        if std::mem::replace(&mut punch.value, value) != value {
            punch.seconds_old = 0.0;
        }
        let seconds_old = punch.seconds_old;
        let left = 1.0 - self.progress(seconds_old, self.theme.punch_seconds);
        1.0 + self.theme.punch_size * left * left
    }
}
