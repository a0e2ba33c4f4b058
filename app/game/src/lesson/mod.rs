//! The first-run lesson: a real offline match against a dummy, with one task at a time.

mod pages;
mod room;

use bankshot_client::{Event, View};
use bankshot_rules::{Flight, Orb, Phase};
use glam::{Vec2, vec2};

pub(super) use self::{pages::WelcomeScreen, room::start};

/// In the gap above the wall, where both spawns can be seen.
const LOOKOUT: Vec2 = vec2(0.0, 3.8);
const RING_RADIUS: f32 = 1.2;
/// The last kill is left to be enjoyed for this long before the closing page covers it.
const SAVOR_SECONDS: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum LessonStep {
    #[default]
    Move,
    Fire,
    Empty,
    Refill,
    Deflect,
    Hide,
    Bank,
    Done,
}

impl LessonStep {
    const ALL: [Self; 8] = [
        Self::Move,
        Self::Fire,
        Self::Empty,
        Self::Refill,
        Self::Deflect,
        Self::Hide,
        Self::Bank,
        Self::Done,
    ];
}

#[derive(Default)]
pub(super) struct Lesson {
    step: LessonStep,
    seconds_at_step: f32,
    /// Where the dummy stands, or last stood.
    target: Vec2,
    was_hit_by_own_shot: bool,
}

impl Lesson {
    pub(super) fn is_over(&self) -> bool {
        self.step == LessonStep::Done && self.seconds_at_step > SAVOR_SECONDS
    }

    pub(super) fn update(&mut self, view: &View, events: &[Event], seconds: f32) {
        self.seconds_at_step += seconds;
        let dummy = view.room.seated().find(|member| member.bot.is_some());
        if let Some(orb) = dummy.and_then(|dummy| view.orb(dummy.id)).filter(|orb| orb.is_alive()) {
            self.target = orb.position;
        }
        let mut bounces_of_kill = None;
        for event in events {
            let Event::Killed { kill, .. } = event else { continue };
            match kill.victim == view.me {
                true => self.was_hit_by_own_shot = true,
                false => bounces_of_kill = Some(kill.bounces),
            }
        }
        let me = view.my_orb().filter(|orb| orb.is_alive());
        let full = |orb: &Orb| view.content().weapons[orb.weapon].rounds;
        let has_banked = bounces_of_kill.is_some_and(|bounces| bounces > 0);
        let distance_to_ring = me.zip(self.ring()).map(|(me, ring)| me.position.distance(ring));
        let is_in_ring = distance_to_ring.is_some_and(|distance| distance < RING_RADIUS);
        let is_met = match self.step {
            LessonStep::Done => false,
            // The clock has run out.
            _ if view.room.phase == Phase::Results => true,
            LessonStep::Move => is_in_ring,
            LessonStep::Hide => is_in_ring || has_banked,
            LessonStep::Fire => bounces_of_kill.is_some(),
            LessonStep::Empty => me.is_some_and(|me| me.magazine.rounds == 0),
            LessonStep::Refill => me.is_some_and(|me| me.magazine.rounds == full(me)),
            LessonStep::Deflect => events.iter().any(|it| matches!(it, Event::Parried { .. })),
            LessonStep::Bank => has_banked,
        };
        if is_met {
            self.step = LessonStep::ALL[self.step as usize + 1];
            self.seconds_at_step = 0.0;
            self.was_hit_by_own_shot = false;
        }
    }

    /// Where the player is asked to go.
    fn ring(&self) -> Option<Vec2> {
        match self.step {
            LessonStep::Move => Some(LOOKOUT),
            LessonStep::Hide => Some(self.target * vec2(-1.0, 1.0)),
            _ => None,
        }
    }

    /// The point of the far wall that banks a shot from the player into the dummy, if one does.
    fn bank_mark(&self, view: &View) -> Option<Vec2> {
        let me = view.my_orb().filter(|orb| orb.is_alive() && self.step == LessonStep::Bank)?;
        let weapon = &view.content().weapons[me.weapon];
        let wall = view.stage.map().size.y / 2.0 - weapon.radius;
        let to_image = vec2(self.target.x, 2.0 * wall - self.target.y) - me.position;
        let flight = Flight::new(weapon, me.position, to_image.try_normalize()?, 0);
        match flight.path(&view.stage.arena, to_image.length() / flight.pace(), 1).points[..] {
            [_, mark, end] if end.distance(self.target) < weapon.radius => Some(mark),
            _ => None,
        }
    }
}
