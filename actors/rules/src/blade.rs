//! A swing, while it is active: whom it cuts.

use bankshot_content::WeaponKind;
use glam::Vec2;

use crate::{ActionPhase, ActionProgress, Angle, Arena, Launch, Orb, OrbImpact, Stage, Tick};

/// In meters. Glass stops a blade, though it lets a shot through.
const THICKNESS: f32 = 0.004;

/// The sector that a swing covers in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BladeSweep {
    /// The swing's credit, from where the swinger is now.
    pub launch: Launch,
    pub reach: f32,
    /// In radians, to either side of the aim.
    pub half_arc: f32,
    /// It has yet to hit anyone.
    pub is_sharp: bool,
    pub parries: bool,
}

impl BladeSweep {
    /// The blades that are out in `tick`.
    pub fn all(orbs: &[Orb], stage: &Stage, tick: Tick) -> Vec<Self> {
        orbs.iter().filter_map(|orb| Self::of(orb, stage, tick)).collect()
    }

    fn of(orb: &Orb, stage: &Stage, tick: Tick) -> Option<Self> {
        let (playing, timeline) = orb.playing(&stage.content)?;
        let weapon = &stage.content.weapons[orb.weapon];
        let swing = playing.action_kind.swing(weapon)?;
        matches!(playing.beat(timeline), ActionPhase::Active(_)).then(|| Self {
            launch: Launch { number: orb.launches.wrapping_sub(1), ..orb.next_launch(stage, tick) },
            reach: swing.reach,
            half_arc: swing.arc_degrees.to_radians() / 2.0,
            is_sharp: playing.progress != ActionProgress::Struck,
            parries: matches!(weapon.kind, WeaponKind::Melee(melee) if melee.parries),
        })
    }

    /// Whether it touches a circle, with no wall between them.
    pub fn reaches(&self, arena: &Arena, center: Vec2, radius: f32) -> bool {
        center.distance(self.launch.origin) <= self.reach + radius
            && self.faces(arena, center, radius)
            && arena.is_clear(self.launch.origin, center, THICKNESS)
    }

    /// The same, at any distance.
    pub(crate) fn faces(&self, arena: &Arena, center: Vec2, radius: f32) -> bool {
        let offset = center - self.launch.origin;
        // About the angle that half of the circle takes up.
        let leeway = radius / offset.length().max(radius);
        self.launch.aim.turn_to(Angle::toward(offset)).abs() <= self.half_arc + leeway
            && arena.sees(self.launch.origin, center)
    }

    pub(crate) fn cuts(&self, orb: &Orb, stage: &Stage) -> Option<OrbImpact> {
        let launch = self.launch;
        let is_foe = orb.player != launch.shooter && !launch.spares(orb, stage);
        let radius = stage.content.tuning.orb.radius;
        let can_cut = self.is_sharp && is_foe && orb.can_be_hit();
        let is_cut = can_cut && self.reaches(&stage.arena, orb.position, radius);
        is_cut.then(|| OrbImpact::straight(launch, launch.origin, orb, 1.0))
    }
}
