//! A bot against the drones: which it sees, and the shot that takes most of them.

use fastrand::Rng;
use glam::Vec2;

use super::{
    BOT_ANSWER_TICKS, BotView,
    aim::{is_loaded, trigger},
    arms::WeaponHandler,
    search::{AimSearch, AimSolution},
    turner::{AimTurner, slip},
};
use crate::{Angle, Drone, DroneId, Input, MoveStick, Orb, TICK_SECONDS, arena::reach_circle};

/// It keeps track of only so many drones, the nearest.
const ATTENTION: usize = 48;
/// How far ahead it traces a trial shot.
const TRACE_TICKS: f32 = 78.0;
/// How far off, in meters at the drone, the barrel may be when the trigger is pulled.
const TOLERANCE: f32 = 0.25;
/// A drone this many meters away is worth half as much again as one far off.
const PRESSING: f32 = 5.0;
/// What a radian of turning and a shot that comes back cost, in drones.
const TURN_COST: f32 = 0.25;
const RETURN_COST: f32 = 1.0;
/// What a careful bot wants for its last round, in drones, unless one is this many meters off.
const THRIFT: f32 = 2.4;
const AT_BAY: f32 = 3.0;

/// A drone as a bot sees it: where it is, and how it was moving a reaction time ago.
#[derive(Clone, Copy, Debug)]
pub(super) struct SeenDrone {
    drone: Drone,
    pub(super) position: Vec2,
    velocity: Vec2,
    pub(super) radius: f32,
}

impl SeenDrone {
    pub(super) fn after(&self, seconds: f32) -> Vec2 {
        self.position + self.velocity * (seconds + BOT_ANSWER_TICKS as f32 * TICK_SECONDS)
    }

    /// In the form that a bot's aim takes its targets.
    fn as_target(&self) -> Orb {
        Orb { position: self.position, velocity: self.velocity, health: 1, ..Orb::default() }
    }
}

/// The drones that it has had time to notice, nearest first.
pub(super) fn seen_drones(view: &BotView<'_>) -> Vec<SeenDrone> {
    let BotView { now, noticed, stage, me, .. } = view;
    let see = |drone: &Drone| {
        let then = noticed.swarm.drones.binary_search_by_key(&drone.id, |then| then.id).ok()?;
        let then = Some(&noticed.swarm.drones[then]).filter(|then| then.is_solid())?;
        let velocity = then.velocity(now.scoreboard.run.wave, stage);
        let radius = stage.content.drones[drone.kind].radius;
        Some(SeenDrone { drone: *drone, position: drone.position, velocity, radius })
    };
    let mut seen: Vec<_> = now.swarm.drones.iter().filter_map(see).collect();
    let distance = |seen: &SeenDrone| seen.position.distance_squared(me.position);
    seen.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    seen.truncate(ATTENTION);
    seen
}

#[derive(Clone, Copy, Debug)]
struct ShotPlan {
    /// The first drone on the shot's way, by which it keeps its aim as both move.
    drone: DroneId,
    solution: AimSolution,
    error: f32,
}

#[derive(Debug, Default)]
pub(super) struct DroneShooter {
    plan: Option<ShotPlan>,
}

impl DroneShooter {
    pub(super) fn wield(
        &mut self,
        view: &BotView<'_>,
        drones: &[SeenDrone],
        (arms, movement): (&mut WeaponHandler, MoveStick),
        rng: &mut Rng,
    ) -> Input {
        let kind = &view.weapon().kind;
        // A bomb is for the nearest drone that is far enough off for the thrower to be safe.
        let least = kind.throwable().map_or(0.0, |throwable| throwable.blast_radius + 1.0);
        let nearest = drones.iter().find(|it| it.position.distance(view.me.position) >= least);
        let target = nearest.or(drones.first()).map(SeenDrone::as_target);
        let (Some(target), true) = (target, kind.flies()) else {
            return arms.wield(view, target, movement, rng);
        };
        let swap_pressed = arms.swaps_for(view, &target);
        let fires = self.shoot(view, drones, &mut arms.turner, rng);
        Input { movement, aim: arms.turner.aim(view), swap_pressed, ..trigger(view, fires) }
    }

    fn shoot(
        &mut self,
        view: &BotView<'_>,
        drones: &[SeenDrone],
        turner: &mut AimTurner,
        rng: &mut Rng,
    ) -> bool {
        if view.thinks {
            self.plan = choose(view, drones, turner.aim(view), rng);
        }
        self.plan = self.plan.and_then(|plan| {
            let seen = drones.iter().find(|seen| seen.drone.id == plan.drone)?;
            let solution = AimSearch::new(view, seen.as_target()).refine(plan.solution)?;
            Some(ShotPlan { solution, ..plan })
        });
        let Some(ShotPlan { solution, error, .. }) = self.plan else {
            let nearest = drones.first().map_or(Vec2::X, |it| it.position - view.me.position);
            turner.turn(Angle::toward(nearest), view);
            return false;
        };
        let wanted = solution.aim.turned(error);
        let is_lined_up =
            turner.turn(wanted, view).turn_to(wanted).abs() * solution.length < TOLERANCE;
        let fires = is_lined_up && is_loaded(view) && turner.is_rested(view);
        if fires {
            turner.rest(view, rng);
            self.plan = None;
        }
        fires
    }
}

/// The best of a straight shot at each of the nearest drones, and a fan of trial shots.
fn choose(
    view: &BotView<'_>,
    drones: &[SeenDrone],
    present: Angle,
    rng: &mut Rng,
) -> Option<ShotPlan> {
    let directions = usize::from(view.skill.directions);
    let straight = (drones.iter().take(directions.div_ceil(4)))
        .filter_map(|seen| Some(AimSearch::new(view, seen.as_target()).straight()?.aim));
    let first = rng.u16(..);
    let fan = (0..directions)
        .map(|index| Angle(first.wrapping_add((index * 65_536 / directions) as u16)));
    let rate = |aim: Angle| {
        let (worth, plan) = trace(view, drones, aim)?;
        Some((worth - TURN_COST * present.turn_to(aim).abs(), plan))
    };
    let (worth, plan) = straight.chain(fan).filter_map(rate).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let BotView { me, skill, .. } = view;
    let spent = 1.0 - f32::from(me.magazine.rounds) / f32::from(view.weapon().rounds.max(1));
    let is_at_bay = drones.first().is_some_and(|it| it.position.distance(me.position) < AT_BAY);
    (is_at_bay || worth >= THRIFT * spent * skill.lead)
        .then(|| ShotPlan { error: slip(view, rng), ..plan })
}

/// What a shot along `aim` is worth, if it strikes anything.
fn trace(view: &BotView<'_>, drones: &[SeenDrone], aim: Angle) -> Option<(f32, ShotPlan)> {
    let BotView { me, stage, .. } = view;
    let (weapon, mut flight) = (view.weapon(), AimSearch::new(view, *me).flight(aim));
    let (mut worth, mut plan, mut struck) = (0.0, None, Vec::new());
    for leg in flight.sweep(&stage.arena, TRACE_TICKS) {
        let touch = |seen: &SeenDrone| {
            let length = leg.flown + leg.from.distance(seen.position);
            let position = seen.after(length / weapon.speed * view.skill.lead);
            let along = reach_circle(position - leg.from, leg.direction, seen.radius)?;
            (along < leg.length).then_some((along, Drone { position, ..seen.drone }))
        };
        let mut touches: Vec<_> = drones.iter().filter_map(touch).collect();
        touches.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (along, drone) in touches {
            let kind = &stage.content.drones[drone.kind];
            if drone.is_shielded_from(leg.from + leg.direction * along, kind) {
                return Some((worth, plan?));
            }
            if !struck.contains(&drone.id) {
                struck.push(drone.id);
                // What lies far along a shot's way will have turned by the time it gets there.
                let certainty = 1.0 / (1.0 + (leg.flown + along) / weapon.speed);
                worth += certainty
                    * (1.0 + PRESSING / (PRESSING + drone.position.distance(me.position)));
                let solution = AimSolution { aim, bounces: leg.bounces, length: leg.flown + along };
                plan = plan.or(Some(ShotPlan { drone: drone.id, solution, error: 0.0 }));
            }
        }
        if leg.bounces > 0 && leg.distance_to(me.position) < 2.0 * view.orb_radius() {
            worth -= RETURN_COST * stage.mode().self_damage;
        }
    }
    Some((worth, plan?))
}
