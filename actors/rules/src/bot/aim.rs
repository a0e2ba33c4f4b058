//! A bot's hand on the barrel and the trigger.

use fastrand::Rng;
use glam::Vec2;

use super::{
    Sight,
    search::{Search, Solution},
};
use crate::{Angle, Orb, PlayerId, TICK_SECONDS, Tick};

/// Ticks that the barrel takes to reach its top turning speed.
const SPIN_UP_TICKS: f32 = 5.0;
/// How far off, in meters at the target, the barrel may be when the trigger is pulled.
const TOLERANCE: f32 = 0.25;
/// A bank shot that is longer than this many seconds of flight is not worth a round.
const LONGEST_BANK_SECONDS: f32 = 1.25;
/// A bot that wants a bank shot looks this many times before it settles for a straight one.
const BANK_SEARCHES: u8 = 3;
/// So close, in meters, nobody bothers with a wall.
const POINT_BLANK: f32 = 2.5;

#[derive(Clone, Copy, Debug)]
struct Plan {
    target: PlayerId,
    solution: Solution,
    /// This shot's slip of the hand, in radians.
    error: f32,
}

#[derive(Debug, Default)]
pub(super) struct Gunner {
    aim: Option<Angle>,
    /// Radians a tick.
    turning: f32,
    plan: Option<Plan>,
    /// How many more searches it holds out for a bank shot. Drawn once for each shot.
    bank_searches: Option<u8>,
    next_shot: Tick,
}

impl Gunner {
    /// This tick's aim, and whether to fire. It looks for a new shot only when it `thinks`.
    pub(super) fn aim(
        &mut self,
        sight: &Sight<'_>,
        target: Option<Orb>,
        course: Vec2,
        thinks: bool,
        rng: &mut Rng,
    ) -> (Angle, bool) {
        let aim = self.aim.unwrap_or(sight.me.aim);
        let Some(target) = target else {
            self.plan = None;
            let ahead = if course.length() > 0.5 { Angle::toward(course) } else { aim };
            return (self.turn(aim, ahead, sight), false);
        };
        let search = Search::new(sight, target);
        self.plan = (self.plan.filter(|plan| plan.target == target.player))
            .and_then(|plan| Some(Plan { solution: search.refine(plan.solution)?, ..plan }));
        let distance = sight.me.position.distance(target.position);
        if thinks && (self.plan.is_none() || distance < POINT_BLANK) {
            self.plan = self.choose(&search, sight, aim, distance, rng).map(|solution| {
                let error = (rng.f32() - rng.f32()) * sight.skill.aim_error_degrees.to_radians();
                Plan { target: target.player, solution, error }
            });
        }
        let Some(Plan { solution, error, .. }) = self.plan else {
            let toward_target = Angle::toward(target.position - sight.me.position);
            return (self.turn(aim, toward_target, sight), false);
        };

        let wanted = solution.aim.turned(error);
        let aim = self.turn(aim, wanted, sight);
        let is_lined_up = aim.turn_to(wanted).abs() * solution.length < TOLERANCE;
        let is_ready = sight.me.magazine.can_fire() && sight.now.tick >= self.next_shot;
        if !(is_lined_up && is_ready && target.can_be_hit()) {
            return (aim, false);
        }
        self.plan = None;
        let fires = search.is_safe(aim);
        if fires {
            // A weapon that needs several hits is fired in bursts.
            let (weapon, health) = (sight.weapon(), sight.stage.content.tuning.orb.health);
            let share = f32::from(weapon.damage) * f32::from(weapon.pellets) / f32::from(health);
            let pause = sight.skill.pause_ticks as f32 * share.min(1.0) * (1.0 + rng.f32() / 2.0);
            self.next_shot = sight.now.tick + (pause as Tick).max(3);
            self.bank_searches = None;
        }
        (aim, fires)
    }

    fn choose(
        &mut self,
        search: &Search<'_>,
        sight: &Sight<'_>,
        aim: Angle,
        distance: f32,
        rng: &mut Rng,
    ) -> Option<Solution> {
        let draw = || if rng.f32() < sight.skill.bank_liking { BANK_SEARCHES } else { 0 };
        let searches_left = self.bank_searches.get_or_insert_with(draw);
        let longest = sight.weapon().speed * LONGEST_BANK_SECONDS;
        let mut bank = || search.bank(aim, rng).filter(|solution| solution.length < longest);
        if *searches_left > 0 && distance >= POINT_BLANK {
            let found = bank();
            // Only a straight shot that is passed up counts as waiting.
            *searches_left -= u8::from(found.is_none() && search.straight().is_some());
            found
        } else {
            search.straight().or_else(bank)
        }
    }

    /// Swings the barrel like a wrist: it speeds up, and slows down before it arrives.
    fn turn(&mut self, aim: Angle, wanted: Angle, sight: &Sight<'_>) -> Angle {
        let top_speed = sight.skill.turn_degrees_per_second.to_radians() * TICK_SECONDS;
        let (acceleration, left) = (top_speed / SPIN_UP_TICKS, aim.turn_to(wanted));
        let speed = (acceleration * left.abs()).sqrt().min(left.abs()).min(top_speed);
        self.turning += (speed.copysign(left) - self.turning).clamp(-acceleration, acceleration);
        *self.aim.insert(aim.turned(self.turning))
    }
}
