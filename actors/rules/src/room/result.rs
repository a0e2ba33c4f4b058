//! How a match ended.

use bankshot_content::{Id, Weapon};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Room;
use crate::{Impact, MatchOutcome, Path, PlayerId, Run, Score, Side, Stage, Winner, World};

/// The last kill of a match, as the host saw it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FinalShot {
    pub killer: PlayerId,
    pub victim: PlayerId,
    pub victim_position: Vec2,
    pub weapon: Id<Weapon>,
    pub points: i32,
    /// From the killer's center to the touch.
    pub path: Path,
    /// The ticks of play before it, which tell where closing walls were.
    pub played: u32,
}

impl FinalShot {
    pub(crate) fn of(impact: &Impact, victim_position: Vec2, points: i32, stage: &Stage) -> Self {
        let Impact { launch, pellet, victim, leg, .. } = *impact;
        let (killer, weapon) = (launch.shooter, launch.weapon);
        let (mut points_before, flown) = if stage.content.weapons[weapon].kind.flies() {
            let flight = launch.shot(pellet, &stage.content).flight;
            let mut path = flight.path(&stage.arena, f32::MAX, leg.bounces);
            path.points.pop();
            (path.points, leg.flown)
        } else {
            (vec![launch.origin, leg.from], launch.origin.distance(leg.from))
        };
        points_before.dedup();
        let path = Path {
            points: [points_before, vec![leg.to]].concat(),
            bounces: leg.bounces,
            length: flown + leg.length,
            end: None,
        };
        Self {
            killer,
            victim,
            victim_position,
            weapon,
            points,
            path,
            played: stage.arena.ticks_closed(),
        }
    }
}

/// It spells out names and ids, so that it stays true when members and content change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchResult {
    pub mode: String,
    pub map: String,
    pub winner: Winner,
    /// The winning player's name, or the winning team's.
    pub winner_name: Option<String>,
    pub team_points: Option<[i32; 2]>,
    /// Best first.
    pub standings: Vec<Standing>,
    /// How long it was played.
    pub ticks: u32,
    /// How far a run got. It has no winner, and its score is everyone's points together.
    pub run: Option<Run>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub name: String,
    /// A bot's skill id.
    pub bot: Option<String>,
    pub team_name: Option<String>,
    pub score: Score,
}

impl MatchResult {
    pub(super) fn new(room: &Room, world: &World, stage: &Stage) -> Self {
        let (content, board) = (&stage.content, &world.board);
        let name_of = |side| match side {
            Side::Player(player) => room.name_of(player).to_owned(),
            Side::Team(team) => content.tuning.teams[team.index()].name.clone(),
        };
        let standing = |score: Score| {
            let skill = room.anyone(score.player).and_then(|member| member.bot);
            Standing {
                name: name_of(Side::Player(score.player)),
                bot: skill.map(|skill| content.skills[skill].id().to_owned()),
                team_name: score.team.map(Side::Team).map(name_of),
                score,
            }
        };
        let (winner, run) = match stage.rule().outcome(world) {
            MatchOutcome::Winner(winner) => (winner, None),
            MatchOutcome::Run(run) => (None, Some(run)),
        };
        Self {
            mode: stage.mode().id().to_owned(),
            map: stage.map().id().to_owned(),
            winner,
            winner_name: winner.map(name_of),
            team_points: stage.mode().teams.then_some(board.team_points),
            standings: board.ranking().into_iter().map(standing).collect(),
            ticks: room.ticks_played(world.tick as f64) as u32,
            run,
        }
    }
}
