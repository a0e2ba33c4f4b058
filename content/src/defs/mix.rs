use crate::{
    ContentKind,
    fields::{Definition, TableReader},
};

/// How a match is heard.
#[derive(Clone, Debug)]
pub struct AudioMix {
    pub listener: SpatialMix,
    pub whine: RicochetWarning,
    pub action: ActionMix,
    /// The share of the music's `tension` that comes from holding a portal, and not from nearing it.
    pub hold_share: f32,
}

/// Where a sound in the arena seems to come from.
#[derive(Clone, Copy, Debug)]
pub struct SpatialMix {
    pub widest_pan: f32,
    /// How far to the side a sound is when it is panned widest.
    pub widest_pan_at: f32,
    /// How far away a sound is when it has lost half of what it can lose.
    pub half_gain_at: f32,
    pub farthest_gain: f32,
}

/// The warning of a ricochet that is coming at you.
#[derive(Clone, Copy, Debug)]
pub struct RicochetWarning {
    /// It starts this long before the shot would arrive.
    pub seconds: f32,
    /// A shot that will miss your center by more than this is no threat.
    pub miss: f32,
}

/// What stirs the music's `action`, and how long for.
#[derive(Clone, Copy, Debug)]
pub struct ActionMix {
    pub shot: f32,
    pub hit: f32,
    pub kill: f32,
    pub fades_seconds: f32,
}

impl Definition for AudioMix {
    const KIND: ContentKind = ContentKind::Mix;

    fn read(fields: &mut TableReader<'_>) -> Self {
        Self {
            listener: fields.section("listener", |listener| SpatialMix {
                widest_pan: listener.number("widest_pan", 0.0..=1.0),
                widest_pan_at: listener.number("widest_pan_at", 0.5..=500.0),
                half_gain_at: listener.number("half_gain_at", 0.5..=500.0),
                farthest_gain: listener.number("farthest_gain", 0.0..=1.0),
            }),
            whine: fields.section("whine", |whine| RicochetWarning {
                seconds: whine.number("seconds", 0.05..=5.0),
                miss: whine.number("miss", 0.0..=20.0),
            }),
            action: fields.section("action", |action| ActionMix {
                shot: action.number("shot", 0.0..=10.0),
                hit: action.number("hit", 0.0..=10.0),
                kill: action.number("kill", 0.0..=10.0),
                fades_seconds: action.number("fades", 0.1..=120.0),
            }),
            hold_share: fields.section("portals", |portals| portals.number("hold", 0.0..=1.0)),
        }
    }
}
