//! What sends a shot back: a blade that parries, or an orb that deflects.

use bankshot_content::ShotBehaviors;
use glam::Vec2;

use crate::{Angle, BladeSweep, FlightLeg, Launch, Orb, POSITION_STEP, Shot, Stage, Tick, snap};

/// From one shot to the next, where a card sends each back as several.
const FAN_DEGREES: f32 = 13.0;
/// A deflect only stops the shots past this many, so two fans cannot multiply them without end.
const MAX_DEFLECTED_SHOTS: u8 = 15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parrier {
    Blade(BladeSweep),
    /// `reach` is from the orb's center.
    Deflect {
        launch: Launch,
        reach: f32,
        fan: u8,
    },
}

impl Parrier {
    /// Those of `tick`, in which these `blades` are out.
    pub fn all(orbs: &[Orb], blades: &[BladeSweep], stage: &Stage, tick: Tick) -> Vec<Self> {
        let deflects = orbs.iter().filter(|orb| orb.deflect.is_open()).map(|orb| {
            let stats = orb.deflect_stats(&stage.content);
            let number = orb.launches.wrapping_sub(1);
            Self::Deflect {
                launch: Launch { number, ..orb.next_launch(stage, tick) },
                reach: stage.content.tuning.orb.radius + stats.reach,
                fan: stats.fan,
            }
        });
        let blades = blades.iter().filter(|blade| blade.parries).copied().map(Self::Blade);
        blades.chain(deflects).collect()
    }

    /// Its credit, from where its orb is now.
    pub fn launch(&self) -> &Launch {
        match self {
            Self::Blade(BladeSweep { launch, .. }) | Self::Deflect { launch, .. } => launch,
        }
    }

    pub(crate) fn reach(&self) -> f32 {
        match *self {
            Self::Blade(BladeSweep { reach, .. }) | Self::Deflect { reach, .. } => reach,
        }
    }

    /// Whether it meets a shot of `weapon` that has come within its reach `at` some point.
    pub(crate) fn meets(
        &self,
        shot: &ShotBehaviors,
        (at, direction, radius): (Vec2, Vec2, f32),
        stage: &Stage,
    ) -> bool {
        match self {
            Self::Blade(blade) => {
                direction.dot(blade.launch.origin - at) > 0.0
                    && blade.faces(&stage.arena, at, radius)
            }
            Self::Deflect { launch, .. } => {
                !shot.ignores_deflect && stage.arena.sees(launch.origin, at)
            }
        }
    }

    /// The launches that send `shot` back from the end of `leg`, numbered on from the `earlier` ones.
    /// There are none once it has run out of numbers.
    pub fn send_back(
        &self,
        shot: &Shot,
        leg: &FlightLeg,
        earlier: u8,
        stage: &Stage,
    ) -> Vec<Launch> {
        let own = self.launch();
        let Launch { weapon, charge, rally, .. } = shot.launch;
        let launch = Launch { tick: own.tick + 1, weapon, charge, ..*own };
        match *self {
            Self::Blade(_) => {
                let at = snap(leg.to, POSITION_STEP);
                let is_open =
                    stage.arena.shot_overlap(at, launch.stats(&stage.content).radius).is_none();
                let origin = if is_open { at } else { own.origin };
                let aim = Angle::toward(-leg.direction);
                Vec::from_iter(earlier.checked_add(1).map(|parry| Launch {
                    origin,
                    aim,
                    parry,
                    ..launch
                }))
            }
            Self::Deflect { fan, .. } => launch.deflected(fan, earlier, rally.saturating_add(1)),
        }
    }
}

impl Launch {
    /// A `fan` of shots that a deflect sends along this aim, numbered on from the `earlier` ones.
    pub fn deflected(self, fan: u8, earlier: u8, rally: u8) -> Vec<Self> {
        let count = fan.min(MAX_DEFLECTED_SHOTS.saturating_sub(earlier));
        let sent = |index: u8| {
            // The first goes right along the aim, and the others to either side in turn.
            let side = if index.is_multiple_of(2) { -1.0 } else { 1.0 };
            let degrees = side * f32::from(index.div_ceil(2)) * FAN_DEGREES;
            Self {
                aim: self.aim.turned(degrees.to_radians()),
                parry: earlier + 1 + index,
                rally,
                ..self
            }
        };
        (0..count).map(sent).collect()
    }
}
