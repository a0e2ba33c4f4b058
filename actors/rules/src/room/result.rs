//! How a round or a match ended.

use bankshot_content::{Id, Weapon};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Angle, MapChoice, PlayerId, RunProgress, Score, Scoreboard, ShotPath, Tick, Winner};

/// The last kill of a match or its best, as the host saw it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FinalShot {
    pub killer: PlayerId,
    pub victim: PlayerId,
    pub victim_position: Vec2,
    pub weapon: Id<Weapon>,
    pub points: i32,
    /// From the killer's center to the touch.
    pub path: ShotPath,
    /// The ticks of play before it, which tell where the walls were.
    pub played: u32,
    pub map: MapChoice,
    /// Everyone else who was in the arena, as the shot landed.
    pub bystanders: Vec<OrbPlace>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct OrbPlace {
    pub player: PlayerId,
    pub at: Vec2,
    pub aim: Angle,
}

impl FinalShot {
    /// By bounces, and then by the distance flown. A straight shot is never the best.
    pub(crate) fn is_better_than(&self, best: Option<&Self>) -> bool {
        let merit = |shot: &Self| (shot.path.bounces, shot.path.length);
        self.path.bounces > 0 && best.is_none_or(|best| merit(self) > merit(best))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundResult {
    /// From 1.
    pub number: u16,
    /// The tick of its first move, and its last.
    pub began: Tick,
    pub ended: Tick,
    pub map: String,
    pub winner: Winner,
    pub winner_name: Option<String>,
}

impl RoundResult {
    pub fn ticks(&self) -> u32 {
        self.ended.saturating_add(1).saturating_sub(self.began) as u32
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
    /// Best first, and then those who left.
    pub standings: Vec<Standing>,
    /// How long it was played.
    pub ticks: u32,
    /// How far a run got. It has no winner, and its score is everyone's points together.
    pub run: Option<RunProgress>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub name: String,
    /// A bot's skill id.
    pub bot: Option<String>,
    pub team_name: Option<String>,
    /// The id of the kit that they chose, where kits were on.
    pub kit: Option<String>,
    pub score: Score,
    /// They went before the end, and so cannot have won.
    pub has_left: bool,
}

impl MatchResult {
    /// The scores of those who stayed, best first.
    pub fn totals(&self) -> Scoreboard {
        let stayers = self.standings.iter().filter(|standing| !standing.has_left);
        Scoreboard {
            scores: stayers.map(|standing| standing.score).collect(),
            team_points: self.team_points.unwrap_or_default(),
            run: self.run.unwrap_or_default(),
        }
    }

    /// Whether all of the winner's rivals left.
    pub fn is_forfeit(&self) -> bool {
        let stayers = self.standings.iter().filter(|standing| !standing.has_left).count();
        self.winner.is_some() && stayers == 1 && self.standings.len() > 1
    }
}
