use bankshot_content::Mode;

use super::Rule;
use crate::{Board, Stage};

/// Everyone together against the waves, with one life each, for as long as anyone lasts.
#[derive(Debug)]
pub(super) struct Run;

impl Rule for Run {
    fn respawns(&self) -> bool {
        false
    }

    fn is_run(&self) -> bool {
        true
    }

    fn is_decided(&self, _stage: &Stage, board: &Board, _entrants: usize) -> bool {
        board.scores.iter().all(|score| score.outlasted.is_some())
    }

    fn problem(&self, mode: &Mode) -> Option<(&'static str, &'static str)> {
        let fix = "add `waves = { every = 9, budget = 3, growth = 1 }`";
        mode.waves.is_none().then_some(("this rule needs waves of drones", fix))
    }
}
