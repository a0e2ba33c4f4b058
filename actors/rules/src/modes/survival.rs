//! One life each, and the last side in the arena wins.

use crate::{Room, Rule, RuleSpec, Stage, World};

pub(super) struct SurvivalRule;

impl Rule for SurvivalRule {
    fn spec(&self) -> RuleSpec {
        RuleSpec { respawns: false, ..RuleSpec::DEFAULT }
    }

    fn is_over(&self, world: &World, _: &Room, _: &Stage) -> bool {
        let mut survivors =
            world.scoreboard.scores.iter().filter(|score| score.outlasted.is_none());
        let Some(first) = survivors.next() else { return true };
        // Someone who practices alone is not the last one alive.
        world.referee.entrants > 1 && survivors.all(|score| score.side() == first.side())
    }
}
