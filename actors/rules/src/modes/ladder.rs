//! A player's points are their rung on a ladder of weapons, and the first past the top wins.

use bankshot_content::{Id, Item, Mode, Weapon};

use crate::{ModeContext, Room, Rule, Side, Stage, World};

pub(super) struct LadderRule;

impl Rule for LadderRule {
    fn problem(&self, mode: &Mode) -> Option<(&'static str, &'static str)> {
        let problem = ("this rule needs a ladder", "add `ladder = [\"repeater\", \"blaster\"]`");
        mode.ladder.is_empty().then_some(problem)
    }

    fn most_points(&self, mode: &Mode, _: u32, from_kills: u64) -> Option<u64> {
        let climbers = if mode.teams { mode.seats } else { 1 };
        let below_the_top = (climbers * mode.ladder.len().saturating_sub(1)) as u64;
        let last_kill = mode.points.straight.max(mode.points.bank).max(1) as u64;
        Some(from_kills.min(below_the_top + last_kill))
    }

    fn weapon_for(&self, mode: &Mode, points: i32) -> Option<Id<Weapon>> {
        mode.ladder.get(points.max(0) as usize).or(mode.ladder.last()).copied()
    }

    fn on_tick(&self, context: &mut ModeContext<'_>) {
        for orb in context.orbs.iter().filter(|orb| orb.is_alive()) {
            let points = context.scoreboard.points_of(Side::Player(orb.player));
            if let Some(weapon) = self.weapon_for(context.stage.mode(), points)
                && weapon != orb.weapon
            {
                context.give(orb.player, Item::Weapon(weapon));
            }
        }
    }

    fn is_over(&self, world: &World, _: &Room, stage: &Stage) -> bool {
        world.scoreboard.scores.iter().any(|score| score.points >= stage.mode().ladder.len() as i32)
    }
}
