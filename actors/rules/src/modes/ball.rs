//! Two teams knock a ball into the other's goal.

use glam::Vec2;

use crate::{
    BotContext, BotGoal, ModeContext, ModeObject, ObjectControl, ObjectProgress, Orb, Rule,
    RuleParameter, RuleSpec, Team,
};
use bankshot_content::ObjectAction;

const KICKOFF: RuleParameter = RuleParameter {
    key: "kickoff",
    about: "The seconds for which the ball is held on its spot after a goal.",
    range: 0.0..=10.0,
    default: 1.5,
};
/// Nobody may be able to free it.
const DEAD_BALL: RuleParameter = RuleParameter {
    key: "dead_ball",
    about: "The seconds after which a ball that lies still goes back to its spot.",
    range: 1.0..=600.0,
    default: 8.0,
};
/// Below this many meters a second, it counts as lying still.
const STILL_SPEED: f32 = 1.0;
/// The second bot covers the way to its goal, this share of it back, and at most this many meters.
const COVER_SHARE: f32 = 0.45;
const COVER_DISTANCE: f32 = 7.0;

pub(super) struct BallRule;

impl Rule for BallRule {
    fn spec(&self) -> RuleSpec {
        RuleSpec {
            objects: &["ball", "goals"],
            parameters: &[KICKOFF, DEAD_BALL],
            needs_teams: true,
            ..RuleSpec::DEFAULT
        }
    }

    /// The countdown serves as the first kickoff's wait.
    fn on_start(&self, context: &mut ModeContext<'_>) {
        if let Some(ball) = context.objects.first_mut() {
            ball.is_home = false;
        }
    }

    fn on_tick(&self, context: &mut ModeContext<'_>) {
        let stage = context.stage;
        let Some((ball, goals)) = context.objects.split_first_mut() else { return };
        if ball.is_home {
            ball.is_home = !ball.progress.count_to(stage.ticks(KICKOFF.value(stage.mode())));
        } else if let Some(&goal) = goals.iter().find(|goal| goal.zone().contains(ball.position)) {
            let scorer = scorer(ball, goal.team, context.orbs);
            ball.return_home(stage);
            if let Some(scorer) = scorer {
                context.capture(goal, scorer);
            }
            for orb in context.orbs.iter().filter(|orb| orb.is_alive()) {
                context.respawn(orb.player);
            }
        } else if ball.velocity.length() > STILL_SPEED || ball.control == ObjectControl::Free {
            ball.progress = ObjectProgress::default();
        } else if ball.progress.count_to(stage.ticks(DEAD_BALL.value(stage.mode()))) {
            ball.return_home(stage);
            let ball = *ball;
            context.announce(ObjectAction::Returned, ball, None);
        }
    }

    fn bot_goal(&self, bot: &BotContext<'_>) -> Option<BotGoal> {
        let (axis, team) = bot.frame.stage.team_axis().zip(bot.me.team)?;
        let ball = *bot.frame.objects.first()?;
        let to_own_goal = axis.home(team).center - ball.position;
        // Whoever is between the ball and their own goal can play it soonest.
        let behind_ball = ball.position + to_own_goal.clamp_length_max(2.0);
        let post = match bot.rank_by_distance(behind_ball) {
            0 | 2 => None,
            1 => {
                let back = (to_own_goal * COVER_SHARE).clamp_length_max(COVER_DISTANCE);
                Some(open_spot(bot, ball.position + back + back.perp() * 0.3 * bot.whim))
            }
            // More defenders would keep out every goal, so the rest shove the other team about.
            _ => return None,
        };
        Some(BotGoal::Push { object: ball, toward: axis.home(team.other()).center, post })
    }
}

/// Whoever touched the ball last; or for an own goal, the attacker who is nearest to it.
fn scorer<'a>(ball: &ModeObject, conceding: Option<Team>, orbs: &'a [Orb]) -> Option<&'a Orb> {
    let attackers = || orbs.iter().filter(|orb| orb.team != conceding);
    let distance = |orb: &Orb| orb.position.distance(ball.position);
    attackers()
        .find(|orb| ball.control == ObjectControl::Held(orb.player))
        .or_else(|| attackers().min_by(|a, b| distance(a).total_cmp(&distance(b))))
}

fn open_spot(bot: &BotContext<'_>, near: Vec2) -> Vec2 {
    let stage = &bot.frame.stage;
    stage.arena.open_spots_near(near, stage.content.tuning.orb.radius).next().unwrap_or(near)
}
