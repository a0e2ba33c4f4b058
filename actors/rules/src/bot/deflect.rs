//! When a bot deflects: at the last moment, at a shot that it has not got clear of.

use fastrand::Rng;
use glam::Vec2;

use super::{
    BotView,
    dodge::{self, IncomingShot},
};
use crate::TICK_SECONDS;

/// It takes a shot that would miss by up to this many meters for a hit, and so can be baited.
const NERVES: f32 = 0.2;

/// Whether to press now, for a bot that runs `way`.
pub(super) fn is_due(view: &BotView<'_>, threats: &[IncomingShot], way: Vec2) -> bool {
    let BotView { me, stage, skill, .. } = view;
    if !(stage.settings.deflect && me.deflect.is_ready() && me.can_be_hit()) {
        return false;
    }
    let stats = me.deflect_stats(&stage.content);
    let window = stats.window_ticks as f32 * TICK_SECONDS;
    threats.iter().any(|threat| {
        let Some(seed) = threat.deflect_seed else { return false };
        // The same draws in every tick, so that it keeps to its decision about each shot.
        let mut rng = Rng::with_seed(seed);
        let tries = rng.f32() < skill.deflects;
        let lead = window / 2.0 + (rng.f32() - rng.f32()) * skill.deflect_error;
        let arrival = dodge::seconds_to_hit(threat, way, NERVES, view);
        tries && arrival.is_some_and(|seconds| seconds <= lead)
    })
}
