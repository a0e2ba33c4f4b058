//! What makes one mode differ from another, beyond the numbers in its content file.

mod hill;
mod kills;
mod ladder;
mod portals;
mod run;
mod survival;

use std::fmt::Debug;

use bankshot_content::{Id, Kit, Mode, Weapon};
use glam::Vec2;

pub use self::{
    hill::{Control, Zone},
    portals::Field,
};
use crate::{Board, Orb, Score, Stage};

/// Every rule that a mode file can name.
pub(crate) const RULES: &[(&str, &dyn Rule)] = &[
    ("kills", &kills::Kills),
    ("survival", &survival::Survival),
    ("ladder", &ladder::Ladder),
    ("hill", &hill::Hill),
    ("portals", &portals::Portals),
    ("run", &run::Run),
];

/// The code behind a mode. The referee already scores kills, and ends a match at its clock or its
/// target. A rule keeps no state of its own: all of that is on the [`Board`], which clients get.
pub trait Rule: Debug + Sync {
    /// Whether the dead come back.
    fn respawns(&self) -> bool {
        true
    }

    /// Whether everyone plays together against a clock that counts up. One player is enough for
    /// that, nobody wins, and another try needs no lobby.
    fn is_run(&self) -> bool {
        false
    }

    /// The weapon of a player with this many points, if the mode dictates it.
    fn weapon_for(&self, _mode: &Mode, _points: i32) -> Option<Id<Weapon>> {
        None
    }

    /// The place that is fought over, which screens draw and bots head for.
    fn objective(&self, _stage: &Stage) -> Option<Zone> {
        None
    }

    /// The portals, if the mode is played between them.
    fn field<'a>(&self, _stage: &'a Stage) -> Option<&'a Field> {
        None
    }

    /// The kit that an orb has where it is now, if the mode dictates it.
    fn kit_at(&self, _stage: &Stage, _orb: &Orb) -> Option<Id<Kit>> {
        None
    }

    /// Whether an orb may use the spawn at `point`.
    fn spawns_at(&self, _stage: &Stage, _orb: &Orb, _point: Vec2) -> bool {
        true
    }

    /// Whether an orb completes a capture, which scores and sends it home. Called once a tick.
    fn captures(&self, _stage: &Stage, _orb: &Orb, _orbs: &[Orb], _score: &mut Score) -> bool {
        false
    }

    /// Awards what the mode gives besides kills. Called once a tick.
    fn score(&self, _stage: &Stage, _orbs: &[Orb], _board: &mut Board) {}

    /// Whether the match is over early. `entrants` is the number of players that began it.
    fn is_decided(&self, _stage: &Stage, _board: &Board, _entrants: usize) -> bool {
        false
    }

    /// What is wrong with a mode file that uses this rule, and the fix.
    fn problem(&self, _mode: &Mode) -> Option<(&'static str, &'static str)> {
        None
    }
}

pub(crate) fn find(name: &str) -> Option<&'static dyn Rule> {
    RULES.iter().find(|(known, _)| *known == name).map(|&(_, rule)| rule)
}

/// Checked content names only known rules.
pub(crate) fn rule_of(mode: &Mode) -> &'static dyn Rule {
    find(&mode.rule).unwrap_or(&kills::Kills)
}
