//! The blast of a bomb, or of a shot that bursts.

use glam::Vec2;

use crate::{Arena, FlightLeg, Launch, Orb, OrbImpact, PlayerId, Shot, Stage};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blast {
    pub launch: Launch,
    pub center: Vec2,
    pub radius: f32,
    /// Of the shot that burst: its pellet, its bounces and its age.
    pellet: u8,
    pub bounces: u8,
    age: f32,
    /// That shot has hit this orb already.
    struck: Option<PlayerId>,
}

impl Shot {
    /// Its blast at the end of `leg`, if it is one that bursts.
    pub(crate) fn burst(&self, leg: &FlightLeg, struck: Option<PlayerId>) -> Option<Blast> {
        let radius = self.flight.behaviors().burst?.radius;
        let Self { launch, pellet, .. } = *self;
        let (center, bounces, age) = (leg.to, leg.bounces, leg.ended);
        (!leg.is_hidden).then_some(Blast { launch, center, radius, pellet, bounces, age, struck })
    }
}

impl Blast {
    pub(crate) fn thrown(launch: Launch, center: Vec2, radius: f32) -> Self {
        Self { launch, center, radius, pellet: 0, bounces: 0, age: 0.0, struck: None }
    }

    /// Its strength at the near edge of a circle, from 1 down to 0. A wall shelters from all of it.
    pub fn reaches(&self, arena: &Arena, center: Vec2, radius: f32) -> Option<f32> {
        let gap = (self.center.distance(center) - radius).max(0.0);
        (gap < self.radius && arena.sees(self.center, center)).then(|| 1.0 - gap / self.radius)
    }

    /// It spares teammates, but not whoever set it off.
    pub(crate) fn hits(&self, orb: &Orb, stage: &Stage) -> Option<OrbImpact> {
        let Self { launch, pellet, bounces, age, .. } = *self;
        let strength = self.reaches(&stage.arena, orb.position, stage.content.tuning.orb.radius)?;
        let is_spared =
            orb.player == launch.shooter && launch.stats(&stage.content).behaviors.spares_shooter;
        let is_hit = orb.can_be_hit()
            && !is_spared
            && !launch.spares(orb, stage)
            && self.struck != Some(orb.player);
        let line = FlightLeg::between(self.center, orb.position);
        let leg = FlightLeg { bounces, began: age, ended: age, ..line };
        is_hit.then_some(OrbImpact { launch, pellet, victim: orb.player, leg, strength })
    }
}
