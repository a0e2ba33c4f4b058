//! All that moves, at one recorded tick or between two.

use bankshot_rules::{Board, Drone, Orb, Tick, Timer};

/// A step of more meters than this is a respawn or a capture, and is shown as a cut.
const CUT_DISTANCE: f32 = 4.0;

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub(crate) tick: Tick,
    pub(crate) orbs: Vec<Orb>,
    pub(crate) board: Board,
    /// In order of their ids.
    pub(crate) drones: Vec<Drone>,
    /// The share of the map's span that closing walls have left.
    pub(crate) scale: f32,
}

impl State {
    pub(crate) fn empty(tick: Tick) -> Self {
        Self { tick, orbs: Vec::new(), board: Board::default(), drones: Vec::new(), scale: 1.0 }
    }

    /// This state, with all that moves smoothly part of the way to the `next`.
    pub(crate) fn toward(&self, next: &Self, time: f64) -> Self {
        let span = next.tick.saturating_sub(self.tick).max(1) as f64;
        let share = ((time - self.tick as f64) / span).clamp(0.0, 1.0) as f32;
        let mut state = self.clone();
        for orb in &mut state.orbs {
            if let Some(next) = next.orbs.iter().find(|next| next.player == orb.player) {
                move_orb(orb, next, share);
            }
        }
        for drone in &mut state.drones {
            if let Ok(index) = next.drones.binary_search_by_key(&drone.id, |next| next.id) {
                let next = &next.drones[index];
                drone.position = drone.position.lerp(next.position, share);
                drone.heading = drone.heading.lerp(next.heading, share).normalize_or(next.heading);
            }
        }
        // Walls go back out only for the final shot, and that is a cut.
        state.scale += (next.scale - self.scale).min(0.0) * share;
        state
    }
}

fn move_orb(orb: &mut Orb, next: &Orb, share: f32) {
    if !orb.is_alive() || orb.position.distance(next.position) > CUT_DISTANCE {
        return;
    }
    orb.position = orb.position.lerp(next.position, share);
    orb.velocity = orb.velocity.lerp(next.velocity, share);
    orb.aim = orb.aim.turned(orb.aim.turn_to(next.aim) * share);
    if let Some((playing, next)) = orb.action.as_mut().zip(next.action)
        && playing.deed == next.deed
    {
        let passed = next.elapsed.0.saturating_sub(playing.elapsed.0) as f32 * share;
        playing.elapsed = Timer(playing.elapsed.0.saturating_add(passed as u32));
    }
}
