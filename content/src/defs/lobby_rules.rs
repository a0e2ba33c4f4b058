use std::ops::RangeInclusive;

use crate::{BotSkill, Id, Map, toml_tables};

/// The slowest and the fastest game, in percent.
pub const SPEED_PERCENT: RangeInclusive<u8> = 25..=200;

toml_tables! {
    /// House rules: the lobby's other settings, which choosing the mode sets too.
    #[derive(Clone, Copy, Debug)]
    pub struct LobbyRules {
        /// The map. Unlike a mode's own `map`, it is still offered for other modes.
        pub map: Option<Id<Map>> = optional_id("map"),
        /// Whether each match has a generated arena, in place of any `map`.
        pub random_map: bool = flag_or("random_map", false),
        /// The skill of the bots.
        pub skill: Option<Id<BotSkill>> = optional_id("skill"),
        /// The game's speed, in percent.
        pub speed_percent: u8 = whole_or("speed", SPEED_PERCENT, 100),
        /// Whether shots can be deflected.
        pub deflect: bool = flag_or("deflect", true),
        /// Whether a round that is level when its time is up goes on.
        pub sudden_death: bool = flag_or("sudden_death", false),
        /// Whether each player chooses a kit.
        pub kits: bool = flag_or("kits", false),
        /// Whether orbs block each other.
        pub orb_blocking: bool = flag_or("blocking", true),
        /// Whether shots hurt teammates.
        pub friendly_fire: bool = flag_or("friendly_fire", false),
    }
}

impl Default for LobbyRules {
    fn default() -> Self {
        Self {
            map: None,
            random_map: false,
            skill: None,
            speed_percent: 100,
            deflect: true,
            sudden_death: false,
            kits: false,
            orb_blocking: true,
            friendly_fire: false,
        }
    }
}
