//! What a sweep finds.

use glam::Vec2;

use crate::{FlightLeg, Launch, Orb, PlayerId, ShotId};

/// A shot, a blade or a blast that has touched an orb.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrbImpact {
    pub launch: Launch,
    pub pellet: u8,
    pub victim: PlayerId,
    /// The last piece of its way, up to the touch.
    pub leg: FlightLeg,
    /// The share of the weapon's damage and knockback that it has.
    pub strength: f32,
}

impl OrbImpact {
    /// That of a blade, which does not fly.
    pub(crate) fn straight(launch: Launch, from: Vec2, orb: &Orb, strength: f32) -> Self {
        let leg = FlightLeg::between(from, orb.position);
        Self { launch, pellet: 0, victim: orb.player, leg, strength }
    }
}

/// A shot that a blade or a deflect has ended, and the launch that sends it back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parry {
    pub shot: ShotId,
    pub launch: Launch,
}
