//! All that met in one tick.

use bankshot_content::{Content, WeaponKind};

use crate::{
    BladeSweep, Blast, FlightLeg, Launch, ModeObject, ObjectHit, Orb, OrbImpact, Parry, PlayerId,
    Shot, ShotContact, ShotId, Stage, SteeringOrder, WallIndex,
};

/// What the `ProjectilePool` finds, for the referee to judge.
#[derive(Clone, Debug, Default)]
pub struct Collisions {
    pub impacts: Vec<OrbImpact>,
    pub parries: Vec<Parry>,
    pub object_hits: Vec<ObjectHit>,
    /// The shots that bombs and solid objects stopped.
    pub blocked: Vec<ShotId>,
    /// The hidden branches of shots that something stopped before they could split.
    pub cancelled: Vec<ShotId>,
    pub steering_orders: Vec<SteeringOrder>,
    /// One for each blow on a wall that can break.
    pub brick_hits: Vec<WallIndex>,
    pub blades: Vec<BladeSweep>,
    pub blasts: Vec<Blast>,
}

impl Collisions {
    /// Notes a leg that a shot has flown, or an orb that it has `pierced` at the end of one.
    pub(crate) fn pass(
        &mut self,
        (launch, pellet): (Launch, u8),
        pierced: Option<PlayerId>,
        leg: FlightLeg,
        stage: &Stage,
    ) {
        if leg.is_hidden {
            return;
        }
        if let Some(victim) = pierced {
            let strength = launch.strength(&stage.content);
            self.impacts.push(OrbImpact { launch, pellet, victim, leg, strength });
        }
        self.brick_hits.extend(leg.wall.filter(|&wall| stage.arena.is_brick(wall)));
    }

    /// Notes that an orb, a bomb or a solid object has stopped a shot at the end of `leg`.
    pub(crate) fn stop(
        &mut self,
        shot: &Shot,
        contact: ShotContact,
        leg: FlightLeg,
        content: &Content,
    ) {
        let (launch, pellet, strength) = (shot.launch, shot.pellet, shot.launch.strength(content));
        let mut struck = None;
        match contact {
            ShotContact::Orb(victim) => {
                struck = Some(victim);
                self.impacts.push(OrbImpact { launch, pellet, victim, leg, strength });
            }
            ShotContact::Object(object) => {
                self.object_hits.push(ObjectHit { object, launch, from: leg.to, strength });
                self.blocked.push(shot.id());
            }
            ShotContact::Bomb | ShotContact::Parry(_) => self.blocked.push(shot.id()),
        }
        self.blasts.extend(shot.burst(&leg, struck));
    }

    /// Adds what the blasts do to orbs.
    pub(crate) fn blow_up(&mut self, orbs: &[Orb], stage: &Stage) {
        for blast in &self.blasts {
            self.impacts.extend(orbs.iter().filter_map(|orb| blast.hits(orb, stage)));
        }
    }

    /// Adds what the blasts, and the swings among `launches`, do to bricks.
    pub(crate) fn strike_bricks(&mut self, launches: &[Launch], stage: &Stage) {
        let Stage { arena, content, .. } = stage;
        if !arena.has_bricks() {
            return;
        }
        for blast in self.blasts.iter().filter(|it| content.weapons[it.launch.weapon].damage > 0) {
            self.brick_hits.extend(arena.bricks_within(blast.center, blast.radius));
        }
        for launch in launches {
            if let WeaponKind::Melee(melee) = content.weapons[launch.weapon].kind {
                let brick =
                    arena.brick_ahead(launch.origin, launch.aim.direction(), melee.slash.reach);
                self.brick_hits.extend(brick);
            }
        }
    }

    /// Adds what the blades and the blasts do to solid objects.
    pub(crate) fn knock(&mut self, objects: &[ModeObject], stage: &Stage) {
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
