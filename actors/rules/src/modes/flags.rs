//! Capture the Flag: carry theirs to yours, while yours is home.

use std::ops::RangeInclusive;

use bankshot_content::ObjectAction;

use crate::{
    BotContext, BotGoal, ModeContext, ModeObject, Orb, Rule, RuleParameter, RuleSpec, Zone,
};

const RETURN_TIME: RuleParameter = RuleParameter {
    key: "return_time",
    about: "The seconds after which a dropped flag goes home by itself.",
    range: 1.0..=600.0,
    default: 15.0,
};
/// How many meters around its flag, or around a carrier, a guard keeps to.
const GUARD_RADIUS: f32 = 3.5;
/// How many meters nearer whoever has its flag seems to a bot.
const CARRIER_PRIORITY: f32 = 12.0;
/// A smaller team cannot spare anyone to stay at home. A larger one has enough who are respawning there.
const TEAM_WITH_GUARD: RangeInclusive<usize> = 3..=4;

pub(super) struct FlagsRule;

impl Rule for FlagsRule {
    fn spec(&self) -> RuleSpec {
        RuleSpec {
            objects: &["flags"],
            parameters: &[RETURN_TIME],
            needs_teams: true,
            ..RuleSpec::DEFAULT
        }
    }

    fn on_tick(&self, context: &mut ModeContext<'_>) {
        // Both are judged as they stood, so that neither team's flag has the first word.
        let before = context.objects.clone();
        for (index, flag) in before.iter().enumerate() {
            match flag.carrier.and_then(|player| context.orb(player)) {
                Some(carrier) => {
                    let is_base = |own: &&ModeObject| {
                        own.team == carrier.team
                            && own.is_home
                            && own.is_touched_by(carrier, context.stage)
                    };
                    if let Some(&base) = before.iter().find(is_base) {
                        context.objects[index].return_home(context.stage);
                        context.capture(base, carrier);
                    }
                }
                None => judge_uncarried(context, index),
            }
        }
    }

    fn bot_goal(&self, bot: &BotContext<'_>) -> Option<BotGoal> {
        let (axis, team) = bot.frame.stage.team_axis().zip(bot.me.team)?;
        let flag_of = |team| bot.frame.objects.iter().find(|flag| flag.team == Some(team));
        let (ours, theirs) = flag_of(team).zip(flag_of(team.other()))?;
        let guard = |center| BotGoal::Patrol(Zone { center, radius: GUARD_RADIUS });
        let home = axis.home(team).center;
        let is_nearest = |flag: &ModeObject| bot.rank_by_distance(flag.position) == 0;
        let team_size = bot.team_size();
        let guards = TEAM_WITH_GUARD.contains(&team_size) && bot.is_among_first(1);

        Some(if theirs.carrier == Some(bot.me.player) {
            let can_free_ours =
                !ours.is_home && (team_size == 1 || (ours.carrier.is_none() && is_nearest(ours)));
            match (ours.is_home, can_free_ours) {
                (true, _) => BotGoal::Reach(home),
                (false, true) => BotGoal::Reach(ours.position),
                (false, false) => guard(home),
            }
        } else if !ours.is_home && (guards || theirs.carrier.is_some() || is_nearest(ours)) {
            BotGoal::Reach(ours.position)
        } else if guards && (theirs.is_home || !is_nearest(theirs)) {
            guard(home)
        } else if theirs.carrier.is_some() {
            guard(theirs.position)
        } else {
            match bot.lane(team) {
                Some(lane) if theirs.is_home => BotGoal::Patrol(lane),
                _ => BotGoal::Reach(theirs.position),
            }
        })
    }

    fn bot_priority(&self, bot: &BotContext<'_>, opponent: &Orb) -> f32 {
        let is_carrier = bot.frame.objects.iter().any(|flag| flag.carrier == Some(opponent.player));
        if is_carrier { CARRIER_PRIORITY } else { 0.0 }
    }
}

/// The nearest orb that touches a flag takes it, or sends it home.
fn judge_uncarried(context: &mut ModeContext<'_>, index: usize) {
    let stage = context.stage;
    let before = context.objects[index];
    let nearest =
        context.nearest_toucher(&before, |orb| orb.team != before.team || !before.is_home);

    let flag = &mut context.objects[index];
    let action = match nearest {
        Some(orb) if orb.team != flag.team => {
            flag.give_to(orb.player);
            ObjectAction::Taken
        }
        None if flag.is_home
            || !flag.progress.count_to(stage.ticks(RETURN_TIME.value(stage.mode()))) =>
        {
            return;
        }
        _ => {
            flag.return_home(stage);
            ObjectAction::Returned
        }
    };
    context.announce(action, before, nearest.map(|orb| orb.player));
}
