//! Points for each second alone on the hill.

use bankshot_content::ObjectAction;

use crate::{
    Board, BotContext, BotGoal, ModeContext, ModeObject, ObjectControl, ObjectProgress, Orb, Rule,
    RuleSpec, Stage,
};

const SECONDS_PER_POINT: f32 = 1.0;
/// How many meters nearer an opponent on the hill seems to a bot.
const PRIORITY: f32 = 2.5;

pub(super) struct HillRule;

impl Rule for HillRule {
    fn spec(&self) -> RuleSpec {
        RuleSpec { objects: &["hill"], ..RuleSpec::DEFAULT }
    }

    fn on_tick(&self, context: &mut ModeContext<'_>) {
        let Some(&hill) = context.objects.first() else { return };
        let ObjectControl::Held(player) = hill.control_by(context.orbs) else { return };
        let Some(score) = context.board.score_mut(player) else { return };
        if score.hold(context.stage.ticks(SECONDS_PER_POINT)) {
            let team = score.team;
            context.board.award(player, team, context.stage.mode().points.hill);
            context.announce(ObjectAction::Scored, hill, Some(player));
        }
    }

    fn show(&self, objects: &mut [ModeObject], orbs: &[Orb], board: &Board, stage: &Stage) {
        let Some(hill) = objects.first_mut() else { return };
        hill.control = hill.control_by(orbs);
        let ticks = match hill.control {
            ObjectControl::Held(player) => board.held_ticks(player),
            _ => 0,
        };
        hill.progress = ObjectProgress { ticks, goal: stage.ticks(SECONDS_PER_POINT) };
    }

    fn bot_goal(&self, bot: &BotContext<'_>) -> Option<BotGoal> {
        Some(BotGoal::Patrol(bot.frame.objects.first()?.zone()))
    }

    fn bot_priority(&self, bot: &BotContext<'_>, opponent: &Orb) -> f32 {
        let mut hills = bot.frame.objects.iter();
        if hills.any(|hill| hill.zone().contains(opponent.position)) { PRIORITY } else { 0.0 }
    }
}
