//! Every live shot and bomb of a match.

use crate::{
    BladeSweep, Blast, Bomb, DroneContact, DroneContactResult, Hit, HostEvent, Launch, ModeObject,
    ObjectHit, Orb, OrbImpact, Parry, Shot, ShotContact, ShotId, ShotTargets, Stage, Tick,
};

/// Past this many, the oldest shot gives way.
pub const MAX_LIVE_SHOTS: usize = 4096;
/// Likewise the oldest bomb.
pub const MAX_LIVE_BOMBS: usize = 256;

/// All that met in one tick.
#[derive(Clone, Debug, Default)]
pub struct Collisions {
    pub impacts: Vec<OrbImpact>,
    pub parries: Vec<Parry>,
    pub object_hits: Vec<ObjectHit>,
    /// The shots that bombs and solid objects stopped.
    pub blocked: Vec<ShotId>,
    pub blades: Vec<BladeSweep>,
    pub blasts: Vec<Blast>,
}

impl Collisions {
    /// Adds what the blades and the blasts do to solid objects.
    fn knock(&mut self, objects: &[ModeObject], stage: &Stage) {
        for solid in objects {
            let object = solid.id;
            if solid.physics(stage).is_none() {
                continue;
            }
            for blade in &self.blades {
                if blade.reaches(&stage.arena, solid.position, solid.radius) {
                    let launch @ Launch { origin: from, .. } = blade.launch;
                    self.object_hits.push(ObjectHit { object, launch, from, strength: 1.0 });
                }
            }
            for blast in &self.blasts {
                if let Some(strength) = blast.reaches(&stage.arena, solid.position, solid.radius) {
                    let Blast { launch, center: from, .. } = *blast;
                    self.object_hits.push(ObjectHit { object, launch, from, strength });
                }
            }
        }
    }
}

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
    pub fn follow(&mut self, host_event: HostEvent, stage: &Stage) {
        let (ended, launch) = match host_event {
            HostEvent::Launched(launch) => (None, Some(launch)),
            HostEvent::Parried(Parry { shot, launch }) => (Some(shot), Some(launch)),
            HostEvent::Hit(Hit { shot, .. }) | HostEvent::Blocked(shot) => (Some(shot), None),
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
            shot.fly(tick, ShotTargets::default(), stage);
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
        self.detonate(tick, orbs, stage, &mut collisions);
        collisions.knock(objects, stage);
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
        let targets = ShotTargets::new(orbs, &blades, &self.bombs, objects, stage);
        let mut met_blades = Vec::new();
        self.shots.retain_mut(|shot| {
            let Shot { launch, pellet, .. } = *shot;
            match shot.fly(tick, targets, stage) {
                None => return shot.flight.end().is_none(),
                Some((ShotContact::Orb(victim), leg)) => {
                    let strength = launch.strength(&stage.content);
                    collisions.impacts.push(OrbImpact { launch, pellet, victim, leg, strength });
                }
                Some((ShotContact::Blade(blade), leg)) => met_blades.push((blade, *shot, leg)),
                Some((ShotContact::Bomb, _)) => collisions.blocked.push(shot.id()),
                Some((ShotContact::Object(object), leg)) => {
                    let strength = launch.strength(&stage.content);
                    let hit = ObjectHit { object, launch, from: leg.to, strength };
                    collisions.object_hits.push(hit);
                    collisions.blocked.push(shot.id());
                }
            }
            false
        });
        for &(blade, shot, leg) in &met_blades {
            // The news of a shot that has ended in this tick must not be taken for this one's.
            let ended = (collisions.impacts.iter().map(|it| it.launch.id(it.pellet)))
                .chain(collisions.blocked.iter().copied())
                .chain(met_blades.iter().map(|(_, shot, _)| shot.id()));
            let taken = self.shots.iter().map(Shot::id).chain(ended);
            let of_swing = |id: &ShotId| blade.launch.id(id.pellet) == *id;
            let earlier = taken.filter(of_swing).map(|id| id.pellet).max();
            // A swing that has run out of numbers still stops the shot.
            match earlier.unwrap_or(0).checked_add(1) {
                Some(parry) => {
                    let launch = blade.send_back(&shot, &leg, parry, stage);
                    self.add(launch, stage);
                    collisions.parries.push(Parry { shot: shot.id(), launch });
                }
                None => collisions.blocked.push(shot.id()),
            }
        }
        Collisions { blades, ..collisions }
    }

    fn detonate(&mut self, tick: Tick, orbs: &[Orb], stage: &Stage, collisions: &mut Collisions) {
        for bomb in self.bombs.extract_if(.., |bomb| bomb.blast_tick() <= tick) {
            let blast = bomb.blast(&stage.content);
            collisions.impacts.extend(orbs.iter().filter_map(|orb| blast.hits(orb, stage)));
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
