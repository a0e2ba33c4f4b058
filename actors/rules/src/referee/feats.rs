//! Called shots, streaks, revenge and changes of lead.

use crate::{
    CalledShot, KillFeats, Launch, MAX_CALLED_SHOTS, ModeContext, OrbImpact, Referee, Side,
};

/// Someone must have killed you this many times running for their death to be a revenge.
const KILLS_TO_AVENGE: u8 = 2;
/// The first points of a match always change the lead, and are no news.
const POINTS_FOR_A_LEAD: i32 = 3;

impl Referee<'_> {
    /// The host draws each aim line for itself, so no client can claim one.
    pub(super) fn note_called_shots(&mut self, launches: &[Launch]) {
        if launches.is_empty() {
            return;
        }
        let ModeContext { stage, orbs, .. } = self.context;
        let called = &mut self.state.called_shots;
        called.retain(|call| {
            let mut launches = self.shots.iter().map(|shot| &shot.launch);
            launches.any(|it| (it.shooter, it.number) == (call.shooter, call.number))
        });
        for launch @ &Launch { shooter, number, .. } in launches {
            let aimed = launch.aimed_orb(orbs, stage.content.tuning.preview_bounces, stage);
            if let Some(aimed) = aimed.filter(|aimed| aimed.bounces > 0) {
                called.push(CalledShot { shooter, number, target: aimed.player });
            }
        }
        called.drain(..called.len().saturating_sub(MAX_CALLED_SHOTS));
    }

    /// For a kill whose points have been awarded.
    pub(super) fn count_feats(
        &mut self,
        impact: &OrbImpact,
        is_opponent: bool,
        was_leading: bool,
    ) -> KillFeats {
        let OrbImpact { launch, victim, leg, .. } = *impact;
        let (killer, side) = (launch.shooter, Side::of(launch.shooter, launch.team));
        let is_killer_alive = self.context.orb(killer).is_some_and(|orb| orb.is_alive());
        let scoreboard = &mut *self.context.scoreboard;
        if let Some(own) = scoreboard.score_mut(victim).map(|score| &mut score.feats) {
            own.own_shots = own.own_shots.saturating_add((killer == victim).into());
            if is_opponent {
                let earlier = own.killed_by.filter(|&(last, _)| last == killer);
                own.killed_by = Some((killer, earlier.map_or(1, |it| it.1.saturating_add(1))));
            }
        }
        let mut feats = KillFeats { is_deflected: launch.rally > 0, ..KillFeats::default() };
        if !is_opponent {
            return feats;
        }
        let call = CalledShot { shooter: killer, number: launch.number, target: victim };
        feats.is_called = leg.bounces > 0 && self.state.called_shots.contains(&call);
        feats.takes_lead = !was_leading
            && self.context.stage.spec.respawns
            && scoreboard.leads_on_points(side)
            && scoreboard.points_of(side) >= POINTS_FOR_A_LEAD;
        if let Some(own) = scoreboard.score_mut(killer).map(|score| &mut score.feats) {
            let is_avenged = |&mut (by, times): &mut _| by == victim && times >= KILLS_TO_AVENGE;
            feats.is_revenge = own.killed_by.take_if(is_avenged).is_some();
            own.revenges = own.revenges.saturating_add(feats.is_revenge.into());
            own.called_shots = own.called_shots.saturating_add(feats.is_called.into());
            own.most_bounces = own.most_bounces.max(leg.bounces);
            own.streak = own.streak.saturating_add(is_killer_alive.into());
            own.best_streak = own.best_streak.max(own.streak);
            feats.streak = own.streak;
        }
        feats
    }
}
