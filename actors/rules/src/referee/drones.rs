//! What the swarm's tick means for scores and orbs.

use crate::{
    Drone, Effect, Fact, HitResult, Hunted, Orb, PlayerId, Ram, Referee, Ruling, Stage, Strike,
    Struck,
};

/// What these rams ask of the orbs: one [`Effect::Hit`] each, unless the orb cannot be hit.
pub fn ram_effects(rams: &[(Drone, Orb)], stage: &Stage) -> Vec<(PlayerId, Effect)> {
    let effect = |(drone, orb): &(Drone, Orb)| {
        let kind = &stage.content.drones[drone.kind];
        let away = (orb.position - drone.position).normalize_or(drone.heading);
        (orb.player, Effect::Hit { damage: kind.damage, push: away * kind.knockback, slows: None })
    };
    rams.iter().filter(|(_, orb)| orb.can_be_hit()).map(effect).collect()
}

impl Referee<'_> {
    /// Judges the swarm's part of a tick. `results` are those of its [`ram_effects`].
    pub fn judge_swarm(mut self, hunted: Hunted, results: &[HitResult]) -> Ruling {
        let board = &mut *self.context.board;
        board.run.wave = hunted.wave;
        for player in hunted.on_target {
            if let Some(score) = board.score_mut(player) {
                score.hits += 1;
            }
        }
        for strike in hunted.strikes {
            self.context.ruling.facts.push(Fact::Drone(strike));
            let Struck::Destroyed { combo, points, is_bank } = strike.struck else { continue };
            board.run.best_combo = board.run.best_combo.max(combo);
            board.run.score = board.run.score.saturating_add_signed(points);
            let Some(score) = board.score_mut(strike.player) else { continue };
            score.kills += 1;
            score.bank_kills += u32::from(is_bank);
            let team = score.team;
            board.award(strike.player, team, points);
        }

        let already_out = board.players_out();
        let mut results = results.iter();
        for (drone, orb) in hunted.rams {
            let result = if orb.can_be_hit() { results.next() } else { None };
            let ram = match result {
                Some(HitResult::Killed) => Ram::Fatal,
                Some(HitResult::Hurt { damage: 1.. }) => Ram::Hurt,
                _ => Ram::Harmless,
            };
            if ram == Ram::Fatal {
                self.count_death(orb.player, already_out);
            }
            let struck = Struck::Rammed(ram);
            let strike = Strike { drone: drone.id, kind: drone.kind, player: orb.player, struck };
            self.context.ruling.facts.push(Fact::Drone(strike));
        }
        self.context.ruling
    }
}
