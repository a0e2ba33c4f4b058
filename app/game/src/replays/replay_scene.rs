//! A place in a replay, with the scene that shows it. The window has one, and a clip another.

use std::sync::Arc;

use bankshot_client::{Event, View};
use bankshot_content::TICKS_PER_SECOND;
use bankshot_gfx::{Canvas, Color, Layer, Shape};
use bankshot_replay::{Highlight, Playhead, Replay};
use bankshot_rules::PlayerId;
use bankshot_scene::{ColorVision, PictureOptions, Scene};

pub(super) const SECOND: f64 = TICKS_PER_SECOND as f64;
/// After a jump, the scene is run through this much that came before, in steps of this length. So
/// the kill feed and the sparks are there, as if it had been played.
const WARM_UP_TICKS: f64 = 7.0 * SECOND;
const WARM_UP_STEP: f64 = 4.0;
/// A highlight slows to this as its shot lands, from about this many ticks before.
const SLOW_MOTION: f64 = 0.3;
const SLOW_TICKS: f64 = 16.0;

pub(crate) struct ReplayScene {
    playhead: Playhead,
    pub(super) scene: Scene,
    pub(super) options: PictureOptions,
    pub(super) color_vision: ColorVision,
    /// Whose view it shows. With none, the whole arena.
    pub(super) followed: Option<PlayerId>,
    /// Its shot is traced, and slowed as it lands.
    pub(super) highlight: Option<Highlight>,
}

impl ReplayScene {
    pub(super) fn new(replay: Arc<Replay>) -> Self {
        Self {
            followed: replay.viewer(),
            playhead: Playhead::new(replay),
            scene: Scene::default(),
            options: PictureOptions::default(),
            color_vision: ColorVision::default(),
            highlight: None,
        }
    }

    /// Another that shows the same in the same way, from `time`.
    pub(super) fn copy_at(&self, time: f64, options: PictureOptions) -> Self {
        let &Self { color_vision, followed, .. } = self;
        let mut copy = Self { options, color_vision, followed, ..Self::new(self.replay().clone()) };
        copy.highlight = self.highlight.clone();
        copy.seek(time);
        copy
    }

    pub(super) fn replay(&self) -> &Arc<Replay> {
        self.playhead.replay()
    }

    pub(super) fn time(&self) -> f64 {
        self.playhead.time()
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.playhead.is_at_end()
    }

    pub(crate) fn view(&self) -> View {
        let mut view = self.playhead.view(self.followed);
        // The line of the next shot would be taken for part of the one that is traced.
        if self.highlight.is_some() {
            view.preview.clear();
        }
        self.color_vision.recolor(view)
    }

    pub(super) fn seek(&mut self, time: f64) {
        self.playhead.seek(time);
        let goal = self.time();
        self.playhead.seek(goal - WARM_UP_TICKS);
        self.scene = Scene::default();
        while self.time() < goal {
            self.play_to(goal.min(self.time() + WARM_UP_STEP));
        }
    }

    /// Lets `seconds` of the match pass, or less in slow motion.
    pub(super) fn advance(&mut self, seconds: f64) -> (View, Vec<Event>) {
        let nearness = |it: &Highlight| 2.0 - (self.time() - it.lands).abs() / SLOW_TICKS * 2.0;
        let slowed = self.highlight.as_ref().map_or(0.0, nearness).clamp(0.0, 1.0);
        self.play_to(self.time() + seconds * SECOND * (1.0 - (1.0 - SLOW_MOTION) * slowed))
    }

    fn play_to(&mut self, time: f64) -> (View, Vec<Event>) {
        let before = self.time();
        let events = self.playhead.play_to(time);
        let view = self.view();
        let preview_bounces = view.preview.first().and(self.options.preview_bounces);
        self.scene.set_options(PictureOptions { preview_bounces, ..self.options });
        self.scene.update(&view, &events, ((self.time() - before) / SECOND) as f32);
        (view, events)
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, view: &View) {
        self.scene.draw(canvas, view);
        let Some(highlight) = &self.highlight else { return };
        let path = self.replay().path_of(highlight, self.time());
        let on_screen = |at| self.scene.world_to_screen(at);
        let width = (canvas.size().y / 360.0).max(1.5);
        canvas.on(Layer::World, |canvas| {
            for [from, to] in path.segments() {
                let line =
                    Shape::line(on_screen(from), on_screen(to), width).fill(Color::GOLD.alpha(0.8));
                canvas.draw(line.glow(4.0 * width, Color::GOLD.times(0.2)));
            }
            for bounce in path.bounce_places() {
                canvas
                    .draw(Shape::circle(on_screen(bounce), 5.0 * width).stroke(width, Color::GOLD));
            }
        });
    }
}
