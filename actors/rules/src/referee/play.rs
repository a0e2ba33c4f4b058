//! The order in which the referee decides things.

use bankshot_content::ObjectAction;

use crate::{
    Collisions, HitResult, HostEvent, Launch, MAX_OBJECTS, ModeContext, ModeObject, Orb, OrbEffect,
    Parry, Phase, Referee, RefereeDecisions,
};

impl Referee<'_> {
    /// Readies the arena during the countdown, and spawns whoever is not in it yet.
    pub fn line_up(mut self) -> RefereeDecisions {
        let stage = self.context.stage;
        if !self.state.is_set_up {
            self.state.is_set_up = true;
            self.stock_pickups();
            *self.context.objects = stage.markers().map(ModeObject::at_home).collect();
            stage.rule().on_start(&mut self.context);
            self.admit_objects();
        }
        let waiting = self.context.orbs.iter().filter(|orb| !orb.is_alive());
        let waiting: Vec<_> = waiting.map(|orb| orb.player).collect();
        if waiting.len() == self.context.orbs.len() && !stage.mode().teams {
            self.spawn_all_alike(waiting);
        } else {
            self.spawn([waiting]);
        }
        self.context.decisions
    }

    /// Judges one tick of play. `results` are those of its [`hit_effects`](crate::hit_effects).
    pub fn judge(
        mut self,
        launches: &[Launch],
        collisions: &Collisions,
        results: &[HitResult],
    ) -> RefereeDecisions {
        let ModeContext { stage, orbs, .. } = self.context;
        self.count_shots(launches, collisions);
        self.note_called_shots(launches);
        let kills = self.score_hits(&collisions.impacts, results);
        if self.context.room.phase == Phase::Lobby {
            return self.warm_up();
        }
        if self.state.entrants == 0 {
            self.state.entrants = orbs.len();
        }
        self.run_pickups();
        self.run_bricks(&collisions.brick_hits);

        for hit in &collisions.object_hits {
            hit.apply(self.context.objects, stage);
        }
        self.drop_carried_objects();
        for kill in kills {
            stage.rule().on_kill(&mut self.context, kill);
        }
        stage.rule().on_tick(&mut self.context);
        self.admit_objects();
        stage.rule().show(self.context.objects, orbs, self.context.scoreboard, stage);

        let is_due = |orb: &&Orb| {
            let has_waited = !orb.is_alive() && !orb.respawn.is_running();
            stage.spec.respawns && has_waited && !self.context.room.is_away(orb.player)
        };
        let waiting = orbs.iter().filter(is_due).map(|orb| orb.player).collect();
        let sent_home = std::mem::take(&mut self.context.respawns);
        self.spawn([waiting, sent_home]);
        self.context.decisions
    }

    /// A warm-up has no rule, no pickups and no end. Bots spar with whoever is in it.
    fn warm_up(mut self) -> RefereeDecisions {
        let mut waiting = Vec::new();
        for (orb, member) in self.context.orbs.iter().zip(self.context.room.seated()) {
            let takes_part = member.bot.is_some() || (member.is_warming_up && !member.is_away());
            if orb.is_alive() && !takes_part {
                self.context.apply(orb.player, OrbEffect::Withdraw);
            } else if takes_part && !orb.is_alive() && !orb.respawn.is_running() {
                waiting.push(orb.player);
            }
        }
        self.spawn([waiting]);
        self.context.decisions
    }

    fn count_shots(&mut self, launches: &[Launch], collisions: &Collisions) {
        let ModeContext { stage, scoreboard, decisions, .. } = &mut self.context;
        for &launch in launches {
            decisions.host_events.push(HostEvent::Launched(launch));
            if let Some(score) = scoreboard.score_mut(launch.shooter) {
                score.shots += u32::from(launch.stats(&stage.content).shot_count());
            }
        }
        for &parry @ Parry { launch, .. } in &collisions.parries {
            decisions.host_events.push(HostEvent::Parried(parry));
            // One deflect is rewarded once, however many shots it meets.
            let is_new_deflect = launch.rally > 0 && launch.parry == 1;
            if is_new_deflect {
                decisions.effects.push((launch.shooter, OrbEffect::Deflected));
            }
            if let Some(score) = scoreboard.score_mut(launch.shooter) {
                score.shots += 1;
                score.feats.deflects = score.feats.deflects.saturating_add(is_new_deflect.into());
            }
        }
        for hit in &collisions.object_hits {
            if let Some(score) = scoreboard.score_mut(hit.launch.shooter) {
                score.hits = score.shots.min(score.hits + 1);
            }
        }
        decisions.host_events.extend(collisions.blocked.iter().copied().map(HostEvent::Blocked));
        decisions
            .host_events
            .extend(collisions.cancelled.iter().copied().map(HostEvent::Cancelled));
        let orders = collisions.steering_orders.iter().copied();
        decisions.host_events.extend(orders.map(HostEvent::Steered));
    }

    /// Nobody carries anything once they are dead, gone or cut off.
    fn drop_carried_objects(&mut self) {
        for index in 0..self.context.objects.len() {
            let object = self.context.objects[index];
            let Some(carrier) = object.carrier else { continue };
            let is_alive = self.context.orb(carrier).is_some_and(Orb::is_alive);
            if !is_alive || self.context.room.is_away(carrier) {
                self.context.objects[index].carrier = None;
                self.context.announce(ObjectAction::Dropped, object, Some(carrier));
            }
        }
    }

    /// Numbers the objects that the rule has added, and keeps to the limit.
    fn admit_objects(&mut self) {
        let objects = &mut *self.context.objects;
        // After a host migration, the objects may be newer than the count.
        let mut last =
            objects.iter().map(|object| object.id).fold(self.state.last_object_id, u32::max);
        for object in objects.iter_mut().filter(|object| object.id == 0) {
            last = last.wrapping_add(1).max(1);
            object.id = last;
        }
        self.state.last_object_id = last;
        while objects.len() > MAX_OBJECTS {
            objects.remove(objects.iter().position(|object| !object.is_home).unwrap_or(0));
        }
    }
}
