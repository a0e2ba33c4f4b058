use crate::{ContentKind, FieldValue, GraphSource, toml_tables};

/// How many `[states]` a mix file may have.
pub const MAX_MIX_STATES: usize = 16;
/// A `lowpass` at this frequency changes nothing.
pub const OPEN_LOWPASS_HZ: f32 = 20_000.0;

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
        /// Changes to the whole mix that come and go with the game, each under a name of your choice.
        pub states: Vec<MixState> = optional("states", read_states).unwrap_or_default(),
    }

    /// A change to the whole mix, and when it is heard.
    #[derive(Clone, Debug)]
    pub struct MixState {
        /// A formula for how much of it is heard, from 0 to 1.
        pub level: Option<GraphSource> = required("level", GraphSource::read),
        pub effect: MixEffect = flattened(MixEffect::read),
    }

    /// What a state does to the effects and the music, at its full level.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct MixEffect {
        /// The seconds that it takes to come.
        pub attack_seconds: f32 = number_or("attack", 0.02..=10.0, 0.2),
        /// The seconds that it takes to go.
        pub release_seconds: f32 = number_or("release", 0.02..=10.0, 0.5),
        /// Decibels added to the effects.
        pub effects_db: f32 = number_or("effects", -60.0..=6.0, 0.0),
        /// Decibels added to the music.
        pub music_db: f32 = number_or("music", -60.0..=6.0, 0.0),
        /// Muffles what is above this many hertz.
        pub lowpass_hz: f32 = number_or("lowpass", 100.0..=OPEN_LOWPASS_HZ, OPEN_LOWPASS_HZ),
        /// Semitones, as a tape's speed would give them. The music keeps its tempo.
        pub pitch_semitones: f32 = number_or("pitch", -24.0..=12.0, 0.0),
        /// A share of every sound that goes to the reverb, on top of its own.
        pub reverb: f32 = number_or("reverb", 0.0..=1.0, 0.0),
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

fn read_states(value: FieldValue<'_>) -> Option<Vec<MixState>> {
    let read = |_: &str, state: FieldValue<'_>| state.table(|it| Some(MixState::read(it)));
    let states = value.table(|table| Some(table.each(read)))?;
    if states.len() > MAX_MIX_STATES {
        return value.reject(format!("there are more than {MAX_MIX_STATES} states"), "remove some");
    }
    Some(states)
}
