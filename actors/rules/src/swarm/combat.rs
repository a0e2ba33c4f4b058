//! What weapons do to drones, and drones to orbs.

use std::f32::consts::TAU;

use bankshot_content::WaveSettings;
use glam::Vec2;

use super::{
    AttackCombo, Drone, DroneContact, DroneContactResult, SwarmReport, SwarmState,
    drone_index::DroneIndex, fly_drones,
};
use crate::{
    BladeSweep, Blast, Launch, Orb, PlayerId, Shot, Stage, Tick, TimeScale, Timer,
    arena::reach_circle,
};

/// All that can strike a drone in a tick.
#[derive(Clone, Debug, Default)]
pub struct AttacksOnDrones {
    /// As they were before the tick. They pierce drones, so the pool need not know of any.
    pub shots: Vec<Shot>,
    pub blades: Vec<BladeSweep>,
    pub blasts: Vec<Blast>,
}

/// One attack's touch on one drone.
struct HitOnDrone {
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
    /// The swarm's phase of a tick: a wave may come, the drones fly, and blows are traded.
    pub fn advance(
        &mut self,
        tick: Tick,
        attacks: &AttacksOnDrones,
        orbs: &[Orb],
        stage: &Stage,
    ) -> SwarmReport {
        let Some(waves) = &stage.mode().waves else { return SwarmReport::default() };
        if self.drones.is_empty() {
            self.next_wave.0 = self.next_wave.0.min(Timer::ticks(waves.breather_ticks).0);
        }
        self.next_wave.advance(stage.speed());
        if !self.next_wave.is_running() {
            self.next_wave = Timer::ticks(waves.period_ticks);
            self.start_wave(waves, orbs, stage);
        }
        fly_drones(&mut self.drones, orbs, self.wave, stage);

        let drone_index = DroneIndex::new(&self.drones, &stage.content);
        let report = SwarmReport { wave: self.wave, ..SwarmReport::default() };
        let is_gone = vec![false; self.drones.len()];
        let mut fight = DroneCombat { swarm: self, tick, waves, stage, is_gone, report };
        for shot in &attacks.shots {
            fight.pierce(*shot, &drone_index);
        }
        for blade in &attacks.blades {
            fight.cut(blade, &drone_index);
        }
        for blast in &attacks.blasts {
            fight.blow_up(blast, &drone_index);
        }
        for orb in orbs.iter().filter(|orb| orb.is_alive()) {
            for index in drone_index.near(orb.position, stage.content.tuning.orb.radius) {
                if !std::mem::replace(&mut fight.is_gone[index], true) {
                    fight.report.rams.push((fight.swarm.drones[index], *orb));
                }
            }
        }
        let DroneCombat { is_gone, report, .. } = fight;
        // Whatever has hatched meanwhile comes last, and stays.
        let mut is_gone = is_gone.into_iter();
        self.drones.retain(|_| !is_gone.next().unwrap_or(false));
        self.combos.retain_mut(|attack| {
            attack.passing.retain(|&(_, touched)| touched == tick);
            let shots = attacks.shots.iter().map(|shot| &shot.launch);
            let mut going_on = shots.chain(attacks.blades.iter().map(|blade| &blade.launch));
            going_on.any(|launch| attack_of(launch) == attack.by)
        });
        report
    }
}

struct DroneCombat<'a> {
    swarm: &'a mut SwarmState,
    tick: Tick,
    waves: &'a WaveSettings,
    stage: &'a Stage,
    /// For each drone that began the tick.
    is_gone: Vec<bool>,
    report: SwarmReport,
}

impl DroneCombat<'_> {
    /// Flies a shot through the tick, and through each drone in its way, up to the first shield.
    fn pierce(&mut self, shot: Shot, drone_index: &DroneIndex) {
        let (Shot { launch, pellet, .. }, stage) = (shot, self.stage);
        let (goal, mut flight) = (launch.age_at(self.tick as f64), shot.flight);
        for leg in flight.sweep(&stage.arena, goal) {
            let radius = shot.flight.hit_radius(leg.bounces);
            let touch = |index: usize| {
                let drone = &self.swarm.drones[index];
                let reach = stage.content.drones[drone.kind].radius + radius;
                let along = reach_circle(drone.position - leg.from, leg.direction, reach);
                (leg.distance_to(drone.position) < reach)
                    .then(|| (along.unwrap_or(0.0).max(0.0), index))
            };
            let near = drone_index.near(leg.from.midpoint(leg.to), leg.length / 2.0 + radius);
            let mut touches: Vec<_> = near.filter_map(touch).collect();
            touches.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (along, index) in touches {
                let drone = self.swarm.drones[index];
                let strength = launch.strength(&stage.content);
                let blow = HitOnDrone { launch, pellet, bounces: leg.bounces, strength };
                if !self.is_fresh_touch(&blow, index) {
                    continue;
                }
                let at = leg.from + leg.direction * along;
                if drone.is_shielded_from(at, &stage.content.drones[drone.kind]) {
                    let struck = DroneContactResult::Blocked { number: launch.number, pellet };
                    return self.report(&drone, launch.shooter, struck);
                }
                if !leg.is_hidden {
                    self.land(&blow, index);
                }
            }
        }
    }

    /// A blade cuts every drone in its arc, and no shield is any use against it.
    fn cut(&mut self, blade: &BladeSweep, drone_index: &DroneIndex) {
        let blow = HitOnDrone { launch: blade.launch, pellet: 0, bounces: 0, strength: 1.0 };
        for index in drone_index.near(blade.launch.origin, blade.reach) {
            let (Drone { position, kind, .. }, stage) = (self.swarm.drones[index], self.stage);
            if blade.reaches(&stage.arena, position, stage.content.drones[kind].radius)
                && self.is_fresh_touch(&blow, index)
            {
                self.land(&blow, index);
            }
        }
    }

    fn blow_up(&mut self, blast: &Blast, drone_index: &DroneIndex) {
        let (Blast { launch, center, radius, bounces, .. }, content) =
            (*blast, &self.stage.content);
        let slows = content.weapons[launch.weapon].kind.throwable().and_then(|it| it.slows);
        for index in drone_index.near(center, radius) {
            let drone = &mut self.swarm.drones[index];
            let reached =
                blast.reaches(&self.stage.arena, drone.position, content.drones[drone.kind].radius);
            let (Some(strength), false) = (reached, self.is_gone[index]) else { continue };
            if let Some(slows) = slows {
                drone.slowed = Timer::ticks(slows.ticks);
                drone.slowed_to = TimeScale::new(slows.time_scale);
            }
            // All of a blast's kills are one combo, however long its fuse was.
            let launch = Launch { tick: self.tick, ..launch };
            self.land(&HitOnDrone { launch, pellet: 0, bounces, strength }, index);
        }
    }

    /// Notes a touch, and tells whether it begins in this tick.
    fn is_fresh_touch(&mut self, blow: &HitOnDrone, index: usize) -> bool {
        let pass = (self.swarm.drones[index].id, blow.pellet);
        let attack = self.swarm.combos.iter_mut().find(|it| it.by == attack_of(&blow.launch));
        let earlier = attack.and_then(|attack| attack.passing.iter_mut().find(|it| it.0 == pass));
        earlier.map(|(_, touched)| *touched = self.tick).is_none() && !self.is_gone[index]
    }

    fn land(&mut self, blow: &HitOnDrone, index: usize) {
        let SwarmState { drones, combos, .. } = &mut *self.swarm;
        let (by, shooter) = (attack_of(&blow.launch), blow.launch.shooter);
        let known = combos.iter().position(|attack| attack.by == by).unwrap_or_else(|| {
            combos.push(AttackCombo { by, began: blow.launch.tick, kills: 0, passing: Vec::new() });
            self.report.on_target.push(shooter);
            combos.len() - 1
        });
        let (attack, kind) = (&mut combos[known], &self.stage.content.drones[drones[index].kind]);
        let damage = blow.launch.damage(blow.strength, &self.stage.content);
        drones[index].wounds = drones[index].wounds.saturating_add(damage);
        let drone = drones[index];
        if drone.wounds < kind.health {
            attack.passing.push(((drone.id, blow.pellet), self.tick));
            return self.report(&drone, shooter, DroneContactResult::Dented);
        }

        attack.kills = attack.kills.saturating_add(1);
        let window = self.stage.speed().stretch(self.waves.combo_ticks);
        let is_combo = self.tick.saturating_sub(attack.began) < window.into();
        let combo = if is_combo { attack.kills } else { 1 };
        let points = kind.points * i32::from(combo.min(self.waves.top_multiplier));
        self.is_gone[index] = true;
        let struck = DroneContactResult::Destroyed { combo, points, is_bank: blow.bounces > 0 };
        self.report(&drone, shooter, struck);
        for (place, brood) in kind.brood.iter().flat_map(|it| (0..it.count).map(move |n| (n, it))) {
            let turn = Vec2::from_angle(TAU * f32::from(place) / f32::from(brood.count));
            let at = drone.position + drone.heading.rotate(turn) * kind.radius * 0.7;
            self.swarm.add(brood.kind, at, brood.hatch_ticks);
        }
    }

    fn report(&mut self, drone: &Drone, player: PlayerId, struck: DroneContactResult) {
        let contact = DroneContact { drone: drone.id, kind: drone.kind, player, struck };
        self.report.strikes.push(contact);
    }
}
