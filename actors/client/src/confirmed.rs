//! The host's word on one tick, with no prediction in it. Replays are made of these.

use std::sync::Arc;

use bankshot_rules::{Drone, Frame, HostEvent, PlayerId, Room, Stage, Tick, World};

use crate::{Event, changes};

#[derive(Clone, Debug)]
pub struct ConfirmedTick {
    pub world: World,
    /// Who plays on this machine, if anyone does.
    pub viewer: Option<PlayerId>,
    pub room: Arc<Room>,
    /// With the walls where they are in that tick.
    pub stage: Arc<Stage>,
    /// All since the last one, each with its tick.
    pub host_events: Vec<(Tick, HostEvent)>,
}

impl From<&Frame> for ConfirmedTick {
    fn from(frame: &Frame) -> Self {
        let host_events = frame.host_events.iter().map(|&event| (frame.tick, event));
        Self {
            world: frame.world.clone(),
            viewer: frame.room.host,
            room: frame.room.clone(),
            stage: frame.stage.clone(),
            host_events: host_events.collect(),
        }
    }
}

impl ConfirmedTick {
    /// The events that nobody announces, since they can be seen.
    pub fn changes_since(&self, old: &Self) -> Vec<Event> {
        let Self { world, room, stage, .. } = self;
        let mut events = changes::run_events(&old.world, world, room, stage);
        events.extend(changes::between(&old.world, world, stage));
        let old_drones = &old.world.swarm.drones;
        let has_arrived = |drone: &&Drone| {
            let was = old_drones.binary_search_by_key(&drone.id, |was| was.id);
            drone.is_solid() && was.is_ok_and(|index| !old_drones[index].is_solid())
        };
        let arrived = world.swarm.drones.iter().find(has_arrived);
        events.extend(arrived.map(|drone| Event::DroneArrived { at: drone.position }));
        events
    }
}
