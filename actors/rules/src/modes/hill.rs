//! Points for each second alone on the hill.

use bankshot_content::{Mode, ObjectAction};

use crate::{
    BotContext, BotGoal, ModeContext, ModeObject, ObjectControl, ObjectProgress, Orb, Rule,
    RuleSpec, Scoreboard, Stage,
};

const SECONDS_PER_POINT: f32 = 1.0;
/// How many meters nearer an opponent on the hill seems to a bot.
const PRIORITY: f32 = 2.5;

pub(super) struct HillRule;

impl Rule for HillRule {
    fn spec(&self) -> RuleSpec {
        RuleSpec { objects: &["hill"], ..RuleSpec::DEFAULT }
    }

    fn most_points(&self, mode: &Mode, seconds: u32, from_kills: u64) -> Option<u64> {
        let awards = (seconds as f32 / SECONDS_PER_POINT) as u64;
        Some(from_kills + awards * mode.points.hill as u64)
    }

    fn on_tick(&self, context: &mut ModeContext<'_>) {
        let Some(&hill) = context.objects.first() else { return };
        let ObjectControl::Held(player) = hill.control_by(context.orbs) else { return };
        let Some(score) = context.scoreboard.score_mut(player) else { return };
        if score.hold(context.stage.ticks(SECONDS_PER_POINT)) {
            let team = score.team;
            context.scoreboard.award(player, team, context.stage.mode().points.hill);
            context.announce(ObjectAction::Scored, hill, Some(player));
        }
    }

    fn show(
        &self,
        objects: &mut [ModeObject],
        orbs: &[Orb],
        scoreboard: &Scoreboard,
        stage: &Stage,
    ) {
        let Some(hill) = objects.first_mut() else { return };
        hill.control = hill.control_by(orbs);
        let ticks = match hill.control {
            ObjectControl::Held(player) => scoreboard.held_ticks(player),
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
