//! A bot against the drones: which it sees, and the shot that takes most of them.

use bankshot_content::WeaponKind;
use fastrand::Rng;
use glam::Vec2;

use super::{
    Bot, Sight,
    aim::is_loaded,
    arms::Arms,
    evade,
    search::{Search, Solution},
    wrist::{Wrist, slip},
};
use crate::{Angle, Drone, DroneId, Input, Orb, Stick, TICK_SECONDS, arena::reach_circle};

/// It keeps track of only so many drones, the nearest.
const ATTENTION: usize = 48;
/// How far ahead it traces a trial shot, in seconds.
const TRACE_SECONDS: f32 = 1.3;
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
pub(super) struct Quarry {
    drone: Drone,
    pub(super) position: Vec2,
    velocity: Vec2,
    pub(super) radius: f32,
}

impl Quarry {
    pub(super) fn after(&self, seconds: f32) -> Vec2 {
        self.position + self.velocity * (seconds + Bot::ANSWER_TICKS as f32 * TICK_SECONDS)
    }

    /// In the form that a bot's aim takes its targets.
    fn as_target(&self) -> Orb {
        Orb { position: self.position, velocity: self.velocity, health: 1, ..Orb::default() }
    }
}

/// The drones that it has had time to notice, nearest first.
fn quarries(sight: &Sight<'_>) -> Vec<Quarry> {
    let Sight { now, noticed, stage, me, .. } = sight;
    let see = |drone: &Drone| {
        let then = noticed.swarm.drones.binary_search_by_key(&drone.id, |then| then.id).ok()?;
        let then = Some(&noticed.swarm.drones[then]).filter(|then| then.is_solid())?;
        let velocity = then.velocity(now.board.run.wave, stage);
        let radius = stage.content.drones[drone.kind].radius;
        Some(Quarry { drone: *drone, position: drone.position, velocity, radius })
    };
    let mut seen: Vec<_> = now.swarm.drones.iter().filter_map(see).collect();
    let distance = |quarry: &Quarry| quarry.position.distance_squared(me.position);
    seen.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    seen.truncate(ATTENTION);
    seen
}

#[derive(Clone, Copy, Debug)]
struct Plan {
    /// The first drone on the shot's way, by which it keeps its aim as both move.
    drone: DroneId,
    solution: Solution,
    error: f32,
}

#[derive(Debug, Default)]
pub(super) struct Hunter {
    plan: Option<Plan>,
}

impl Bot {
    /// The input of a bot that has only drones to fight.
    pub(super) fn hunt(&mut self, sight: &Sight<'_>, thinks: bool) -> Input {
        let drones = quarries(sight);
        let course = evade::course(sight, &drones, self.stick);
        self.stick = self.stick.move_towards(course, super::STICK_SPEED);
        let Self { hunter, arms, rng, stick, .. } = self;
        hunter.wield(sight, &drones, (arms, Stick::new(*stick)), thinks, rng)
    }
}

impl Hunter {
    fn wield(
        &mut self,
        sight: &Sight<'_>,
        drones: &[Quarry],
        (arms, movement): (&mut Arms, Stick),
        thinks: bool,
        rng: &mut Rng,
    ) -> Input {
        let kind = &sight.weapon().kind;
        // A bomb is for the nearest drone that is far enough off for the thrower to be safe.
        let least = kind.throwable().map_or(0.0, |throwable| throwable.blast_radius + 1.0);
        let nearest = drones.iter().find(|it| it.position.distance(sight.me.position) >= least);
        let target = nearest.or(drones.first()).map(Quarry::as_target);
        let Some(target) = target.filter(|_| kind.flies()) else {
            return arms.wield(sight, target, movement, thinks, rng);
        };
        let swap_pressed = arms.swaps_for(sight, &target, thinks);
        let fires = self.shoot(sight, drones, &mut arms.wrist, thinks, rng);
        let is_drawn = matches!(kind, WeaponKind::Charged(_));
        Input {
            movement,
            aim: arms.wrist.aim(sight),
            fire_pressed: fires && !is_drawn,
            fire_held: is_drawn && !fires,
            swap_pressed,
            ..Input::default()
        }
    }

    fn shoot(
        &mut self,
        sight: &Sight<'_>,
        drones: &[Quarry],
        wrist: &mut Wrist,
        thinks: bool,
        rng: &mut Rng,
    ) -> bool {
        if thinks {
            self.plan = choose(sight, drones, wrist.aim(sight), rng);
        }
        self.plan = self.plan.and_then(|plan| {
            let quarry = drones.iter().find(|quarry| quarry.drone.id == plan.drone)?;
            let solution = Search::new(sight, quarry.as_target()).refine(plan.solution)?;
            Some(Plan { solution, ..plan })
        });
        let Some(Plan { solution, error, .. }) = self.plan else {
            let nearest = drones.first().map_or(Vec2::X, |it| it.position - sight.me.position);
            wrist.turn(Angle::toward(nearest), sight);
            return false;
        };
        let wanted = solution.aim.turned(error);
        let is_lined_up =
            wrist.turn(wanted, sight).turn_to(wanted).abs() * solution.length < TOLERANCE;
        let fires = is_lined_up && is_loaded(sight) && wrist.is_rested(sight);
        if fires {
            wrist.rest(sight, rng);
            self.plan = None;
        }
        fires
    }
}

/// The best of a straight shot at each of the nearest drones, and a fan of trial shots.
fn choose(sight: &Sight<'_>, drones: &[Quarry], present: Angle, rng: &mut Rng) -> Option<Plan> {
    let directions = usize::from(sight.skill.directions);
    let straight = (drones.iter().take(directions.div_ceil(4)))
        .filter_map(|quarry| Some(Search::new(sight, quarry.as_target()).straight()?.aim));
    let first = rng.u16(..);
    let fan = (0..directions)
        .map(|index| Angle(first.wrapping_add((index * 65_536 / directions) as u16)));
    let rate = |aim: Angle| {
        let (worth, plan) = trace(sight, drones, aim)?;
        Some((worth - TURN_COST * present.turn_to(aim).abs(), plan))
    };
    let (worth, plan) = straight.chain(fan).filter_map(rate).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let Sight { me, skill, .. } = sight;
    let spent = 1.0 - f32::from(me.magazine.rounds) / f32::from(sight.weapon().rounds.max(1));
    let is_at_bay = drones.first().is_some_and(|it| it.position.distance(me.position) < AT_BAY);
    (is_at_bay || worth >= THRIFT * spent * skill.lead)
        .then(|| Plan { error: slip(sight, rng), ..plan })
}

/// What a shot along `aim` is worth, if it strikes anything.
fn trace(sight: &Sight<'_>, drones: &[Quarry], aim: Angle) -> Option<(f32, Plan)> {
    let Sight { me, stage, .. } = sight;
    let (weapon, mut flight) = (sight.weapon(), Search::new(sight, *me).flight(aim));
    let (mut worth, mut plan, mut struck) = (0.0, None, Vec::new());
    for leg in flight.sweep(&stage.arena, weapon.speed * TRACE_SECONDS) {
        let touch = |quarry: &Quarry| {
            let length = leg.flown + leg.from.distance(quarry.position);
            let position = quarry.after(length / weapon.speed * sight.skill.lead);
            let along = reach_circle(position - leg.from, leg.direction, quarry.radius)?;
            (along < leg.length).then_some((along, Drone { position, ..quarry.drone }))
        };
        let mut touches: Vec<_> = drones.iter().filter_map(touch).collect();
        touches.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (along, drone) in touches {
            if drone.is_shielded_from(
                leg.from + leg.direction * along,
                &stage.content.drones[drone.kind],
            ) {
                return Some((worth, plan?));
            }
            if !struck.contains(&drone.id) {
                struck.push(drone.id);
                // What lies far along a shot's way will have turned by the time it gets there.
                let certainty = 1.0 / (1.0 + (leg.flown + along) / weapon.speed);
                worth += certainty
                    * (1.0 + PRESSING / (PRESSING + drone.position.distance(me.position)));
                let solution = Solution { aim, bounces: leg.bounces, length: leg.flown + along };
                plan = plan.or(Some(Plan { drone: drone.id, solution, error: 0.0 }));
            }
        }
        if leg.bounces > 0 && leg.distance_to(me.position) < 2.0 * sight.orb_radius() {
            worth -= RETURN_COST * stage.mode().self_damage;
        }
    }
    Some((worth, plan?))
}
