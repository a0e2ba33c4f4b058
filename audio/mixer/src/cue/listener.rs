//! Who is listening, and where a sound in the arena seems to them to come from.

use bankshot_client::View;
use bankshot_rules::PlayerId;
use glam::Vec2;

use super::request::{Cue, gain_at};
use crate::graph::{Variable, Variables};

/// Places `cue` at a point of the arena.
pub(super) fn place(view: &View, cue: Cue, at: Vec2) -> Cue {
    cue.at(offset(view, at), view.content().mix.listener)
}

/// How much is heard of what happens at a point.
pub(super) fn gain(view: &View, at: Vec2) -> f32 {
    gain_at(offset(view, at), view.content().mix.listener)
}

/// `own` and `ally`, for an event about `player`.
pub(super) fn about(view: &View, player: PlayerId) -> Variables {
    let team = |player| view.orb(player).and_then(|orb| orb.team);
    let is_own = view.is_local(player);
    let is_ally = !is_own && team(player).is_some() && team(player) == team(view.me);
    Variables::default().with(Variable::Own, is_own.into()).with(Variable::Ally, is_ally.into())
}

fn offset(view: &View, at: Vec2) -> Vec2 {
    // Those who share a screen each hear what is near them.
    let offsets = view.local_orbs().filter(|orb| orb.is_alive()).map(|orb| at - orb.position);
    let nearest = offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    let offset = nearest.unwrap_or(at - view.focus);
    if offset.is_finite() { offset } else { Vec2::ZERO }
}
