//! All that moves, at one recorded tick or between two.

use std::sync::Arc;

use bankshot_rules::{Orb, Timer, World};

/// A step of more meters than this is a respawn, a capture or a jump, and is shown as a cut.
const CUT_DISTANCE: f32 = 3.0;

#[derive(Clone, Debug)]
pub(crate) struct RecordedState {
    pub(crate) world: World,
    /// The share of the map's span that closing walls have left.
    pub(crate) scale: f32,
    /// The ticks of play that the walls show.
    pub(crate) played: f64,
}

impl RecordedState {
    pub(crate) fn empty(tick: u64) -> Self {
        Self { world: World { tick, ..World::default() }, scale: 1.0, played: 0.0 }
    }

    /// This state, with all that moves smoothly part of the way to the `next`.
    pub(crate) fn toward(&self, next: &Self, time: f64) -> Self {
        let (mut world, later) = (self.world.clone(), &next.world);
        let span = later.tick.saturating_sub(world.tick).max(1) as f64;
        let share = ((time - world.tick as f64) / span).clamp(0.0, 1.0) as f32;
        for orb in &mut world.orbs {
            if let Some(next) = later.orb(orb.player) {
                move_orb(orb, next, share);
            }
        }
        for drone in &mut Arc::make_mut(&mut world.swarm).drones {
            if let Ok(index) = later.swarm.drones.binary_search_by_key(&drone.id, |next| next.id) {
                let next = &later.swarm.drones[index];
                drone.position = drone.position.lerp(next.position, share);
                drone.heading = drone.heading.lerp(next.heading, share).normalize_or(next.heading);
            }
        }
        for object in &mut world.objects {
            if let Some(next) = later.objects.iter().find(|next| next.id == object.id)
                && object.position.distance(next.position) <= CUT_DISTANCE
            {
                object.position = object.position.lerp(next.position, share);
            }
        }
        // Walls go back out only for the final shot, and that is a cut.
        let scale = self.scale + (next.scale - self.scale).min(0.0) * share;
        let played = self.played + (next.played - self.played).clamp(0.0, span) * f64::from(share);
        Self { world, scale, played }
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
        && playing.action_kind == next.action_kind
    {
        let passed = next.elapsed.0.saturating_sub(playing.elapsed.0) as f32 * share;
        playing.elapsed = Timer(playing.elapsed.0.saturating_add(passed as u32));
    }
}
