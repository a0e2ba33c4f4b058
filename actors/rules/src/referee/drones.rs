//! What the swarm's tick means for scores and orbs.

use super::{Referee, Ruling};
use crate::{Effect, Fact, Hunted, Orb, Ram, Stage, Strike, Struck};

impl Referee {
    /// Judges the swarm's part of a tick.
    pub fn resolve_hunt(&mut self, orbs: &mut [Orb], hunted: Hunted, stage: &Stage) -> Ruling {
        let (board, mut ruling) = (&mut self.board, Ruling::default());
        board.run.wave = hunted.wave;
        for player in hunted.on_target {
            if let Some(score) = board.score_mut(player) {
                score.hits += 1;
            }
        }
        for strike in hunted.strikes {
            ruling.facts.push(Fact::Drone(strike));
            let Struck::Destroyed { combo, points, is_bank } = strike.struck else { continue };
            board.run.best_combo = board.run.best_combo.max(combo);
            board.run.score = board.run.score.saturating_add_signed(points);
            let Some(score) = board.score_mut(strike.player) else { continue };
            score.kills += 1;
            score.bank_kills += u32::from(is_bank);
            let team = score.team;
            board.award(strike.player, team, points);
        }

        let already_out = board.scores.iter().filter(|s| s.outlasted.is_some()).count() as u8;
        for (drone, player) in hunted.rams {
            let (kind, mut ram) = (&stage.content.drones[drone.kind], Ram::Harmless);
            if let Some(orb) = orbs.iter_mut().find(|orb| orb.player == player && orb.can_be_hit())
            {
                let away = (orb.position - drone.position).normalize_or(drone.heading);
                let health = orb.health;
                let hit = Effect::Hit { damage: kind.damage, push: away * kind.knockback };
                ruling.apply(orb, hit, stage);
                ram = match orb.health {
                    0 => Ram::Fatal,
                    left if left < health => Ram::Hurt,
                    _ => Ram::Harmless,
                };
            }
            if let Some(dead) = board.score_mut(player).filter(|_| ram == Ram::Fatal) {
                dead.deaths += 1;
                dead.outlasted = (!stage.rule.respawns()).then_some(already_out);
            }
            let struck = Struck::Rammed(ram);
            ruling.facts.push(Fact::Drone(Strike {
                drone: drone.id,
                kind: drone.kind,
                player,
                struck,
            }));
        }
        ruling
    }
}
