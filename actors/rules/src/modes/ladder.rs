use bankshot_content::{Id, Mode, Weapon};

use super::Rule;
use crate::{Board, Stage};

/// A player's points are their rung on a ladder of weapons, and the first past the top wins.
#[derive(Debug)]
pub(super) struct Ladder;

impl Rule for Ladder {
    fn weapon_for(&self, mode: &Mode, points: i32) -> Option<Id<Weapon>> {
        mode.ladder.get(points.max(0) as usize).or(mode.ladder.last()).copied()
    }

    fn is_decided(&self, stage: &Stage, board: &Board, _entrants: usize) -> bool {
        board.scores.iter().any(|score| score.points >= stage.mode().ladder.len() as i32)
    }

    fn problem(&self, mode: &Mode) -> Option<(&'static str, &'static str)> {
        let problem = ("this rule needs a ladder", "add `ladder = [\"repeater\", \"blaster\"]`");
        mode.ladder.is_empty().then_some(problem)
    }
}
