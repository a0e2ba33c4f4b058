//! What a rule declares about itself, as plain data.

use std::ops::RangeInclusive;

use bankshot_content::Mode;

#[derive(Clone, Copy, Debug)]
pub struct RuleSpec {
    /// The ids of its files in `objects/`. Each match begins with one object on each of their markers.
    /// If a kind has a marker for each team, each team spawns at its own end.
    pub objects: &'static [&'static str],
    /// The keys that a mode file may have under `[parameters]`.
    pub parameters: &'static [RuleParameter],
    /// A mode file must say `teams = true`.
    pub needs_teams: bool,
    /// Whether the dead come back.
    pub respawns: bool,
    /// Everyone is on one side. So one player is enough, and another try needs no lobby.
    pub is_cooperative: bool,
}

impl RuleSpec {
    pub const DEFAULT: Self = Self {
        objects: &[],
        parameters: &[],
        needs_teams: false,
        respawns: true,
        is_cooperative: false,
    };
}

/// A number of the rule's own, which a mode file may set. Loading checks its range.
#[derive(Debug)]
pub struct RuleParameter {
    pub key: &'static str,
    /// What the schema says of it.
    pub about: &'static str,
    pub range: RangeInclusive<f32>,
    pub default: f32,
}

impl RuleParameter {
    pub fn value(&self, mode: &Mode) -> f32 {
        let given = mode.parameters.iter().find(|parameter| parameter.key == self.key);
        given.map_or(self.default, |parameter| parameter.value)
    }
}
