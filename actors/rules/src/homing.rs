//! Where a homing shot turns next.

use bankshot_content::TICKS_PER_SECOND;

use crate::{Orb, STEERING_TICKS, Shot, ShotId, Stage, Steering, Tick};

/// It heeds only what is within this many degrees of its heading.
const FIELD_OF_VIEW_DEGREES: f32 = 100.0;
/// Nobody keeps a course for longer, in seconds, so a longer lead would only miss.
const MAX_LEAD_SECONDS: f32 = 0.45;

/// One entry of a shot's [`Steering`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SteeringOrder {
    pub shot: ShotId,
    pub period: u8,
    pub turn: i8,
}

impl Shot {
    /// An order for a period that does not exist is ignored.
    pub fn steer(&mut self, order: SteeringOrder) {
        if let Some(turn) = self.launch.steering.0.get_mut(usize::from(order.period)) {
            *turn = order.turn;
            self.flight.steer(self.launch.steering);
        }
    }

    /// If a period has begun in `tick`: the order for the next, unless that is to fly straight.
    pub fn next_order(&self, tick: Tick, orbs: &[Orb], stage: &Stage) -> Option<SteeringOrder> {
        let homing = self.flight.behaviors().homing?;
        let periods = |time| (self.launch.age_at(time) / STEERING_TICKS).ceil() as usize;
        let begun = periods(tick as f64);
        if begun == periods(tick as f64 - 1.0) || begun > Steering::default().0.len() {
            return None;
        }
        let mut flight = self.flight;
        flight.sweep(&stage.arena, begun as f32 * STEERING_TICKS).for_each(drop);
        if flight.end().is_some() || flight.is_stuck() || flight.bounces() < homing.after_bounces {
            return None;
        }

        let (from, per_second) = (flight.position(), TICKS_PER_SECOND as f32);
        let turn_to = |orb: &Orb| {
            let ticks = STEERING_TICKS + from.distance(orb.position) / flight.pace();
            let ahead = orb.position + orb.velocity * (ticks / per_second).min(MAX_LEAD_SECONDS);
            flight
                .direction()
                .angle_to((ahead - from).normalize_or(flight.direction()))
                .to_degrees()
        };
        let is_prey = |orb: &&Orb| {
            orb.can_be_hit()
                && orb.player != self.launch.shooter
                && !stage.are_allies(orb.team, self.launch.team)
                && from.distance(orb.position) < homing.range
                && turn_to(orb).abs() < FIELD_OF_VIEW_DEGREES
                && stage.arena.sees(from, orb.position)
        };
        let distance = |orb: &Orb| from.distance(orb.position);
        let prey =
            orbs.iter().filter(is_prey).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let share = turn_to(prey) / (homing.turn_degrees * STEERING_TICKS / per_second);
        let turn = (share.clamp(-1.0, 1.0) * f32::from(i8::MAX)).round() as i8;
        (turn != 0).then_some(SteeringOrder { shot: self.id(), period: begun as u8 - 1, turn })
    }
}
