use super::Rule;
use crate::{Board, Stage};

/// One life each, and the last side in the arena wins.
#[derive(Debug)]
pub(super) struct Survival;

impl Rule for Survival {
    fn respawns(&self) -> bool {
        false
    }

    fn is_decided(&self, _stage: &Stage, board: &Board, entrants: usize) -> bool {
        let mut survivors = board.scores.iter().filter(|score| score.outlasted.is_none());
        // Someone who practices alone is not the last one alive.
        survivors
            .next()
            .is_none_or(|first| entrants > 1 && survivors.all(|s| s.side() == first.side()))
    }
}
