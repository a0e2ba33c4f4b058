//! Stepping out of the way of shots.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::Vec2;

use super::{BOT_ANSWER_TICKS, BotView};
use crate::{Bomb, Flight, LegEnd, Shot, TICK_SECONDS, Tick, arena::reach_circle};

/// How far ahead a bot looks, in seconds.
const HORIZON: f32 = 0.6;
/// The time that a change of course takes to show, in seconds.
const INERTIA: f32 = 0.09;
/// The gap that it wants between a shot and itself, in meters.
const COMFORT: f32 = 0.45;
/// Each time that a shot has flown this long, it is likelier to be noticed.
const NOTICING_SECONDS: f32 = 1.0;
/// A bot on its guard scales its draws by this, and so notices more.
const ON_GUARD_LUCK: f32 = 0.5;
const WAYS_OUT: usize = 12;
/// It keeps to a way out for this long, so that it does not dither.
const COMMITMENT_TICKS: Tick = 12;

/// A straight piece of a shot's flight, in seconds from when the bot's answer takes effect.
pub(super) struct IncomingShot {
    /// Where the shot would be at time zero, had it always flown this way.
    origin: Vec2,
    velocity: Vec2,
    during: (f32, f32),
    reach: f32,
    /// For one that can be deflected: the same number in every tick.
    pub(super) deflect_seed: Option<u64>,
}

#[derive(Debug, Default)]
pub(super) struct ShotDodger {
    /// The way out that it has chosen, and until when.
    escape: Option<(Vec2, Tick)>,
}

impl ShotDodger {
    /// `course`, or the nearest thing to it that is safe.
    pub(super) fn steer(
        &mut self,
        view: &BotView<'_>,
        threats: &[IncomingShot],
        course: Vec2,
    ) -> Vec2 {
        let tick = view.now.tick;
        self.escape.take_if(|&mut (_, until)| tick >= until);
        let intended = self.escape.map_or(course, |(way, _)| way);
        let present_danger = danger(intended, threats, view);
        if present_danger == 0.0 {
            return intended;
        }
        let ways =
            (0..WAYS_OUT).map(|index| Vec2::from_angle(TAU * index as f32 / WAYS_OUT as f32));
        let cost = |way: Vec2| danger(way, threats, view) + 0.1 * way.distance(intended);
        let best = ways.map(|way| (way, cost(way))).min_by(|a, b| a.1.total_cmp(&b.1));
        let way = best.filter(|&(_, cost)| cost < present_danger).map_or(intended, |(way, _)| way);
        self.escape = Some((way, tick + COMMITMENT_TICKS));
        way
    }
}

/// The flights that the bot expects. It knows where its own shots go. Others' it sees late, if at
/// all, and their bounces mostly take it by surprise.
pub(super) fn threats(view: &BotView<'_>) -> Vec<IncomingShot> {
    let BotView { me, stage, now, noticed, skill, .. } = view;
    let (content, tick) = (&stage.content, now.tick + BOT_ANSWER_TICKS);
    let is_own = |shot: &&Shot| shot.launch.shooter == me.player;
    let others = noticed.projectiles.shots.iter().filter(|shot| !is_own(shot));
    let (run, has_teleporters) =
        (me.top_speed(content) * HORIZON, stage.arena.discs().next().is_some());
    let mut threats = Vec::with_capacity(now.projectiles.shots.len());
    for shot in now.projectiles.shots.iter().filter(is_own).chain(others) {
        let (behaviors, age) = (shot.flight.behaviors(), shot.launch.age_at(tick as f64));
        let farthest = age + HORIZON / TICK_SECONDS;
        let trigger = behaviors.mine.filter(|_| shot.flight.is_stuck());
        let radius =
            trigger.map_or(shot.flight.hit_radius(shot.flight.bounces()), |it| it.trigger_radius);
        let reach = view.orb_radius() + radius + COMFORT;
        let roaming = reach + run;
        let can_reach_me = |flight: &Flight| {
            let range = (farthest - flight.age()) * flight.pace() + roaming;
            has_teleporters || flight.position().distance_squared(me.position) <= range * range
        };
        if !can_reach_me(&shot.flight) || (trigger.is_some() && is_own(&shot)) {
            continue;
        }
        // The same draw in every tick, so that a shot stays noticed or unnoticed.
        let (shooter, number) = (shot.launch.shooter.0, shot.launch.tick);
        let mut rng = Rng::with_seed(number << 24 ^ u64::from(shooter << 12 ^ me.player.0));
        // The longer a shot has been in sight, the surer it is to have been noticed.
        let luck = rng.f32() / (1.0 + age * TICK_SECONDS / NOTICING_SECONDS).floor();
        let luck = if view.is_on_guard { luck * ON_GUARD_LUCK } else { luck };
        let can_be_deflected = trigger.is_none() && !behaviors.ignores_deflect;
        let deflect_seed = can_be_deflected.then(|| rng.u64(..));
        let bounces_foreseen = match luck {
            _ if is_own(&shot) => u8::MAX,
            luck if luck < skill.alertness * skill.foresight => 1,
            luck if luck < skill.alertness => 0,
            _ => continue,
        };
        let mut flight = shot.flight;
        let last_bounce = flight.bounces().saturating_add(bounces_foreseen);
        while let Some(leg) = flight.next_leg(&stage.arena, farthest) {
            let [begins, ends] = [leg.began, leg.ended].map(|then| (then - age) * TICK_SECONDS);
            let arrives = tick + (ends.max(0.0) / TICK_SECONDS) as Tick;
            if ends > me.protection.seconds()
                && !leg.is_hidden
                && leg.distance_to(me.position) < roaming
                && shot.hurts(me, leg.bounces, arrives, stage)
            {
                let velocity = leg.direction * leg.pace() / TICK_SECONDS;
                let (origin, during) = (leg.from - velocity * begins, (begins.max(0.0), ends));
                threats.push(IncomingShot { origin, velocity, during, reach, deflect_seed });
            }
            let is_surprised =
                matches!(leg.end, LegEnd::Bounce { .. }) && leg.bounces == last_bounce;
            if is_surprised || leg.end == LegEnd::MidAir || !can_reach_me(&flight) {
                break;
            }
        }
    }
    threats.extend(blasts(view));
    threats
}

/// The bombs that could hurt it, as threats that lie still.
fn blasts(view: &BotView<'_>) -> impl Iterator<Item = IncomingShot> {
    let BotView { me, stage, now, noticed, .. } = *view;
    let is_known = move |bomb: &&Bomb| {
        bomb.launch.shooter == me.player
            || noticed.projectiles.bombs.iter().any(|seen| seen == *bomb)
    };
    let known = now.projectiles.bombs.iter().filter(is_known);
    known.filter(move |bomb| !bomb.launch.spares(&me, stage)).map(move |bomb| {
        let ticks = bomb.blast_tick().saturating_sub(now.tick + BOT_ANSWER_TICKS);
        let seconds = (ticks as f32 * TICK_SECONDS * stage.speed().factor()).min(HORIZON);
        let reach = bomb.blast(&stage.content).radius + stage.content.tuning.orb.radius;
        let during = (seconds, seconds);
        IncomingShot {
            origin: bomb.landing,
            velocity: Vec2::ZERO,
            during,
            reach,
            deflect_seed: None,
        }
    })
}

/// The next shot that is headed for it: the seconds until that is within `reach`, and the direction
/// that it comes from.
pub(super) fn soonest(view: &BotView<'_>, reach: f32) -> Option<(f32, Vec2)> {
    let arrival = |threat: IncomingShot| {
        let (offset, (begins, ends)) = (threat.origin - view.me.position, threat.during);
        let (heading, speed) = threat.velocity.normalize_and_length();
        let ahead = -offset.dot(heading);
        let is_coming = speed > 0.0 && ahead > 0.0;
        (is_coming && nearest(offset, threat.velocity, begins, ends) < threat.reach)
            .then(|| (((ahead - reach) / speed).max(begins), -heading))
    };
    threats(view).into_iter().filter_map(arrival).min_by(|a, b| a.0.total_cmp(&b.0))
}

/// The seconds until `threat` hits a bot that runs `way`, or misses it by less than `margin`.
pub(super) fn seconds_to_hit(
    threat: &IncomingShot,
    way: Vec2,
    margin: f32,
    view: &BotView<'_>,
) -> Option<f32> {
    let BotView { me, stage, .. } = view;
    // So close to a hit, it has hardly time to change its course.
    let velocity = me.velocity.lerp(way * me.top_speed(&stage.content), 0.3);
    let (begins, ends) = threat.during;
    let closing = threat.velocity - velocity;
    let offset = threat.origin + closing * begins - me.position;
    let reach = threat.reach - COMFORT + margin;
    let (heading, speed) = closing.normalize_and_length();
    let is_coming = offset.dot(heading) < 0.0;
    let seconds = begins + reach_circle(-offset, heading, reach)?.max(0.0) / speed;
    (is_coming && seconds <= ends).then_some(seconds)
}

/// How badly the threats would graze a bot that runs `way`; 0 if they all pass at a distance.
pub(super) fn danger(way: Vec2, threats: &[IncomingShot], view: &BotView<'_>) -> f32 {
    if threats.is_empty() {
        return 0.0;
    }
    let BotView { me, stage, .. } = view;
    let speed = me.top_speed(&stage.content);
    let (velocity, radius) = (way * speed, view.orb_radius() * 0.9);
    let start = me.position + (me.velocity - velocity) * INERTIA;
    let stops = INERTIA + stage.arena.room_ahead(me.position, way, radius, speed * HORIZON) / speed;
    let graze = |threat: &IncomingShot| {
        let (begins, ends) = threat.during;
        let running =
            nearest(threat.origin - start, threat.velocity - velocity, begins, ends.min(stops));
        let stopped = threat.origin - (start + velocity * stops);
        let gap = running.min(nearest(stopped, threat.velocity, begins.max(stops), ends));
        (threat.reach - gap).max(0.0)
    };
    threats.iter().map(graze).sum()
}

/// How near a point that moves steadily comes to the origin between two times.
fn nearest(start: Vec2, velocity: Vec2, from: f32, until: f32) -> f32 {
    if from > until {
        return f32::MAX;
    }
    let time = -start.dot(velocity) / velocity.length_squared().max(1e-6);
    (start + velocity * time.max(from).min(until)).length()
}
