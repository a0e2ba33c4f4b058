//! The hooks of a mode.

use bankshot_content::{Id, Mode, Weapon};

use crate::{
    BotContext, BotGoal, Kill, ModeContext, ModeObject, Orb, Room, RuleSpec, RunProgress,
    Scoreboard, Stage, Winner, World,
};

/// The code behind a mode. Every hook has a default, and with those alone a match is a deathmatch: the
/// referee scores kills, respawns the dead, and ends the match at its clock or its target.
///
/// A rule keeps no state. All of that is in its objects and on the scoreboard, so that it is
/// replicated, recorded, and survives a crash or a host migration.
///
/// In each tick of play the host moves the objects and judges the hits. Then it calls
/// [`on_kill`](Self::on_kill), [`on_tick`](Self::on_tick), [`show`](Self::show) and
/// [`is_over`](Self::is_over), in that order.
pub trait Rule: Sync {
    fn spec(&self) -> RuleSpec {
        RuleSpec::DEFAULT
    }

    /// What is wrong with a mode file that uses this rule, and the fix.
    fn problem(&self, _mode: &Mode) -> Option<(&'static str, &'static str)> {
        None
    }

    /// The most points that a side can have after `seconds`, if there is a limit, given the most that
    /// kills can bring. By default, objects can be captured without end.
    fn most_points(&self, mode: &Mode, _seconds: u32, from_kills: u64) -> Option<u64> {
        let has_captures = !self.spec().objects.is_empty() && mode.points.capture > 0;
        if has_captures { None } else { Some(from_kills) }
    }

    /// The countdown has begun, and the objects are on their markers.
    fn on_start(&self, _context: &mut ModeContext<'_>) {}

    /// A player was killed in this tick. The mode file's points for that are awarded already.
    fn on_kill(&self, _context: &mut ModeContext<'_>, _kill: Kill) {}

    /// Decides what the objects and the orbs mean. Only the host calls it.
    fn on_tick(&self, _context: &mut ModeContext<'_>) {}

    /// Sets what follows from where the orbs are, such as who holds a zone. Clients call it too, for
    /// each tick that they predict, so that it shows with no delay.
    fn show(
        &self,
        _objects: &mut [ModeObject],
        _orbs: &[Orb],
        _board: &Scoreboard,
        _stage: &Stage,
    ) {
    }

    /// Whether the match ends before its clock or its target would end it.
    fn is_over(&self, _world: &World, _room: &Room, _stage: &Stage) -> bool {
        false
    }

    /// How a match that has ended came out.
    fn outcome(&self, world: &World) -> MatchOutcome {
        MatchOutcome::Winner(world.scoreboard.leader())
    }

    /// The weapon that a player with this many points spawns with, if the mode dictates it.
    fn weapon_for(&self, _mode: &Mode, _points: i32) -> Option<Id<Weapon>> {
        None
    }

    /// Where a bot should go. With none, it goes where the fight is. It is asked in every tick, and
    /// goes on shooting and dodging on its way.
    fn bot_goal(&self, _bot: &BotContext<'_>) -> Option<BotGoal> {
        None
    }

    /// How many meters nearer an opponent counts as, when a bot chooses whom to shoot at.
    fn bot_priority(&self, _bot: &BotContext<'_>, _opponent: &Orb) -> f32 {
        0.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MatchOutcome {
    Winner(Winner),
    /// Nobody wins: everyone got this far together.
    Run(RunProgress),
}
