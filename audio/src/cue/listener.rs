//! Where a sound in the arena seems to come from.

use glam::Vec2;

use super::Cue;

/// Short of 1, since a sound in one ear alone is tiring on headphones.
const WIDEST_PAN: f32 = 0.7;
/// How far to the side a sound is when it is panned widest, in meters.
const WIDEST_PAN_AT: f32 = 12.0;
/// How far away a sound is when it has lost half of what it can lose, in meters.
const HALF_GAIN_AT: f32 = 8.0;
/// The whole arena is on the screen, so nothing in it is out of earshot.
const FARTHEST_GAIN: f32 = 0.25;

/// Places `cue` at `offset` meters from whoever hears it.
pub(super) fn place(cue: Cue, offset: Vec2) -> Cue {
    let offset = if offset.is_finite() { offset } else { Vec2::ZERO };
    let nearness = 1.0 / (1.0 + offset.length_squared() / HALF_GAIN_AT.powi(2));
    Cue {
        pan: (offset.x / WIDEST_PAN_AT).clamp(-1.0, 1.0) * WIDEST_PAN,
        gain: FARTHEST_GAIN + (1.0 - FARTHEST_GAIN) * nearness,
        ..cue
    }
}
