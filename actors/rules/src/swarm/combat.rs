//! What weapons do to drones, and drones to orbs.

use std::f32::consts::TAU;

use bankshot_content::Waves;
use glam::Vec2;

use super::{Drone, DroneId, Hunted, Strike, Struck, SwarmState, lanes::Lanes};
use crate::{
    Blade, Blast, Launch, Orb, PlayerId, Shot, Stage, Tick, TimeScale, Timer, arena::reach_circle,
};

/// All that can strike a drone in a tick.
#[derive(Clone, Debug, Default)]
pub struct Attacks {
    /// As they were before the tick. They pierce drones, so the pool need not know of any.
    pub shots: Vec<Shot>,
    pub blades: Vec<Blade>,
    pub blasts: Vec<Blast>,
}

/// One swing, one blast, or one pull of a trigger with all its pellets.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Volley {
    by: (PlayerId, u16),
    began: Tick,
    kills: u16,
    /// The drones that a pellet is still passing through, and when it last touched each. That takes
    /// several ticks, and strikes the drone once.
    passing: Vec<((DroneId, u8), Tick)>,
}

/// One attack's touch on one drone.
struct Blow {
    launch: Launch,
    pellet: u8,
    bounces: u8,
    /// The share of the weapon's damage that it has.
    strength: f32,
}

fn attack_of(launch: &Launch) -> (PlayerId, u16) {
    (launch.shooter, launch.number)
}

impl SwarmState {
    pub(super) fn fight(
        &mut self,
        tick: Tick,
        attacks: &Attacks,
        orbs: &[Orb],
        waves: &Waves,
        stage: &Stage,
    ) -> Hunted {
        let lanes = Lanes::new(&self.drones, &stage.content);
        let hunted = Hunted { wave: self.wave, ..Hunted::default() };
        let is_gone = vec![false; self.drones.len()];
        let mut fight = Fight { swarm: self, tick, waves, stage, is_gone, hunted };
        attacks.shots.iter().for_each(|shot| fight.pierce(*shot, &lanes));
        attacks.blades.iter().for_each(|blade| fight.cut(blade, &lanes));
        attacks.blasts.iter().for_each(|blast| fight.blow_up(blast, &lanes));
        for orb in orbs.iter().filter(|orb| orb.is_alive()) {
            for index in lanes.near(orb.position, stage.content.tuning.orb.radius) {
                if !std::mem::replace(&mut fight.is_gone[index], true) {
                    fight.hunted.rams.push((fight.swarm.drones[index], *orb));
                }
            }
        }
        let Fight { is_gone, hunted, .. } = fight;
        // Whatever has hatched meanwhile comes last, and stays.
        let mut is_gone = is_gone.into_iter();
        self.drones.retain(|_| !is_gone.next().unwrap_or(false));
        self.volleys.retain_mut(|volley| {
            volley.passing.retain(|&(_, touched)| touched == tick);
            let shots = attacks.shots.iter().map(|shot| &shot.launch);
            let mut going_on = shots.chain(attacks.blades.iter().map(|blade| &blade.launch));
            going_on.any(|launch| attack_of(launch) == volley.by)
        });
        hunted
    }
}

struct Fight<'a> {
    swarm: &'a mut SwarmState,
    tick: Tick,
    waves: &'a Waves,
    stage: &'a Stage,
    /// For each drone that began the tick.
    is_gone: Vec<bool>,
    hunted: Hunted,
}

impl Fight<'_> {
    /// Flies a shot through the tick, and through each drone in its way, up to the first shield.
    fn pierce(&mut self, mut shot: Shot, lanes: &Lanes) {
        let (Shot { launch, pellet, .. }, stage) = (shot, self.stage);
        let weapon = &stage.content.weapons[launch.weapon];
        let goal = shot.distance_at(self.tick, &stage.content);
        for leg in shot.flight.sweep(&stage.arena, goal) {
            let touch = |index: usize| {
                let drone = &self.swarm.drones[index];
                let reach = stage.content.drones[drone.kind].radius + weapon.radius;
                let along = reach_circle(drone.position - leg.from, leg.direction, reach);
                (leg.distance_to(drone.position) < reach)
                    .then(|| (along.unwrap_or(0.0).max(0.0), index))
            };
            let near = lanes.near(leg.from.midpoint(leg.to), leg.length / 2.0 + weapon.radius);
            let mut touches: Vec<_> = near.filter_map(touch).collect();
            touches.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (along, index) in touches {
                let drone = self.swarm.drones[index];
                let strength = launch.strength(&stage.content);
                let blow = Blow { launch, pellet, bounces: leg.bounces, strength };
                if !self.is_fresh_touch(&blow, index) {
                    continue;
                }
                let at = leg.from + leg.direction * along;
                if drone.is_shielded_from(at, &stage.content.drones[drone.kind]) {
                    let struck = Struck::Blocked { number: launch.number, pellet };
                    return self.report(&drone, launch.shooter, struck);
                }
                self.land(&blow, index);
            }
        }
    }

    /// A blade cuts every drone in its arc, and no shield is any use against it.
    fn cut(&mut self, blade: &Blade, lanes: &Lanes) {
        let blow = Blow { launch: blade.launch, pellet: 0, bounces: 0, strength: 1.0 };
        for index in lanes.near(blade.launch.origin, blade.reach) {
            let (Drone { position, kind, .. }, stage) = (self.swarm.drones[index], self.stage);
            if blade.reaches(&stage.arena, position, stage.content.drones[kind].radius)
                && self.is_fresh_touch(&blow, index)
            {
                self.land(&blow, index);
            }
        }
    }

    fn blow_up(&mut self, blast: &Blast, lanes: &Lanes) {
        let (Blast { launch, center, radius }, content) = (*blast, &self.stage.content);
        let slows = content.weapons[launch.weapon].kind.throwable().and_then(|it| it.slows);
        for index in lanes.near(center, radius) {
            let drone = &mut self.swarm.drones[index];
            let reached =
                blast.reaches(&self.stage.arena, drone.position, content.drones[drone.kind].radius);
            let Some(strength) = reached.filter(|_| !self.is_gone[index]) else { continue };
            if let Some(slows) = slows {
                (drone.slowed, drone.slowed_to) =
                    (Timer::ticks(slows.ticks), TimeScale::new(slows.time_scale));
            }
            // All of a blast's kills are one combo, however long its fuse was.
            let launch = Launch { tick: self.tick, ..launch };
            self.land(&Blow { launch, pellet: 0, bounces: 0, strength }, index);
        }
    }

    /// Notes a touch, and tells whether it begins in this tick.
    fn is_fresh_touch(&mut self, blow: &Blow, index: usize) -> bool {
        let pass = (self.swarm.drones[index].id, blow.pellet);
        let volley = self.swarm.volleys.iter_mut().find(|it| it.by == attack_of(&blow.launch));
        let earlier = volley.and_then(|volley| volley.passing.iter_mut().find(|it| it.0 == pass));
        earlier.map(|(_, touched)| *touched = self.tick).is_none() && !self.is_gone[index]
    }

    fn land(&mut self, blow: &Blow, index: usize) {
        let SwarmState { drones, volleys, .. } = &mut *self.swarm;
        let (by, shooter) = (attack_of(&blow.launch), blow.launch.shooter);
        let known = volleys.iter().position(|volley| volley.by == by).unwrap_or_else(|| {
            volleys.push(Volley { by, began: blow.launch.tick, kills: 0, passing: Vec::new() });
            self.hunted.on_target.push(shooter);
            volleys.len() - 1
        });
        let (volley, kind) = (&mut volleys[known], &self.stage.content.drones[drones[index].kind]);
        let damage = blow.launch.damage(blow.strength, &self.stage.content);
        drones[index].wounds = drones[index].wounds.saturating_add(damage);
        let drone = drones[index];
        if drone.wounds < kind.health {
            volley.passing.push(((drone.id, blow.pellet), self.tick));
            return self.report(&drone, shooter, Struck::Dented);
        }

        volley.kills = volley.kills.saturating_add(1);
        let window = self.stage.speed().stretch(self.waves.combo_ticks);
        let is_combo = self.tick.saturating_sub(volley.began) < window.into();
        let combo = if is_combo { volley.kills } else { 1 };
        let points = kind.points * i32::from(combo.min(self.waves.top_multiplier));
        self.is_gone[index] = true;
        let struck = Struck::Destroyed { combo, points, is_bank: blow.bounces > 0 };
        self.report(&drone, shooter, struck);
        for (place, brood) in kind.brood.iter().flat_map(|it| (0..it.count).map(move |n| (n, it))) {
            let turn = Vec2::from_angle(TAU * f32::from(place) / f32::from(brood.count));
            let at = drone.position + drone.heading.rotate(turn) * kind.radius * 0.7;
            self.swarm.add(brood.kind, at, brood.hatch_ticks);
        }
    }

    fn report(&mut self, drone: &Drone, player: PlayerId, struck: Struck) {
        self.hunted.strikes.push(Strike { drone: drone.id, kind: drone.kind, player, struck });
    }
}
