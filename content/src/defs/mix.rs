use crate::{ContentKind, toml_tables};

toml_tables! {
    /// How a match is heard.
    #[derive(Clone, Debug)]
    pub struct AudioMix in ContentKind::Mix {
        /// Where a sound in the arena seems to come from.
        pub listener: SpatialMix = section("listener", SpatialMix::read),
        /// The warning of a ricochet that is coming at you.
        pub whine: RicochetWarning = section("whine", RicochetWarning::read),
        /// What stirs the music's `action`, and how long for.
        pub action: ActionMix = section("action", ActionMix::read),
        /// What holding a portal does to the music.
        pub hold_share: f32 = section("portals", |portals| {
            portals.about("The share of `tension` from holding a portal, and not from nearing it.");
            portals.number("hold", 0.0..=1.0)
        }),
    }

    /// Where a sound in the arena seems to come from.
    #[derive(Clone, Copy, Debug)]
    pub struct SpatialMix {
        /// How far toward one ear a sound can be.
        pub widest_pan: f32 = number("widest_pan", 0.0..=1.0),
        /// How far to the side a sound is when it is panned widest.
        pub widest_pan_at: f32 = number("widest_pan_at", 0.5..=500.0),
        /// How far away a sound is when it has lost half of what it can lose.
        pub half_gain_at: f32 = number("half_gain_at", 0.5..=500.0),
        /// The share of its volume that the farthest sound keeps.
        pub farthest_gain: f32 = number("farthest_gain", 0.0..=1.0),
    }

    /// The warning of a ricochet that is coming at you.
    #[derive(Clone, Copy, Debug)]
    pub struct RicochetWarning {
        /// It starts this long before the shot would arrive.
        pub seconds: f32 = number("seconds", 0.05..=5.0),
        /// A shot that will miss your center by more than this is no threat.
        pub miss: f32 = number("miss", 0.0..=20.0),
    }

    /// What stirs the music's `action`, and how long for.
    #[derive(Clone, Copy, Debug)]
    pub struct ActionMix {
        /// What a shot near you adds.
        pub shot: f32 = number("shot", 0.0..=10.0),
        /// What a hit near you adds.
        pub hit: f32 = number("hit", 0.0..=10.0),
        /// What a kill near you adds.
        pub kill: f32 = number("kill", 0.0..=10.0),
        /// The seconds in which it falls to a third.
        pub fades_seconds: f32 = number("fades", 0.1..=120.0),
    }
}
