//! Everything around and over the arena during a match.

mod banner;
mod captions;
mod clock;
mod couch;
mod gear;
mod kill_feed;
mod layout;
mod rounds;
mod run;
mod scores;
mod shade;
mod vitals;

use bankshot_client::{Event, View};
use bankshot_gfx::{Canvas, Color, Rect, Shape, TextStyle};
use bankshot_rules::{CouchSlot, Kill, PerSlot, Phase, PlayerId};
use glam::Vec2;

use self::{kill_feed::KillFeed, run::RunHud, scores::ScoreChips};
pub(crate) use self::{layout::HudLayout, vitals::LOW_HEALTH};
pub use self::{layout::thumbs_top, shade::describe_stats};
use crate::{effects::EffectTimer, players};

#[derive(Default)]
pub(crate) struct Hud {
    pub(crate) status: String,
    pub(crate) run: RunHud,
    scores: ScoreChips,
    feed: KillFeed,
    hit_markers: PerSlot<EffectTimer>,
    dry_fires: PerSlot<EffectTimer>,
    my_death: Option<Kill>,
}

impl Hud {
    pub(crate) fn reset_round(&mut self) {
        *self = Self { status: std::mem::take(&mut self.status), ..Self::default() };
    }

    pub(crate) fn advance(&mut self, view: &View, seconds: f32) {
        self.scores.update(view, seconds);
        self.feed.advance(seconds);
        self.run.advance(seconds);
        for timer in self.hit_markers.0.iter_mut().chain(&mut self.dry_fires.0) {
            timer.advance(seconds);
        }
    }

    pub(crate) fn on_event(&mut self, event: &Event, view: &View) {
        let seconds = view.content().effects.seconds;
        let start = |timers: &mut PerSlot<EffectTimer>, player: PlayerId, seconds| {
            if let Some(slot) = view.couch().slot_of(&player) {
                timers[slot] = EffectTimer::new(seconds);
            }
        };
        self.run.on_event(event, view);
        match *event {
            Event::Killed { kill, .. } => {
                self.feed.add(kill, seconds.feed_line);
                if kill.victim == view.me {
                    self.my_death = Some(kill);
                }
                if kill.killer != kill.victim {
                    start(&mut self.hit_markers, kill.killer, seconds.hit_marker);
                }
            }
            Event::Hurt { shot, victim, .. } | Event::Shielded { shot, victim, .. }
                if shot.shooter != victim =>
            {
                start(&mut self.hit_markers, shot.shooter, seconds.hit_marker);
            }
            Event::DryFired { player } => start(&mut self.dry_fires, player, seconds.dry_fire),
            _ => {}
        }
    }

    /// Gives the room that its words take over the arena.
    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        view: &View,
        layout: &HudLayout,
    ) -> Option<Rect> {
        let is_alone = view.stage.spec.is_cooperative && view.orbs.len() == 1;
        if !is_alone {
            self.scores.draw(canvas, view, layout);
        }
        if view.stage.spec.is_cooperative && view.room.phase != Phase::Lobby {
            self.run.draw(canvas, view, layout);
        } else {
            clock::draw(canvas, view, layout);
            self.feed.draw(canvas, view, layout);
        }
        if view.is_shared() {
            let couch = view.couch();
            let panels = layout.panels(couch.filled().count());
            for ((slot, &player), area) in couch.filled().zip(panels) {
                let dry_fire = self.dry_fires[slot].left();
                couch::draw(canvas, &view.seen_by(player), slot, area, layout, dry_fire);
            }
        } else if let Some(orb) = view.my_orb() {
            canvas.faded(if orb.is_alive() { 1.0 } else { 0.4 }, |canvas| {
                gear::draw(canvas, view, orb, layout, self.dry_fires[CouchSlot::OWNER].left());
                vitals::draw(canvas, view, orb, layout.vitals, layout.scale);
            });
        }
        let status = TextStyle::new(13.0 * layout.scale).right().color(Color::MUTED);
        canvas.text_in(&self.status, layout.status, status);

        captions::draw(canvas, view, layout, self.my_death)
    }

    pub(crate) fn draw_crosshair(&self, canvas: &mut Canvas, view: &View, at: Vec2, scale: f32) {
        let slot = view.couch().slot_of(&view.me).unwrap_or_default();
        let color = players::color_of(view, view.me).pale(0.65);
        let color = color.mix(Color::DANGER, self.dry_fires[slot].left());
        // It falls from 1 to 0 after one of your shots lands.
        let hit = self.hit_markers[slot].left();
        // A dark copy beneath keeps it visible over an explosion.
        for (width, color) in [(4.0, Color::BACKGROUND.alpha(0.7)), (2.0, color)] {
            for outward in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|side| side * scale) {
                let line = Shape::line(at + outward * 6.0, at + outward * 12.0, width * scale);
                canvas.draw(line.fill(color));
            }
            canvas.draw(Shape::circle(at, (width / 2.0 + 0.5) * scale).fill(color));
        }
        canvas.faded(3.0 * hit, |canvas| {
            for corner in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
                let outward =
                    Vec2::from(corner) * scale * (1.0 + 0.4 * canvas.motion * (1.0 - hit));
                let line = Shape::line(at + outward * 7.0, at + outward * 13.0, 2.5 * scale);
                canvas.draw(line.fill(Color::GOLD));
            }
        });
    }
}
