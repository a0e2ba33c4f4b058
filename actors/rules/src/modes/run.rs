//! Everyone together against the waves, with one life each, for as long as anyone lasts.

use bankshot_content::Mode;

use crate::{MatchOutcome, Room, Rule, RuleSpec, Stage, World};

pub(super) struct RunRule;

impl Rule for RunRule {
    fn spec(&self) -> RuleSpec {
        RuleSpec { respawns: false, is_cooperative: true, ..RuleSpec::DEFAULT }
    }

    fn problem(&self, mode: &Mode) -> Option<(&'static str, &'static str)> {
        let fix = "add `waves = { every = 9, budget = 3, growth = 1 }`";
        mode.waves.is_none().then_some(("this rule needs waves of drones", fix))
    }

    /// It ends with its last person, since nobody wants to sit and watch the bots play on.
    fn is_over(&self, world: &World, room: &Room, _: &Stage) -> bool {
        let has_people = room.seated().any(|member| member.bot.is_none());
        let mut counted = room.seated().filter(|member| member.bot.is_none() || !has_people);
        counted
            .all(|member| world.scoreboard.score(member.id).is_none_or(|it| it.outlasted.is_some()))
    }

    fn outcome(&self, world: &World) -> MatchOutcome {
        MatchOutcome::Run(world.scoreboard.run)
    }
}
