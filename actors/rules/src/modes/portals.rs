//! Each team scores by holding the other's portal.

use crate::{
    BotContext, BotGoal, ModeContext, ModeObject, ObjectProgress, Orb, Rule, RuleSpec, Scoreboard,
    Stage, Zone,
};

/// Defenders keep to their portal, a little in front of it and up to this many meters around it.
/// They are too slow to catch an attacker who has got past.
const GUARD_LINE: f32 = 0.03;
const GUARD_MARGIN: f32 = 1.1;
/// A bot that is less far along than this turns to whoever is nearest its portal.
const ALARM_LINE: f32 = 0.4;

pub(super) struct PortalsRule;

impl Rule for PortalsRule {
    fn spec(&self) -> RuleSpec {
        RuleSpec { objects: &["portals"], needs_teams: true, ..RuleSpec::DEFAULT }
    }

    fn on_tick(&self, context: &mut ModeContext<'_>) {
        for orb in context.orbs {
            let Some(score) = context.scoreboard.score_mut(orb.player) else { continue };
            let is_raided = |portal: &&ModeObject| {
                portal.team != orb.team && orb.can_be_hit() && portal.zone().contains(orb.position)
            };
            let Some(&portal) = context.objects.iter().find(is_raided) else {
                score.held_ticks = 0;
                continue;
            };
            // A defender in the portal halts the count, once its protection is over.
            let defends = |other: &Orb| {
                other.team != orb.team
                    && other.can_be_hit()
                    && portal.zone().contains(other.position)
            };
            if !context.orbs.iter().any(defends) && score.hold(capture_ticks(context.stage)) {
                context.capture(portal, orb);
                context.respawn(orb.player);
            }
        }
    }

    fn show(
        &self,
        objects: &mut [ModeObject],
        orbs: &[Orb],
        scoreboard: &Scoreboard,
        stage: &Stage,
    ) {
        for portal in objects {
            let raiders = orbs.iter().filter(|orb| orb.team != portal.team);
            let ticks = raiders.map(|orb| scoreboard.held_ticks(orb.player)).max().unwrap_or(0);
            portal.progress = ObjectProgress { ticks, goal: capture_ticks(stage) };
        }
    }

    fn bot_goal(&self, bot: &BotContext<'_>) -> Option<BotGoal> {
        let (axis, team) = bot.frame.stage.team_axis().zip(bot.me.team)?;
        // Half of a team defends. The odd one out does too, unless the team is behind.
        let size = bot.team_size();
        let points = bot.frame.scoreboard.team_points;
        let is_behind = points[team.index()] < points[team.other().index()];
        let defenders = if is_behind || size == 1 { size / 2 } else { size.div_ceil(2) };
        Some(BotGoal::Patrol(if bot.is_among_first(defenders) {
            let radius = axis.home(team).radius + GUARD_MARGIN;
            Zone { center: axis.point_at(team, GUARD_LINE), radius }
        } else {
            bot.lane(team).unwrap_or(axis.home(team.other()))
        }))
    }

    fn bot_priority(&self, bot: &BotContext<'_>, opponent: &Orb) -> f32 {
        match bot.frame.stage.team_axis().zip(bot.me.team) {
            Some((axis, team)) if axis.advance(team, bot.me.position) < ALARM_LINE => {
                let portal = axis.home(team);
                (5.0 * portal.radius - portal.center.distance(opponent.position)).max(0.0)
            }
            _ => 0.0,
        }
    }
}

fn capture_ticks(stage: &Stage) -> u32 {
    stage.speed().stretch(stage.mode().capture_ticks)
}
