//! How a match ended.

use bankshot_content::{Id, Weapon};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{PlayerId, RunProgress, Score, ShotPath, Winner};

/// The last kill of a match, as the host saw it.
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
    pub score: Score,
    /// They went before the end, and so cannot have won.
    pub has_left: bool,
}

impl MatchResult {
    /// Whether all of the winner's rivals left.
    pub fn is_forfeit(&self) -> bool {
        let stayers = self.standings.iter().filter(|standing| !standing.has_left).count();
        self.winner.is_some() && stayers == 1 && self.standings.len() > 1
    }
}
