//! Setting a scene with drones.

use std::sync::Arc;

use bankshot_content::ContentKind;
use bankshot_rules::{Drone, DroneContactResult, DroneId, HostEvent};
use glam::Vec2;

use super::{Name, Room, RoomBuilder};

impl RoomBuilder {
    /// Collapse with only the drones that a test puts down, and a `post` that hardly moves.
    pub fn without_waves(self) -> Self {
        self.mode("collapse")
            .file(ContentKind::Drone, "post", "speed = 0.1\ndamage = 20\npoints = 10")
            .edit(ContentKind::Mode, "collapse", "every = ", "every = 600 #")
            .edit(ContentKind::Mode, "collapse", "breather = ", "breather = 600 #")
    }
}

impl Room {
    /// A run for these people on bare floor, whose first wave has come and been taken away.
    pub async fn empty_run(names: impl IntoIterator<Item = Name>) -> Self {
        let mut room = Self::with(names).without_waves().play().await;
        room.put_drones(&[]).await;
        room
    }

    /// Replaces the drones with these kinds at these places, each facing the center.
    pub async fn put_drones(&mut self, drones: &[(&str, (f32, f32))]) {
        self.until(|room| room.frame.scoreboard.run.wave > 0).await;
        let content = self.content();
        let drone = |(&(kind, at), id): (&(&str, (f32, f32)), u32)| Drone {
            id: DroneId(id),
            kind: content.drones.find(kind).unwrap(),
            position: at.into(),
            heading: -Vec2::from(at).normalize_or(Vec2::X),
            ..Drone::default()
        };
        let drones = drones.iter().zip(1000..).map(drone).collect();
        Arc::make_mut(&mut self.edit_world().swarm).replace_drones(drones);
    }

    /// All that has passed between drones and players.
    pub fn strikes(&self) -> Vec<DroneContactResult> {
        let struck = |(_, host_event): &(_, HostEvent)| match host_event {
            HostEvent::Drone(strike) => Some(strike.struck),
            _ => None,
        };
        self.host_events.iter().filter_map(struck).collect()
    }
}
