//! Finding the aim that hits a moving target, straight or off walls.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::Vec2;

use super::{BOT_ANSWER_TICKS, BotView};
use crate::{Angle, Flight, FlightLeg, Launch, LegEnd, Orb, TICK_SECONDS};

const MAX_BOUNCES: u8 = 2;
/// How many of a fan's near misses are corrected and traced again.
const MAX_RETRIES: usize = 8;
/// Nobody keeps a course for longer, in seconds, so a longer lead would only miss.
const MAX_LEAD_SECONDS: f32 = 0.7;
/// What a radian of turning and a bounce cost, in meters of flight.
const TURN_COST: f32 = 2.0;
const BOUNCE_COST: f32 = 3.0;
/// How far ahead a bot checks that its shot will not come back at it.
const CAUTION_TICKS: f32 = 72.0;
/// Where a mirror is no guide, it tries its aim this many radians over, and corrects it this often.
const PROBE_RADIANS: f32 = 0.002;
const NEWTON_STEPS: usize = 4;
/// A trial shot off a round wall that misses by less than this many radians is worth correcting.
const ROUND_WALL_TOLERANCE: f32 = 0.9;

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
    /// What the bot would fire, whatever its aim.
    launch: Launch,
}

impl<'a> AimSearch<'a> {
    pub(super) fn new(view: &'a BotView<'a>, target: Orb) -> Self {
        let (heading, speed) = target.velocity.normalize_and_length();
        let (arena, radius) = (&view.stage.arena, view.orb_radius() * 0.9);
        let room = arena.room_ahead(target.position, heading, radius, speed * MAX_LEAD_SECONDS);
        let launch = view.me.next_launch(view.stage, view.now.tick + BOT_ANSWER_TICKS);
        let launch = Launch { charge: u8::MAX, ..launch };
        Self { view, target, seconds_free: room / speed.max(0.01), launch }
    }

    /// Where the target should be once a shot has flown this far, if it keeps the pace of `leg`.
    fn target_after(&self, length: f32, leg: &FlightLeg) -> Vec2 {
        let ticks =
            leg.began + (length - leg.flown) / leg.pace().max(0.01) + BOT_ANSWER_TICKS as f32;
        let seconds = (ticks.max(0.0) * TICK_SECONDS * self.view.skill.lead).min(self.seconds_free);
        self.target.position + self.target.velocity * seconds
    }

    pub(super) fn flight(&self, aim: Angle) -> Flight {
        Launch { aim, ..self.launch }.flight(&self.view.stage.content)
    }

    /// The aim that would put `leg` through the target, if the walls before it were endless mirrors.
    fn correct(&self, aim: Angle, leg: &FlightLeg) -> AimSolution {
        let mirrored_shooter = leg.from - leg.direction * leg.flown;
        let rough = self.target_after(mirrored_shooter.distance(self.target.position), leg);
        let to_target = self.target_after(mirrored_shooter.distance(rough), leg) - mirrored_shooter;
        let turn = leg.direction.angle_to(to_target.normalize_or(leg.direction));
        let turn = if leg.bounces.is_multiple_of(2) { turn } else { -turn };
        AimSolution { aim: aim.turned(turn), bounces: leg.bounces, length: to_target.length() }
    }

    /// The legs of a shot that come after no more than `bounces`.
    fn legs(&self, aim: Angle, bounces: u8) -> impl Iterator<Item = FlightLeg> {
        let (mut flight, mut is_over) = (self.flight(aim), false);
        std::iter::from_fn(move || {
            if is_over {
                return None;
            }
            let leg = flight.next_leg(&self.view.stage.arena, f32::MAX)?;
            let has_bounced = matches!(leg.end, LegEnd::Bounce { .. });
            is_over = leg.end == LegEnd::Stick || (has_bounced && leg.bounces == bounces);
            Some(leg)
        })
    }

    /// Of the legs after just so many `bounces`, the one that comes nearest to the target.
    fn leg(&self, aim: Angle, bounces: u8) -> Option<FlightLeg> {
        let legs = self.legs(aim, bounces).filter(|leg| leg.bounces == bounces);
        let distance = |leg: &FlightLeg| leg.distance_to(self.target.position);
        legs.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn hits(&self, solution: AimSolution, leg: &FlightLeg) -> bool {
        leg.distance_to(self.target_after(solution.length, leg)) < self.view.orb_radius()
    }

    /// Adjusts a solution to where both orbs are now, if it still works.
    pub(super) fn refine(&self, solution: AimSolution) -> Option<AimSolution> {
        let leg = self.leg(solution.aim, solution.bounces)?;
        let better = self.correct(solution.aim, &leg);
        if self.leg(better.aim, better.bounces).is_some_and(|leg| self.hits(better, &leg)) {
            return Some(better);
        }
        let is_bent = self.view.weapon().behaviors.turns()
            || (solution.bounces > 0 && self.view.stage.arena.bends_shots());
        if is_bent { self.solve(solution.aim, leg) } else { None }
    }

    /// Newton's method, for a shot that curves, or comes off a round or a moving wall.
    fn solve(&self, mut aim: Angle, mut leg: FlightLeg) -> Option<AimSolution> {
        let bounces = leg.bounces;
        let miss = |aim: Angle, leg: &FlightLeg| {
            let target = self.target_after(self.correct(aim, leg).length, leg);
            leg.direction.perp_dot(target - leg.from)
        };
        for _ in 0..NEWTON_STEPS {
            let probe = aim.turned(PROBE_RADIANS);
            let slope = (miss(probe, &self.leg(probe, bounces)?) - miss(aim, &leg)) / PROBE_RADIANS;
            aim = aim.turned((-miss(aim, &leg) / slope).clamp(-1.0, 1.0));
            leg = self.leg(aim, bounces)?;
            let solution = AimSolution { aim, ..self.correct(aim, &leg) };
            if self.hits(solution, &leg) {
                return Some(solution);
            }
        }
        None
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
            let mut legs = self.legs(aim, MAX_BOUNCES);
            let mut came_off = legs.next().and_then(|first| first.wall);
            // A teleporter gives a way to the target, as a wall does.
            for leg in legs.filter(|leg| leg.end != LegEnd::Turn) {
                let solution = self.correct(aim, &leg);
                let is_ahead = (leg.flown..leg.flown + leg.length + 2.0).contains(&solution.length);
                // A round wall fans shots out, so a wide miss is near, and a mirror's aim is far off.
                let (tolerance, start) = match self.view.stage.arena.is_round(came_off) {
                    true => (ROUND_WALL_TOLERANCE, aim),
                    false => (gap, solution.aim),
                };
                if is_ahead && aim.turn_to(solution.aim).abs() < tolerance {
                    near_misses.push(AimSolution { aim: start, ..solution });
                }
                came_off = leg.wall;
            }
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
        let mut legs = flight.sweep(&stage.arena, CAUTION_TICKS);
        legs.all(|leg| {
            let margin = 2.2 * self.view.orb_radius() + (spread * leg.flown).min(1.5);
            let seconds = (leg.flown + leg.from.distance(me.position)) / weapon.speed;
            let me_by_then = me.position + me.velocity * seconds.min(0.4);
            let mut friends = now.orbs.iter().filter(is_exposed_friend);
            let bursts_on_me = matches!(leg.end, LegEnd::Final(_))
                && weapon.behaviors.burst.is_some_and(|it| leg.to.distance(me_by_then) < it.radius);
            let comes_back = leg.bounces > 0 && leg.distance_to(me_by_then) <= margin;
            (weapon.behaviors.spares_shooter || !(bursts_on_me || comes_back))
                && friends.all(|friend| leg.distance_to(friend.position) > margin)
        })
    }
}
