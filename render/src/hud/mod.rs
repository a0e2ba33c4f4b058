//! Everything around and over the arena during a match.

mod captions;
mod clock;
mod crosshair;
mod feed;
mod gear;
mod layout;
mod scores;
mod vitals;

use bankshot_client::{Event, View};
use bankshot_rules::Kill;
use glam::Vec2;

use self::{feed::Feed, scores::Scores};
pub(crate) use self::{layout::Layout, vitals::LOW_HEALTH};
use crate::{Canvas, Color, TextStyle, cast, effects::Timer};

#[derive(Default)]
pub(crate) struct Hud {
    pub(crate) status: String,
    scores: Scores,
    feed: Feed,
    hit_marker: Timer,
    dry_fire: Timer,
    my_death: Option<Kill>,
}

impl Hud {
    pub(crate) fn forget_round(&mut self) {
        *self = Self { status: std::mem::take(&mut self.status), ..Self::default() };
    }

    pub(crate) fn advance(&mut self, view: &View, seconds: f32) {
        self.scores.update(view, seconds);
        self.feed.advance(seconds);
        for timer in [&mut self.hit_marker, &mut self.dry_fire] {
            timer.advance(seconds);
        }
    }

    pub(crate) fn hear(&mut self, event: &Event, view: &View) {
        let seconds = view.content().effects.seconds;
        match *event {
            Event::Killed { kill, .. } => {
                self.feed.add(kill, seconds.feed_line);
                if kill.victim == view.me {
                    self.my_death = Some(kill);
                } else if kill.killer == view.me {
                    self.hit_marker = Timer::new(seconds.hit_marker);
                }
            }
            Event::Hurt { shot, victim, .. } | Event::Shielded { shot, victim, .. }
                if shot.shooter == view.me && victim != view.me =>
            {
                self.hit_marker = Timer::new(seconds.hit_marker);
            }
            Event::DryFired { .. } => self.dry_fire = Timer::new(seconds.dry_fire),
            _ => {}
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, view: &View, layout: &Layout) {
        self.scores.draw(canvas, view, layout);
        clock::draw(canvas, view, layout);
        self.feed.draw(canvas, view, layout);
        if let Some(orb) = view.my_orb() {
            canvas.faded(if orb.is_alive() { 1.0 } else { 0.4 }, |canvas| {
                gear::draw(canvas, view, orb, layout, self.dry_fire.left());
                vitals::draw(canvas, view, orb, layout.vitals, layout.scale);
            });
        }
        let status = TextStyle::new(13.0 * layout.scale).right().color(Color::MUTED);
        canvas.text_in(&self.status, layout.status, status);

        captions::draw(canvas, view, layout, self.my_death);
    }

    pub(crate) fn draw_crosshair(&self, canvas: &mut Canvas, view: &View, at: Vec2, scale: f32) {
        let color =
            cast::color_of(view, view.me).pale(0.65).mix(Color::DANGER, self.dry_fire.left());
        crosshair::draw(canvas, at, color, self.hit_marker.left(), scale);
    }
}
