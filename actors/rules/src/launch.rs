//! The record of one shot, swing or throw.

use std::borrow::Cow;

use bankshot_content::{Content, Id, ShotCards, Stat, Weapon, WeaponKind, WeaponStats};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{
    Angle, Flight, LaunchModifiers, PlayerId, Steering, Team, ThrowDistance, Tick, TimeScale,
};

/// However long a rally, it multiplies a shot's speed by no more than this.
const MAX_RALLY_FACTOR: f32 = 2.5;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct ShotId {
    pub shooter: PlayerId,
    pub number: u16,
    pub pellet: u8,
}

/// All that fixes the flight and the credit of one pull of the trigger. It is the only thing that
/// the network says about a shot or a bomb until it meets something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Launch {
    /// The tick in which it flies its first step.
    pub tick: Tick,
    pub shooter: PlayerId,
    /// How many launches the shooter made before this one.
    pub number: u16,
    pub team: Option<Team>,
    pub origin: Vec2,
    pub aim: Angle,
    pub weapon: Id<Weapon>,
    /// How far a bow was drawn, in 255ths.
    pub charge: u8,
    /// How far a bomb is thrown.
    pub reach: ThrowDistance,
    pub modifiers: LaunchModifiers,
    /// For a shot that was sent back: which one of its swing or deflect it is, from 1. It has their
    /// number, and this as its pellet. Otherwise 0.
    pub parry: u8,
    /// How many deflects in a row have led to it.
    pub rally: u8,
    /// For a shot that homes: what the host has decided so far. Each pellet has its own.
    pub steering: Steering,
    /// The game's speed.
    pub time_scale: TimeScale,
}

impl Launch {
    pub fn id(&self, pellet: u8) -> ShotId {
        ShotId { shooter: self.shooter, number: self.number, pellet }
    }

    pub fn cards(&self) -> ShotCards {
        ShotCards { cards: self.modifiers.cards, is_deflected: self.rally > 0 }
    }

    /// Those of its weapon, as its cards make them.
    pub fn stats<'a>(&self, content: &'a Content) -> Cow<'a, WeaponStats> {
        content.weapon_with(self.weapon, self.cards())
    }

    /// The flight right along the aim.
    pub fn flight(&self, content: &Content) -> Flight {
        let rally = 1.0 + content.tuning.deflect.speed_gain * f32::from(self.rally);
        let (weapon, direction) = (self.stats(content), self.aim.direction());
        let mut flight = Flight::new(&weapon, self.origin, direction, self.extra_bounces(content))
            .with_speed_factor(self.strength(content) * rally.min(MAX_RALLY_FACTOR))
            .departing(self.tick, self.time_scale);
        flight.steer(self.steering);
        if self.parry > 0 { flight.parried() } else { flight }
    }

    /// The age of its shots at `time`, in ticks.
    pub fn age_at(&self, time: f64) -> f32 {
        (time + 1.0 - self.tick as f64).max(0.0) as f32 * self.time_scale.factor()
    }

    /// Beyond those of its weapon.
    pub fn extra_bounces(&self, content: &Content) -> u8 {
        self.modifiers.apply(Stat::Bounces, 0.0, content) as u8
    }

    /// The share of its weapon's speed, damage and knockback that its charge gives it.
    pub fn strength(&self, content: &Content) -> f32 {
        let weapon = &content.weapons[self.weapon];
        let WeaponKind::Charged(charged) = &weapon.kind else { return 1.0 };
        let least = (charged.least_speed / weapon.speed).min(1.0);
        least + (1.0 - least) * f32::from(self.charge) / f32::from(u8::MAX)
    }

    /// The damage of a hit with this share of the weapon's own.
    pub fn damage(&self, strength: f32, content: &Content) -> u16 {
        let full =
            self.modifiers.apply(Stat::Damage, content.weapons[self.weapon].damage.into(), content);
        (full * strength).round() as u16
    }

    /// The speed that such a hit adds to its victim.
    pub fn knockback(&self, strength: f32, content: &Content) -> f32 {
        self.modifiers.apply(Stat::Knockback, content.weapons[self.weapon].knockback, content)
            * strength
    }
}
