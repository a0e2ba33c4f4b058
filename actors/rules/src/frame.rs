//! What a tick leaves behind.

use std::{ops::Deref, sync::Arc};

use crate::{HostEvent, MAX_LIVE_SHOTS, MAX_OBJECTS, Room, Stage, VELOCITY_STEP, World, snap};

/// The [`World`] at the end of a tick, with the room that it is in and what happened in that tick.
#[derive(Clone, Debug)]
pub struct Frame {
    pub world: World,
    /// The same `Arc` for as long as nothing in it changes; likewise `stage`.
    pub room: Arc<Room>,
    pub stage: Arc<Stage>,
    pub host_events: Vec<HostEvent>,
}

impl Frame {
    /// In a debug build, panics unless it keeps the invariants of a host's frame.
    pub fn check_invariants(&self) {
        let seated = self.room.seated().map(|member| member.id);
        debug_assert!(seated.eq(self.orbs.iter().map(|orb| orb.player)), "one orb for each seat");
        debug_assert!(self.swarm.drones.is_sorted_by_key(|drone| drone.id), "drones are in order");
        debug_assert!(self.projectiles.shots.len() <= MAX_LIVE_SHOTS, "shots have a limit");
        debug_assert!(self.objects.len() <= MAX_OBJECTS, "objects have a limit");
        debug_assert!(
            self.orbs.iter().all(|orb| orb.velocity == snap(orb.velocity, VELOCITY_STEP)),
            "the host simulates only what it can send"
        );
    }
}

impl Deref for Frame {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}
