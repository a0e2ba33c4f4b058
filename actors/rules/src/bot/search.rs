//! Finding the aim that hits a moving target, straight or off walls.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::Vec2;

use super::{BOT_ANSWER_TICKS, BotView};
use crate::{Angle, Flight, FlightLeg, Launch, Orb, TICK_SECONDS};

const MAX_BOUNCES: u8 = 2;
/// How many of a fan's near misses are corrected and traced again.
const MAX_RETRIES: usize = 8;
/// Nobody keeps a course for longer, in seconds, so a longer lead would only miss.
const MAX_LEAD_SECONDS: f32 = 0.7;
/// What a radian of turning and a bounce cost, in meters of flight.
const TURN_COST: f32 = 2.0;
const BOUNCE_COST: f32 = 3.0;
/// How far ahead, in seconds, a bot checks that its shot will not come back at it.
const CAUTION_SECONDS: f32 = 1.2;

/// A shot that should hit.
#[derive(Clone, Copy, Debug)]
pub(super) struct AimSolution {
    pub(super) aim: Angle,
    pub(super) bounces: u8,
    /// The length of its flight to the target.
    pub(super) length: f32,
}

pub(super) struct AimSearch<'a> {
    view: &'a BotView<'a>,
    target: Orb,
    /// How long the target can keep its course before a wall stops it.
    seconds_free: f32,
}

impl<'a> AimSearch<'a> {
    pub(super) fn new(view: &'a BotView<'a>, target: Orb) -> Self {
        let (heading, speed) = target.velocity.normalize_and_length();
        let (arena, radius) = (&view.stage.arena, view.orb_radius() * 0.9);
        let room = arena.room_ahead(target.position, heading, radius, speed * MAX_LEAD_SECONDS);
        Self { view, target, seconds_free: room / speed.max(0.01) }
    }

    /// Where the target should be once a shot has flown this far.
    fn target_after(&self, length: f32) -> Vec2 {
        let seconds = length / self.view.weapon().speed + BOT_ANSWER_TICKS as f32 * TICK_SECONDS;
        let seconds = (seconds * self.view.skill.lead).min(self.seconds_free);
        self.target.position + self.target.velocity * seconds
    }

    pub(super) fn flight(&self, aim: Angle) -> Flight {
        let BotView { me, stage, now, .. } = self.view;
        let launch = me.next_launch(stage, now.tick + BOT_ANSWER_TICKS);
        Launch { aim, charge: u8::MAX, ..launch }.flight(&stage.content)
    }

    /// The aim that would put `leg` through the target, if the walls before it were endless mirrors.
    fn correct(&self, aim: Angle, leg: &FlightLeg) -> AimSolution {
        let mirrored_shooter = leg.from - leg.direction * leg.flown;
        let rough = self.target_after(mirrored_shooter.distance(self.target.position));
        let to_target = self.target_after(mirrored_shooter.distance(rough)) - mirrored_shooter;
        let turn = leg.direction.angle_to(to_target.normalize_or(leg.direction));
        let turn = if leg.bounces.is_multiple_of(2) { turn } else { -turn };
        AimSolution { aim: aim.turned(turn), bounces: leg.bounces, length: to_target.length() }
    }

    fn leg(&self, aim: Angle, bounces: u8) -> Option<FlightLeg> {
        self.flight(aim).sweep(&self.view.stage.arena, f32::MAX).nth(bounces.into())
    }

    /// Adjusts a solution to where both orbs are now, if it still works.
    pub(super) fn refine(&self, solution: AimSolution) -> Option<AimSolution> {
        let better = self.correct(solution.aim, &self.leg(solution.aim, solution.bounces)?);
        let leg = self.leg(better.aim, better.bounces)?;
        (leg.distance_to(self.target_after(better.length)) < self.view.orb_radius())
            .then_some(better)
    }

    pub(super) fn straight(&self) -> Option<AimSolution> {
        let aim = Angle::toward(self.target.position - self.view.me.position);
        self.refine(AimSolution { aim, bounces: 0, length: 0.0 })
    }

    /// The best bank shot that a fan of trial shots leads to.
    pub(super) fn bank(&self, present_aim: Angle, rng: &mut Rng) -> Option<AimSolution> {
        let directions = self.view.skill.directions;
        let (first, gap) = (Angle(rng.u16(..)), TAU / f32::from(directions));
        let mut near_misses = Vec::new();
        for aim in (0..directions).map(|index| first.turned(gap * f32::from(index))) {
            let mut flight = self.flight(aim);
            let legs =
                flight.sweep(&self.view.stage.arena, f32::MAX).skip(1).take(MAX_BOUNCES.into());
            near_misses.extend(legs.filter_map(|leg| {
                let solution = self.correct(aim, &leg);
                let is_ahead = (leg.flown..leg.flown + leg.length + 2.0).contains(&solution.length);
                (is_ahead && aim.turn_to(solution.aim).abs() < gap).then_some(solution)
            }));
        }
        let cost = |solution: &AimSolution| {
            solution.length
                + BOUNCE_COST * f32::from(solution.bounces)
                + TURN_COST * present_aim.turn_to(solution.aim).abs()
        };
        near_misses.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        (near_misses.into_iter().take(MAX_RETRIES))
            .find_map(|miss| self.refine(miss).filter(|solution| self.is_safe(solution.aim)))
    }

    /// Whether a shot along `aim`, if it misses, stays clear of the bot and of friends it can hurt.
    pub(super) fn is_safe(&self, aim: Angle) -> bool {
        let BotView { me, stage, now, .. } = self.view;
        let weapon = self.view.weapon();
        let spread = weapon.spread_degrees.to_radians().min(1.0) / 2.0;
        let is_exposed_friend = |orb: &&Orb| {
            let is_friend = orb.side() == me.side() && orb.player != me.player;
            stage.settings.friendly_fire && orb.is_alive() && is_friend
        };
        let mut flight = self.flight(aim);
        let mut legs = flight.sweep(&stage.arena, weapon.speed * CAUTION_SECONDS);
        legs.all(|leg| {
            let margin = 2.2 * self.view.orb_radius() + (spread * leg.flown).min(1.5);
            let seconds = (leg.flown + leg.from.distance(me.position)) / weapon.speed;
            let me_by_then = me.position + me.velocity * seconds.min(0.4);
            let mut friends = now.orbs.iter().filter(is_exposed_friend);
            (leg.bounces == 0 || leg.distance_to(me_by_then) > margin)
                && friends.all(|friend| leg.distance_to(friend.position) > margin)
        })
    }
}
