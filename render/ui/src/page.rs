//! A page: the area that it is laid out in, and its animations, which Reduce Motion stops.

use std::hash::Hash;

use bankshot_gfx::{QuadInstance, Rect};
use glam::{Vec2, vec2};

use super::{
    Ui, UiStyle,
    focus::{FocusState, WidgetId},
    motion::PunchAnimation,
};

/// The page at its largest. All lengths in this module are in its units.
pub const FULL_PAGE: Rect = Rect { min: Vec2::ZERO, max: vec2(1280.0, 720.0) };
/// Every page must also fit a page this small.
const SMALLEST_PAGE: Vec2 = vec2(850.0, 450.0);
/// On a phone that is held upright, the page is from the first of these sizes to the second.
const UPRIGHT_PAGES: [Vec2; 2] = [vec2(440.0, 680.0), vec2(700.0, 1000.0)];
/// Where the whole page would need a scale below this, its small text could not be read.
const LEAST_WHOLE_SCALE: f32 = 0.7;
/// There, pages get a smaller page at this scale.
const COMPACT_SCALE: f32 = 0.86;

impl Ui<'_> {
    /// Call it before anything is drawn. It holds until it is called again.
    pub fn set_style(&mut self, style: UiStyle) {
        let window = self.canvas.size();
        let whole = (window / FULL_PAGE.size()).min_element();
        let natural = if whole < LEAST_WHOLE_SCALE { COMPACT_SCALE } else { whole };
        let is_upright = window.y > window.x && window.x < SMALLEST_PAGE.x * LEAST_WHOLE_SCALE;
        let [smallest, largest] =
            if is_upright { UPRIGHT_PAGES } else { [SMALLEST_PAGE, FULL_PAGE.max] };
        self.scale = (natural * style.scale).min((window / smallest).min_element());
        self.page_area = Rect { max: (window / self.scale).round().min(largest), ..FULL_PAGE };
        self.origin = (window - self.page_area.size() * self.scale) / 2.0;
        self.visible = self.window();

        self.state.style = style;
        self.theme = style.theme;
        let thumb = (style.theme.thumb / self.scale).ceil();
        if self.is_compact() {
            self.theme.row = self.theme.row.max(thumb).min(SMALLEST_PAGE.y / 8.0);
            self.theme.button = self.theme.button.max(self.theme.row);
        }
    }

    /// Where to lay a page out: [`FULL_PAGE`], or as little as 850 by 450 of it, or upright 440 by 680.
    pub fn page_area(&self) -> Rect {
        self.page_area
    }

    /// Whether the page is less than whole, as on a phone or at a large interface scale.
    pub fn is_compact(&self) -> bool {
        self.page_area != FULL_PAGE
    }

    /// Whether the page is a narrow one, whose parts must be stacked. It is then compact too.
    pub fn is_upright(&self) -> bool {
        self.page_area.width() < SMALLEST_PAGE.x
    }

    /// Draws the widgets of one page, at most one a frame. A new page has a fresh focus, and fades
    /// in as the last one fades out.
    pub fn page<T>(&mut self, name: &str, build: impl FnOnce(&mut Ui<'_>) -> T) -> T {
        let page = Some(WidgetId::of(name));
        let state = &mut *self.state;
        if std::mem::replace(&mut state.motion.page, page) != page {
            state.focus = FocusState::default();
            state.pressed = None;
            state.scrolls.clear();
            state.motion.punches.clear();
            state.motion.page_seconds = 0.0;
            std::mem::swap(&mut state.motion.outgoing, &mut state.motion.drawn);
        }
        let opacity =
            self.progress(self.page_seconds() + self.seconds, self.theme.motion.fade_seconds);
        if opacity < 1.0 {
            let faded = |instance: &QuadInstance| instance.faded(1.0 - opacity);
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
        let scenery = Some(WidgetId::of(key));
        let motion = &mut self.state.motion;
        if std::mem::replace(&mut motion.scenery, scenery) != scenery {
            motion.world_brightness = 0.0;
        }
    }

    /// Whether the player has asked for Reduce Motion.
    pub fn reduces_motion(&self) -> bool {
        self.state.style.reduces_motion
    }

    /// How far along an animation is, from 0 to 1. With Reduce Motion, each is over at once.
    pub fn progress(&self, seconds: f32, duration: f32) -> f32 {
        if self.reduces_motion() { 1.0 } else { (seconds / duration).clamp(0.0, 1.0) }
    }

    /// How long the page has been up.
    pub fn page_seconds(&self) -> f32 {
        self.state.motion.page_seconds
    }

    /// A clock for motion that loops. Reduce Motion stops it.
    pub fn idle_seconds(&self) -> f32 {
        if self.reduces_motion() { 0.0 } else { self.state.motion.idle_seconds }
    }

    /// The [zoom](bankshot_gfx::TextStyle::zoom) for a number: it jumps when `value` changes, and settles
    /// back to 1.
    pub fn punch(&mut self, key: impl Hash, value: impl Hash) -> f32 {
        let (id, value) = (WidgetId::of(key), WidgetId::of(value));
        let punches = &mut self.state.motion.punches;
        let Some(punch) = punches.iter_mut().find(|punch| punch.id == id) else {
            punches.push(PunchAnimation { id, value, seconds_old: f32::INFINITY });
            return 1.0;
        };
        if std::mem::replace(&mut punch.value, value) != value {
            punch.seconds_old = 0.0;
        }
        let seconds_old = punch.seconds_old;
        let left = 1.0 - self.progress(seconds_old, self.theme.motion.punch_seconds);
        1.0 + self.theme.motion.punch_size * left * left
    }
}
