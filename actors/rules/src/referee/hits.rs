//! What a hit does to its victim, its shooter and the scores.

use crate::{
    Effect, Fact, FinalShot, Hit, HitResult, Impact, Kill, Launch, Orb, Outcome, PlayerId, Referee,
    Stage,
};

/// What these impacts ask of the orbs. Among the effects is one [`Effect::Hit`] for each, in order.
pub fn hit_effects(impacts: &[Impact], orbs: &[Orb], stage: &Stage) -> Vec<(PlayerId, Effect)> {
    let mut effects = Vec::new();
    for &Impact { launch, victim, leg, strength, .. } in impacts {
        let weapon = &stage.content.weapons[launch.weapon];
        let push = launch.knockback(strength, &stage.content) + stage.mode().shove * strength;
        let share =
            if is_opponent(&launch, victim, orbs, stage) { 1.0 } else { stage.mode().self_damage };
        let hit = Effect::Hit {
            damage: launch.damage(strength * share * stage.mode().damage, &stage.content),
            push: leg.direction * push,
            slows: weapon.kind.throwable().and_then(|throwable| throwable.slows),
        };
        effects.push((victim, hit));
        if !weapon.kind.flies() {
            effects.push((launch.shooter, Effect::Landed { weapon: launch.weapon }));
        }
        if weapon.freeze_ticks > 0 {
            let freeze = Effect::Freeze { ticks: weapon.freeze_ticks };
            effects.extend([(launch.shooter, freeze), (victim, freeze)]);
        }
    }
    effects
}

fn is_opponent(launch: &Launch, victim: PlayerId, orbs: &[Orb], stage: &Stage) -> bool {
    let is_hostile = |orb: &Orb| orb.player == victim && !stage.are_allies(launch.team, orb.team);
    launch.shooter != victim && orbs.iter().any(is_hostile)
}

impl Referee<'_> {
    pub(super) fn score_hits(&mut self, impacts: &[Impact], results: &[HitResult]) -> Vec<Kill> {
        debug_assert_eq!(impacts.len(), results.len(), "each impact is applied once");
        let already_out = self.context.board.players_out();
        let mut kills = Vec::new();
        for (impact, result) in impacts.iter().zip(results) {
            let Impact { launch, pellet, victim, leg, .. } = *impact;
            let is_opponent = is_opponent(&launch, victim, self.context.orbs, self.context.stage);
            if let Some(shooter) = self.context.board.score_mut(launch.shooter) {
                shooter.hits += u32::from(is_opponent);
            }
            let outcome = match *result {
                HitResult::AlreadyDead => Outcome::Wasted,
                HitResult::Shielded => Outcome::Shielded,
                HitResult::Hurt { damage } => Outcome::Hurt { damage },
                HitResult::Killed => {
                    let points = self.score_kill(impact, is_opponent);
                    self.count_death(victim, already_out);
                    Outcome::Killed { weapon: launch.weapon, bounces: leg.bounces, points }
                }
            };
            let fact = Fact::Hit(Hit { shot: launch.id(pellet), victim, outcome });
            kills.extend(fact.kill(self.tick));
            self.context.ruling.facts.push(fact);
        }
        kills
    }

    /// Gives the points that the kill was worth.
    fn score_kill(&mut self, impact: &Impact, is_opponent: bool) -> i32 {
        let Impact { launch, victim, leg, .. } = *impact;
        let table = self.context.stage.mode().points;
        let points = match leg.bounces {
            _ if launch.shooter == victim => table.own_shot,
            _ if !is_opponent => table.teammate,
            0 => table.straight,
            _ => table.bank,
        };
        self.context.board.award(launch.shooter, launch.team, points);
        if is_opponent && let Some(killer) = self.context.board.score_mut(launch.shooter) {
            killer.kills += 1;
            killer.bank_kills += u32::from(leg.bounces > 0);
        }
        let position = self.context.orb(victim).map_or(leg.to, |orb| orb.position);
        self.state.final_shot = Some(FinalShot::of(impact, position, points, self.context.stage));
        points
    }

    /// Those who go out together share a place, so `already_out` is counted before any of them.
    pub(super) fn count_death(&mut self, player: PlayerId, already_out: u8) {
        if let Some(score) = self.context.board.score_mut(player) {
            score.deaths += 1;
            score.outlasted = (!self.context.stage.spec.respawns).then_some(already_out);
        }
    }
}
