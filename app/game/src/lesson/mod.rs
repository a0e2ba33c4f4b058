//! The first-run lesson: a real offline match against a dummy, with one task at a time.

mod pages;
mod room;

use bankshot_client::{Event, View};
use bankshot_rules::{Flight, Orb, Phase};
use glam::{Vec2, vec2};

pub(super) use self::{pages::welcome, room::plan};

/// In the gap above the wall, where both spawns can be seen.
const LOOKOUT: Vec2 = vec2(0.0, 3.8);
const RING_RADIUS: f32 = 1.2;
/// The last kill is left to be enjoyed for this long before the closing page covers it.
const SAVOR_SECONDS: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Task {
    #[default]
    Move,
    Fire,
    Empty,
    Refill,
    Hide,
    Bank,
    Done,
}

impl Task {
    const ALL: [Self; 7] =
        [Self::Move, Self::Fire, Self::Empty, Self::Refill, Self::Hide, Self::Bank, Self::Done];
}

#[derive(Default)]
pub(super) struct Lesson {
    task: Task,
    seconds_at_task: f32,
    /// Where the dummy stands, or last stood.
    target: Vec2,
    was_hit_by_own_shot: bool,
}

impl Lesson {
    pub(super) fn is_over(&self) -> bool {
        self.task == Task::Done && self.seconds_at_task > SAVOR_SECONDS
    }

    pub(super) fn update(&mut self, view: &View, events: &[Event], seconds: f32) {
        self.seconds_at_task += seconds;
        let dummy = view.room.seated().find(|member| member.bot.is_some());
        if let Some(orb) = dummy.and_then(|dummy| view.orb(dummy.id)).filter(|orb| orb.is_alive()) {
            self.target = orb.position;
        }
        let mut bounces_of_kill = None;
        for event in events {
            match event {
                Event::Killed { kill, .. } if kill.victim == view.me => {
                    self.was_hit_by_own_shot = true
                }
                Event::Killed { kill, .. } => bounces_of_kill = Some(kill.bounces),
                _ => {}
            }
        }
        let me = view.my_orb().filter(|orb| orb.is_alive());
        let full = |orb: &Orb| view.content().weapons[orb.weapon].rounds;
        let is_met = match self.task {
            Task::Done => false,
            // The clock has run out.
            _ if view.room.phase == Phase::Results => true,
            Task::Move | Task::Hide => {
                me.zip(self.ring())
                    .is_some_and(|(me, ring)| me.position.distance(ring) < RING_RADIUS)
                    || bounces_of_kill.is_some_and(|bounces| bounces > 0 && self.task == Task::Hide)
            }
            Task::Fire => bounces_of_kill.is_some(),
            Task::Empty => me.is_some_and(|me| me.magazine.rounds == 0),
            Task::Refill => me.is_some_and(|me| me.magazine.rounds == full(me)),
            Task::Bank => bounces_of_kill.is_some_and(|bounces| bounces > 0),
        };
        if is_met {
            self.task = Task::ALL[self.task as usize + 1];
            (self.seconds_at_task, self.was_hit_by_own_shot) = (0.0, false);
        }
    }

    /// Where the player is asked to go.
    fn ring(&self) -> Option<Vec2> {
        match self.task {
            Task::Move => Some(LOOKOUT),
            Task::Hide => Some(self.target * vec2(-1.0, 1.0)),
            _ => None,
        }
    }

    /// The point of the far wall that banks a shot from the player into the dummy, if one does.
    fn bank_mark(&self, view: &View) -> Option<Vec2> {
        let me = view.my_orb().filter(|orb| orb.is_alive() && self.task == Task::Bank)?;
        let weapon = &view.content().weapons[me.weapon];
        let wall = view.stage.map().size.y / 2.0 - weapon.radius;
        let to_image = vec2(self.target.x, 2.0 * wall - self.target.y) - me.position;
        let flight = Flight::new(weapon, me.position, to_image.try_normalize()?, 0);
        match flight.path(&view.stage.arena, to_image.length(), 1).points[..] {
            [_, mark, end] if end.distance(self.target) < weapon.radius => Some(mark),
            _ => None,
        }
    }
}
