//! What the swarm's tick means for scores and orbs.

use crate::{
    Drone, DroneContact, DroneContactResult, HitResult, HostEvent, Orb, OrbEffect, PlayerId,
    RamResult, Referee, RefereeDecisions, Stage, SwarmReport,
};

/// What these rams ask of the orbs: one [`OrbEffect::Hit`] each, unless the orb cannot be hit.
pub fn ram_effects(rams: &[(Drone, Orb)], stage: &Stage) -> Vec<(PlayerId, OrbEffect)> {
    let effect = |(drone, orb): &(Drone, Orb)| {
        let kind = &stage.content.drones[drone.kind];
        let away = (orb.position - drone.position).normalize_or(drone.heading);
        let push = away * kind.knockback;
        (orb.player, OrbEffect::Hit { damage: kind.damage, push, slows: None })
    };
    rams.iter().filter(|(_, orb)| orb.can_be_hit()).map(effect).collect()
}

impl Referee<'_> {
    /// Judges the swarm's part of a tick. `results` are those of its [`ram_effects`].
    pub fn judge_swarm(mut self, report: SwarmReport, results: &[HitResult]) -> RefereeDecisions {
        let scoreboard = &mut *self.context.scoreboard;
        scoreboard.run.wave = report.wave;
        for player in report.on_target {
            if let Some(score) = scoreboard.score_mut(player) {
                score.hits += 1;
            }
        }
        for strike in report.strikes {
            self.context.decisions.host_events.push(HostEvent::Drone(strike));
            let DroneContactResult::Destroyed { combo, points, is_bank } = strike.struck else {
                continue;
            };
            scoreboard.run.best_combo = scoreboard.run.best_combo.max(combo);
            scoreboard.run.score = scoreboard.run.score.saturating_add_signed(points);
            let Some(score) = scoreboard.score_mut(strike.player) else { continue };
            score.kills += 1;
            score.bank_kills += u32::from(is_bank);
            let team = score.team;
            scoreboard.award(strike.player, team, points);
        }

        let already_out = scoreboard.players_out();
        let mut results = results.iter();
        for (drone, orb) in report.rams {
            let result = if orb.can_be_hit() { results.next() } else { None };
            let ram = match result {
                Some(HitResult::Killed) => RamResult::Fatal,
                Some(HitResult::Hurt { damage: 1.. }) => RamResult::Hurt,
                _ => RamResult::Harmless,
            };
            if ram == RamResult::Fatal {
                self.count_death(orb.player, already_out);
            }
            let struck = DroneContactResult::Rammed(ram);
            let strike =
                DroneContact { drone: drone.id, kind: drone.kind, player: orb.player, struck };
            self.context.decisions.host_events.push(HostEvent::Drone(strike));
        }
        self.context.decisions
    }
}
