//! What a hit does to its victim, its shooter and the scores.

use super::{Referee, Ruling};
use crate::{Effect, Fact, FinalShot, Hit, Impact, Orb, Outcome, Stage};

impl Referee {
    pub(super) fn judge_all(
        &mut self,
        impacts: &[Impact],
        orbs: &mut [Orb],
        stage: &Stage,
        ruling: &mut Ruling,
    ) {
        let already_out = self.board.scores.iter().filter(|s| s.outlasted.is_some()).count() as u8;
        for impact in impacts {
            let Impact { launch, pellet, victim, .. } = *impact;
            let Some(orb) = orbs.iter_mut().find(|orb| orb.player == victim) else { continue };
            let outcome = self.judge(impact, orb, already_out, stage, ruling);
            ruling.facts.push(Fact::Hit(Hit { shot: launch.id(pellet), victim, outcome }));

            let weapon = &stage.content.weapons[launch.weapon];
            for orb in orbs.iter_mut().filter(|orb| orb.is_alive()) {
                let is_shooter = orb.player == launch.shooter;
                if is_shooter && orb.weapon == launch.weapon && orb.action.is_some() {
                    ruling.apply(orb, Effect::Struck, stage);
                }
                if weapon.freeze_ticks > 0 && (is_shooter || orb.player == victim) {
                    ruling.apply(orb, Effect::Freeze { ticks: weapon.freeze_ticks }, stage);
                }
            }
        }
    }

    fn judge(
        &mut self,
        impact: &Impact,
        victim: &mut Orb,
        already_out: u8,
        stage: &Stage,
        ruling: &mut Ruling,
    ) -> Outcome {
        let (Impact { launch, leg, strength, .. }, content) = (*impact, &*stage.content);
        let is_own = launch.shooter == victim.player;
        let is_opponent = !is_own && !stage.are_allies(launch.team, victim.team);
        if let Some(shooter) = self.board.score_mut(launch.shooter) {
            shooter.hits += u32::from(is_opponent);
        }
        if !victim.is_alive() {
            return Outcome::Wasted;
        }
        let share = if is_opponent { 1.0 } else { stage.mode().self_damage };
        let (had_shield, damage) = (victim.shield > 0, launch.damage(strength * share, content));
        let push = leg.direction * launch.knockback(strength, content);
        ruling.apply(victim, Effect::Hit { damage, push }, stage);
        if had_shield {
            return Outcome::Shielded;
        }
        if victim.is_alive() {
            let throwable = content.weapons[launch.weapon].kind.throwable();
            if let Some(slowing) = throwable.and_then(|throwable| throwable.slows) {
                ruling.apply(victim, Effect::Slow(slowing), stage);
            }
            return Outcome::Hurt { damage };
        }

        let table = stage.mode().points;
        let points = match leg.bounces {
            _ if is_own => table.own_shot,
            _ if !is_opponent => table.teammate,
            0 => table.straight,
            _ => table.bank,
        };
        self.board.award(launch.shooter, launch.team, points);
        if let Some(killer) = self.board.score_mut(launch.shooter).filter(|_| is_opponent) {
            killer.kills += 1;
            killer.bank_kills += u32::from(leg.bounces > 0);
        }
        if let Some(dead) = self.board.score_mut(victim.player) {
            dead.deaths += 1;
            dead.outlasted = (!stage.rule.respawns()).then_some(already_out);
        }
        self.final_shot = Some(FinalShot::of(impact, victim.position, points, stage));
        Outcome::Killed { weapon: launch.weapon, bounces: leg.bounces, points }
    }
}
