//! The path of the shot that killed you.

use bankshot_client::{Event, View};
use bankshot_gfx::{Canvas, Color, Shape};
use bankshot_rules::ShotPath;

use super::EffectTimer;
use crate::{Camera, players};

#[derive(Default)]
pub(super) struct FatalPath {
    path: ShotPath,
    color: Color,
    timer: EffectTimer,
}

impl FatalPath {
    pub(super) fn on_event(&mut self, event: &Event, view: &View) {
        if let Event::Killed { shot, kill, at, ref path } = *event
            && view.is_local(kill.victim)
        {
            self.path.clone_from(path);
            self.path.extend_to(at);
            self.color = players::color_of(view, shot.shooter);
            self.timer = EffectTimer::new(view.content().effects.seconds.fatal_path);
        }
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        self.timer.advance(seconds);
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, camera: Camera) {
        let (color, width) = (self.color, camera.length(0.045));
        let start = self.path.segments().next().map(|[from, _]| from);
        canvas.faded(0.8 * self.timer.fade_out(0.3), |canvas| {
            for [from, to] in self.path.segments() {
                canvas.draw(Shape::line(camera.point(from), camera.point(to), width).fill(color));
            }
            for corner in start.into_iter().chain(self.path.bounce_places()) {
                canvas.draw(camera.circle(corner, 0.2).stroke(width, color));
            }
        });
    }
}
