//! What a hit does to its victim, its shooter and the scores.

use crate::{
    Hit, HitOutcome, HitResult, HostEvent, Kill, Launch, Orb, OrbEffect, OrbImpact, PlayerId,
    Referee, Side, Stage,
};

/// What these impacts ask of the orbs. Among the effects is one [`OrbEffect::Hit`] for each, in order.
pub fn hit_effects(
    impacts: &[OrbImpact],
    orbs: &[Orb],
    stage: &Stage,
) -> Vec<(PlayerId, OrbEffect)> {
    let mut effects = Vec::new();
    for &OrbImpact { launch, victim, leg, strength, .. } in impacts {
        let weapon = &stage.content.weapons[launch.weapon];
        let push = launch.knockback(strength, &stage.content) + stage.mode().shove * strength;
        let share =
            if is_opponent(&launch, victim, orbs, stage) { 1.0 } else { stage.mode().self_damage };
        let hit = OrbEffect::Hit {
            damage: launch.damage(strength * share * stage.mode().damage, &stage.content),
            push: leg.direction * push,
            slows: weapon.kind.throwable().and_then(|throwable| throwable.slows),
        };
        effects.push((victim, hit));
        if !weapon.kind.flies() {
            effects.push((launch.shooter, OrbEffect::Landed { weapon: launch.weapon }));
        }
        if weapon.freeze_ticks > 0 {
            let freeze = OrbEffect::Freeze { ticks: weapon.freeze_ticks };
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
    pub(super) fn score_hits(&mut self, impacts: &[OrbImpact], results: &[HitResult]) -> Vec<Kill> {
        debug_assert_eq!(impacts.len(), results.len(), "each impact is applied once");
        let already_out = self.context.scoreboard.players_out();
        let mut kills = Vec::new();
        for (impact, result) in impacts.iter().zip(results) {
            let OrbImpact { launch, pellet, victim, leg, .. } = *impact;
            let is_opponent = is_opponent(&launch, victim, self.context.orbs, self.context.stage);
            if let Some(shooter) = self.context.scoreboard.score_mut(launch.shooter) {
                // One shot may hit many, and accuracy is still a share of the shots.
                shooter.hits =
                    shooter.shots.max(shooter.hits).min(shooter.hits + u32::from(is_opponent));
            }
            let outcome = match *result {
                HitResult::AlreadyDead => HitOutcome::Wasted,
                HitResult::Shielded => HitOutcome::Shielded,
                HitResult::Hurt { damage } => HitOutcome::Hurt { damage },
                HitResult::Killed => {
                    let side = Side::of(launch.shooter, launch.team);
                    let was_leading = self.context.scoreboard.leads_on_points(side);
                    let points = self.score_kill(impact, is_opponent);
                    let feats = self.count_feats(impact, is_opponent, was_leading);
                    self.count_death(victim, already_out);
                    self.keep_shot(impact, points, is_opponent);
                    HitOutcome::Killed {
                        weapon: launch.weapon,
                        bounces: leg.bounces,
                        points,
                        feats,
                    }
                }
            };
            let host_event = HostEvent::Hit(Hit { shot: launch.id(pellet), victim, outcome });
            kills.extend(host_event.kill(self.tick));
            self.context.decisions.host_events.push(host_event);
        }
        kills
    }

    /// Gives the points that the kill was worth.
    fn score_kill(&mut self, impact: &OrbImpact, is_opponent: bool) -> i32 {
        let OrbImpact { launch, victim, leg, .. } = *impact;
        let table = self.context.stage.mode().points;
        let points = match leg.bounces {
            _ if launch.shooter == victim => table.own_shot,
            _ if !is_opponent => table.teammate,
            0 => table.straight,
            _ => table.bank,
        };
        self.context.scoreboard.award(launch.shooter, launch.team, points);
        let mut leaver = self.state.leavers.iter_mut().find(|it| it.player == launch.shooter);
        if let Some(leaver) = &mut leaver {
            leaver.points = leaver.points.saturating_add(points);
        }
        if is_opponent
            && let Some(killer) = self.context.scoreboard.score_mut(launch.shooter).or(leaver)
        {
            killer.kills += 1;
            killer.bank_kills += u32::from(leg.bounces > 0);
        }
        points
    }

    /// Those who go out together share a place, so `already_out` is counted before any of them.
    pub(super) fn count_death(&mut self, player: PlayerId, already_out: u8) {
        if let Some(score) = self.context.scoreboard.score_mut(player) {
            score.deaths += 1;
            score.feats.streak = 0;
            score.outlasted = (!self.context.stage.spec.respawns).then_some(already_out);
        }
    }
}
