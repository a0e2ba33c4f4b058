//! The warning of a ricochet that is coming at you.

use bankshot_client::{ShotView, View};
use bankshot_rules::{Orb, Phase};

use super::{Cue, listener};

/// The whine of the most pressing threat, from its side, and louder the closer the call.
pub fn whine(view: &View) -> Option<Cue> {
    let orb = view.my_orb().filter(|orb| orb.can_be_hit() && view.room.phase == Phase::Play)?;
    let threats = view.shots.iter().filter_map(|shot| Some((shot, danger(view, orb, shot)?)));
    let (shot, gain) = threats.max_by(|a, b| a.1.total_cmp(&b.1))?;
    let cue = Cue::new(view.content().sounds.find("whine").ok()?);
    // Its direction matters more than its distance, so it is panned as if it were far off.
    let reach = view.content().mix.listener.widest_pan_at;
    let side = orb.position + (shot.position - orb.position).normalize_or_zero() * reach;
    Some(Cue { gain, ..listener::place(view, cue, side) })
}

/// From 0, for a distant or a wide shot, to 1 for one that is about to hit.
fn danger(view: &View, orb: &Orb, shot: &ShotView) -> Option<f32> {
    let can_hurt = shot.id.shooter == orb.player
        || orb.team.is_none()
        || orb.team != shot.team
        || view.stage.settings.friendly_fire;
    let (whine, offset) = (view.content().mix.whine, orb.position - shot.position);
    let seconds = offset.dot(shot.direction) / shot.stats(view.content()).speed;
    let miss = offset.perp_dot(shot.direction).abs();
    let is_coming = (0.0..whine.seconds).contains(&seconds) && miss < whine.miss;
    let is_in_sight = || view.stage.arena.is_clear_for_shot(shot.position, orb.position, 0.0);
    (shot.is_armed && can_hurt && is_coming && is_in_sight())
        .then(|| (1.0 - seconds / whine.seconds).sqrt() * (1.0 - (miss / whine.miss).powi(2)))
}
