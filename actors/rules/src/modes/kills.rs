use super::Rule;

/// Only kills score: Duel, Deathmatch and Team Deathmatch.
#[derive(Debug)]
pub(super) struct Kills;

impl Rule for Kills {}
