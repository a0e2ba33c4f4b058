//! What a shot does besides flying straight and bouncing. Any of these can be combined.

use crate::{Id, Sound, toml_tables};

/// Of all its pellets together, once every one has split as often as it can.
pub const MAX_SHOTS_PER_LAUNCH: u32 = 64;

toml_tables! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct ShotBehaviors {
        /// At a bounce, it becomes several shots.
        pub split: Option<ShotSplit> = optional_section("split", ShotSplit::read),
        /// It flies on through the orbs that it hits.
        pub pierces: bool = flag_or("pierces", false),
        /// The degrees that it turns to the left in a second.
        pub curve_degrees: f32 = number_or("curve", -720.0..=720.0, 0.0),
        /// It turns toward the nearest enemy ahead that it can see.
        pub homing: Option<Homing> = optional_section("homing", Homing::read),
        /// It blows up where it hits an orb or ends.
        pub burst: Option<ShotBurst> = optional_section("burst", ShotBurst::read),
        /// It sticks to the wall on which it would have ended, and hits the first enemy to come near.
        pub mine: Option<MineBehavior> = optional_section("mine", MineBehavior::read),
        /// The meters that each bounce adds to the radius with which it hits.
        pub growth: f32 = number_or("grows", 0.0..=1.0, 0.0),
        /// The share of its speed that each bounce adds.
        pub speed_gain: f32 = number_or("speeds_up", 0.0..=1.0, 0.0),
        /// The share of its speed that it gains in a second of flight, or below zero loses.
        pub thrust: f32 = number_or("thrust", -5.0..=5.0, 0.0),
        /// It passes through everyone until it has bounced.
        pub banks_only: bool = flag_or("banks_only", false),
        /// It never hurts whoever fired it.
        pub spares_shooter: bool = flag_or("spares_shooter", false),
        /// No deflect meets it. A blade still does.
        pub ignores_deflect: bool = flag_or("ignores_deflect", false),
    }

    /// At a bounce, it becomes several shots.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct ShotSplit {
        /// How many shots it becomes.
        pub into: u8 = whole("into", 2..=8),
        /// The degrees from the first of them to the last.
        pub spread_degrees: f32 = number_or("spread", 1.0..=180.0, 30.0),
        /// At how many bounces, from the first. A file that does not say means every one.
        pub times: u8 = whole_or("times", 1..=u8::MAX, u8::MAX),
    }

    /// It turns toward the nearest enemy ahead that it can see.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Homing {
        /// The most degrees that it turns in a second.
        pub turn_degrees: f32 = number("turn", 1.0..=720.0),
        /// How far it sees, in meters.
        pub range: f32 = number_or("range", 1.0..=100.0, 10.0),
        /// It flies straight until it has made this many bounces.
        pub after_bounces: u8 = whole_or("after_bounces", 0..=200, 0),
    }

    /// It blows up where it hits an orb or ends, unless a wall swallows it.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct ShotBurst {
        /// The blast's, in meters.
        pub radius: f32 = number("radius", 0.5..=20.0),
        /// Plays as it blows up.
        pub sound: Option<Id<Sound>> = optional_id("sound"),
    }

    /// It sticks to the wall on which it would have ended, and hits the first enemy to come near.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct MineBehavior {
        /// How long it stays on the wall.
        pub wait_ticks: u32 = ticks("waits", 0.1..=60.0),
        /// From sticking until it can go off.
        pub arming_ticks: u32 = ticks_or("arms", 0.0..=10.0, 0.4),
        /// From its center to the edge of an orb that sets it off.
        pub trigger_radius: f32 = number("trigger", 0.2..=10.0),
        /// Plays as it sticks.
        pub sound: Option<Id<Sound>> = optional_id("sound"),
    }
}

impl ShotBehaviors {
    /// How many shots one becomes in the end.
    pub fn branches(&self) -> u32 {
        self.split.map_or(1, |split| u32::from(split.into).saturating_pow(split.times.into()))
    }

    /// Whether its flight bends between walls.
    pub fn turns(&self) -> bool {
        self.curve_degrees != 0.0 || self.homing.is_some()
    }

    /// With a card's on top. Two of a kind make a stronger one.
    pub(crate) fn combined(self, more: Self) -> Self {
        Self {
            split: either(self.split, more.split, |a, b| ShotSplit {
                into: a.into.max(b.into),
                spread_degrees: a.spread_degrees.max(b.spread_degrees),
                times: a.times.saturating_add(b.times),
            }),
            pierces: self.pierces || more.pierces,
            curve_degrees: (self.curve_degrees + more.curve_degrees).clamp(-720.0, 720.0),
            homing: either(self.homing, more.homing, |a, b| Homing {
                turn_degrees: (a.turn_degrees + b.turn_degrees).min(720.0),
                range: a.range.max(b.range),
                after_bounces: a.after_bounces.min(b.after_bounces),
            }),
            burst: either(self.burst, more.burst, |a, b| ShotBurst {
                radius: summed_radius(a.radius, b.radius).min(20.0),
                sound: a.sound.or(b.sound),
            }),
            mine: either(self.mine, more.mine, |a, b| MineBehavior {
                trigger_radius: summed_radius(a.trigger_radius, b.trigger_radius).min(10.0),
                ..a
            }),
            growth: (self.growth + more.growth).min(1.0),
            speed_gain: (self.speed_gain + more.speed_gain).min(1.0),
            thrust: (self.thrust + more.thrust).clamp(-5.0, 5.0),
            banks_only: self.banks_only || more.banks_only,
            spares_shooter: self.spares_shooter || more.spares_shooter,
            ignores_deflect: self.ignores_deflect || more.ignores_deflect,
        }
    }
}

fn either<T>(one: Option<T>, other: Option<T>, both: impl FnOnce(T, T) -> T) -> Option<T> {
    match (one, other) {
        (Some(one), Some(other)) => Some(both(one, other)),
        (one, other) => one.or(other),
    }
}

/// The radius of a circle as large as two together. Unlike `hypot`, it is the same on every platform.
fn summed_radius(one: f32, other: f32) -> f32 {
    (one * one + other * other).sqrt()
}
