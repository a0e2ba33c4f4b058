//! Every live shot and bomb of a match.

use crate::{
    BladeSweep, Bomb, Collisions, DroneContact, DroneContactResult, FlightLeg, Hit, HostEvent,
    Launch, LegEnd, ModeObject, Orb, Parrier, Parry, Shot, ShotContact, ShotId, ShotTargets, Stage,
    Tick,
};

/// Past this many, the oldest shot gives way.
pub const MAX_LIVE_SHOTS: usize = 4096;
/// Likewise the oldest bomb.
pub const MAX_LIVE_BOMBS: usize = 256;

/// The shots and bombs in the air, each in launch order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Projectiles {
    pub shots: Vec<Shot>,
    pub bombs: Vec<Bomb>,
}

impl Projectiles {
    fn add(&mut self, launch: Launch, stage: &Stage) {
        self.shots.extend(launch.shots(&stage.content));
        self.shots.drain(..self.shots.len().saturating_sub(MAX_LIVE_SHOTS));
        self.bombs.extend(Bomb::thrown(launch, stage));
        self.bombs.drain(..self.bombs.len().saturating_sub(MAX_LIVE_BOMBS));
    }

    /// From the launch and the pellet of each.
    pub fn from_launches(live: &[(Launch, u8)], stage: &Stage) -> Self {
        let mut projectiles = Self::default();
        for &(launch, pellet) in live {
            if stage.content.weapons[launch.weapon].kind.flies() {
                projectiles.shots.push(launch.shot(pellet, &stage.content));
            }
            projectiles.bombs.extend(Bomb::thrown(launch, stage));
        }
        projectiles
    }

    /// Keeps up with a host's by its events alone. They fly only in [`catch_up`](Self::catch_up).
    pub fn follow(&mut self, tick: Tick, host_event: HostEvent, stage: &Stage) {
        let (ended, launch) = match host_event {
            HostEvent::Launched(launch) => (None, Some(launch)),
            HostEvent::Parried(Parry { shot, launch }) => (Some(shot), Some(launch)),
            HostEvent::Hit(Hit { shot, victim, .. }) => {
                let Some(hit) = self.shots.iter_mut().find(|it| it.id() == shot) else { return };
                hit.fly_past_all(tick, stage);
                if hit.flies_on_after_a_hit() {
                    return hit.pierced.add(victim, hit.flight.bounces());
                }
                (Some(shot), None)
            }
            HostEvent::Blocked(shot) | HostEvent::Cancelled(shot) => (Some(shot), None),
            HostEvent::Steered(order) => {
                let steered = self.shots.iter_mut().find(|shot| shot.id() == order.shot);
                return steered.into_iter().for_each(|shot| shot.steer(order));
            }
            HostEvent::Drone(DroneContact {
                player: shooter,
                struck: DroneContactResult::Blocked { number, pellet },
                ..
            }) => (Some(ShotId { shooter, number, pellet }), None),
            _ => return,
        };
        self.shots.retain(|shot| Some(shot.id()) != ended);
        if let Some(launch) = launch {
            self.add(launch, stage);
        }
    }

    /// Flies them to the end of `tick` past everything but walls, and drops those that are over by then.
    pub fn catch_up(&mut self, tick: Tick, stage: &Stage) {
        self.shots.retain_mut(|shot| {
            shot.fly_past_all(tick, stage);
            shot.flight.end().is_none()
        });
        self.bombs.retain(|bomb| bomb.blast_tick() > tick);
    }

    /// The sweep phase of a tick: adds its launches, flies every shot one step, and lets blades cut
    /// and bombs go off.
    pub fn sweep(
        &mut self,
        tick: Tick,
        launches: &[Launch],
        orbs: &[Orb],
        objects: &[ModeObject],
        stage: &Stage,
    ) -> Collisions {
        for &launch in launches {
            self.add(launch, stage);
        }
        let mut collisions = self.fly(tick, orbs, objects, stage);
        for blade in &collisions.blades {
            collisions.impacts.extend(orbs.iter().filter_map(|orb| blade.cuts(orb, stage)));
        }
        self.detonate(tick, stage, &mut collisions);
        collisions.blow_up(orbs, stage);
        collisions.knock(objects, stage);
        collisions.strike_bricks(launches, stage);
        for shot in &mut self.shots {
            if let Some(order) = shot.next_order(tick, orbs, stage) {
                shot.steer(order);
                collisions.steering_orders.push(order);
            }
        }
        collisions
    }

    fn fly(
        &mut self,
        tick: Tick,
        orbs: &[Orb],
        objects: &[ModeObject],
        stage: &Stage,
    ) -> Collisions {
        let blades = BladeSweep::all(orbs, stage, tick);
        let mut collisions = Collisions::default();
        let parriers = Parrier::all(orbs, &blades, stage, tick);
        let targets = &ShotTargets::new(orbs, &parriers, &self.bombs, objects, stage);
        let mut parried = Vec::new();
        self.shots.retain_mut(|shot| {
            let (launch, pellet) = (shot.launch, shot.pellet);
            let mut last_leg = None;
            let stop = shot.fly(tick, targets, stage, |pierced, leg| {
                last_leg = Some(leg);
                collisions.pass((launch, pellet), pierced, leg, stage);
            });
            let Some((contact, leg)) = stop else {
                let has_ended = |leg: &FlightLeg| matches!(leg.end, LegEnd::Final(_));
                if let Some(leg) = last_leg.filter(has_ended)
                    && !leg.is_swallowed(&stage.arena, &stage.content)
                {
                    collisions.blasts.extend(shot.burst(&leg, None));
                }
                return shot.flight.end().is_none();
            };
            match contact {
                _ if leg.is_hidden => collisions.cancelled.push(shot.id()),
                ShotContact::Parry(parrier) => parried.push((parrier, *shot, leg)),
                _ => collisions.stop(shot, contact, leg, &stage.content),
            }
            false
        });
        for (parrier, shot, leg) in &parried {
            // The news of a shot that has ended in this tick must not be taken for this one's.
            let ended = (collisions.impacts.iter().map(|it| it.launch.id(it.pellet)))
                .chain(collisions.blocked.iter().chain(&collisions.cancelled).copied())
                .chain(parried.iter().map(|(_, shot, _)| shot.id()));
            let taken = self.shots.iter().map(Shot::id).chain(ended);
            let is_own = |id: &ShotId| parrier.launch().id(id.pellet) == *id;
            let earlier = taken.filter(is_own).map(|id| id.pellet).max().unwrap_or(0);
            let launches = parrier.send_back(shot, leg, earlier, stage);
            // One that has run out of numbers still stops the shot.
            collisions.blocked.extend(launches.is_empty().then_some(shot.id()));
            for launch in launches {
                self.add(launch, stage);
                collisions.parries.push(Parry { shot: shot.id(), launch });
            }
        }
        Collisions { blades, ..collisions }
    }

    fn detonate(&mut self, tick: Tick, stage: &Stage, collisions: &mut Collisions) {
        for bomb in self.bombs.extract_if(.., |bomb| bomb.blast_tick() <= tick) {
            let blast = bomb.blast(&stage.content);
            let is_blown_away = |shot: &mut Shot| {
                bomb.guard_against(shot, &stage.content).is_some()
                    && blast.reaches(&stage.arena, shot.flight.position(), 0.0).is_some()
            };
            let blown_away = self.shots.extract_if(.., is_blown_away);
            collisions.blocked.extend(blown_away.map(|shot| shot.id()));
            collisions.blasts.push(blast);
        }
    }
}
