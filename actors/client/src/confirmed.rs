//! The host's word on one tick, with no prediction in it. Replays are made of these.

use std::sync::Arc;

use bankshot_rules::{Board, Drone, Fact, Frame, Orb, PlayerId, Room, Stage, Tick};

use crate::{Event, changes, drones::run_news, world::hill_points};

#[derive(Clone, Debug)]
pub struct Confirmed {
    pub tick: Tick,
    /// Who plays on this machine, if anyone does.
    pub viewer: Option<PlayerId>,
    pub room: Arc<Room>,
    /// With the walls where they are at `tick`.
    pub stage: Arc<Stage>,
    pub orbs: Vec<Orb>,
    pub board: Board,
    /// In order of their ids.
    pub drones: Vec<Drone>,
    /// All since the last one, each with its tick.
    pub facts: Vec<(Tick, Fact)>,
}

impl From<&Frame> for Confirmed {
    fn from(frame: &Frame) -> Self {
        Self {
            tick: frame.tick,
            viewer: frame.room.host,
            room: frame.room.clone(),
            stage: frame.stage.clone(),
            orbs: frame.orbs.clone(),
            board: frame.board.clone(),
            drones: frame.drones.clone(),
            facts: frame.facts.iter().map(|&fact| (frame.tick, fact)).collect(),
        }
    }
}

impl Confirmed {
    /// The events that nobody announces, since they can be seen.
    pub fn changes_since(&self, old: &Self) -> Vec<Event> {
        let Self { room, stage, .. } = self;
        let mut events = run_news((old.tick, &old.board), (self.tick, &self.board), room, stage);
        if stage.rule.objective(stage).is_some() {
            events.extend(hill_points(&old.board, &self.board));
        }
        for orb in self.orbs.iter().filter(|orb| orb.is_alive()) {
            let was = old.orbs.iter().find(|was| was.player == orb.player && was.is_alive());
            events
                .extend(was.into_iter().flat_map(|was| changes::between(was, orb, &stage.content)));
        }
        let has_arrived = |drone: &&Drone| {
            let was = old.drones.binary_search_by_key(&drone.id, |was| was.id);
            drone.is_solid() && was.is_ok_and(|index| !old.drones[index].is_solid())
        };
        let arrived = self.drones.iter().find(has_arrived);
        events.extend(arrived.map(|drone| Event::DroneArrived { at: drone.position }));
        events
    }
}
