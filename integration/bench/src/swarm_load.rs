//! A run of Collapse far beyond any real one, through a room's own actors.

use bankshot_content::ContentKind;
use bankshot_host::{RoomConfig, RoomHandle};
use bankshot_rules::{Angle, Drone, DroneId, Input, SettingChange, Settings, Tick};
use glam::Vec2;
use tokio::runtime::{Builder, Runtime};

use crate::scripted_client::{ScriptedClient, tough_content};

pub const DRONES: usize = 500;
pub const SHOTS: usize = 200;
/// The drones are spread out afresh this often, before any reaches an orb.
const REGROUP_TICKS: Tick = 20;

/// Four players each keep two volleys of 25 in the air, and drones and orbs are too tough to die.
const FILES: [(ContentKind, &str, &str); 3] = [
    (
        ContentKind::Weapon,
        "blaster",
        "rounds = 1\nreload = 29.98\nlife = 60\npellets = 25\nspread = 340\n\
         speed = 12\nbounces = 200\ndamage = 1",
    ),
    (ContentKind::Drone, "mite", "speed = 2.6\nveer = 80\nhealth = 10000\ndamage = 1"),
    (
        ContentKind::Mode,
        "collapse",
        "rule = 'run'\nmap = 'cell'\nclock = 86400\nshrinking = true\narm_after = 60\n\
         waves = { every = 600, breather = 600, budget = 0.1, growth = 0 }",
    ),
];

pub struct SwarmLoad {
    runtime: Runtime,
    room: RoomHandle,
    players: Vec<ScriptedClient>,
    drones: Vec<Drone>,
    tick: Tick,
}

impl Default for SwarmLoad {
    fn default() -> Self {
        let content = tough_content(&FILES);
        let mut settings = Settings::new(&content);
        settings.set(
            SettingChange::Mode(content.modes.find("collapse").expect("it is above")),
            &content,
        );
        let kind = content.drones.find("mite").expect("it is above");
        let drone = |index: u32| {
            let heading = Vec2::from_angle(index as f32 * 2.4);
            let reach = (0.4 + 0.6 * index as f32 / DRONES as f32).sqrt() * Vec2::new(14.0, 8.0);
            Drone {
                id: DroneId(index),
                kind,
                position: heading.perp() * reach,
                heading,
                ..Drone::default()
            }
        };

        let runtime = Builder::new_current_thread().build().expect("a runtime starts");
        let room =
            runtime.block_on(async { RoomHandle::open(RoomConfig::new(content, settings, 1)) });
        let players =
            (0..4).map(|seat| runtime.block_on(ScriptedClient::join(&room, seat))).collect();
        let mut load = Self { runtime, room, players, drones: Vec::new(), tick: 0 };
        while load.tick().1 < SHOTS {}
        load.drones = (0..DRONES as u32).map(drone).collect();
        while load.tick().0 < DRONES {}
        load
    }
}

impl SwarmLoad {
    /// One tick, from the players' inputs to their snapshots. Gives the numbers of drones and shots.
    pub fn tick(&mut self) -> (usize, usize) {
        for (player, seat) in self.players.iter_mut().zip(0..) {
            let input = Input { aim: Angle(seat * 9000), fire_held: true, ..Input::default() };
            assert!(player.play(self.tick, &[input]), "a player was sent away");
        }
        let frame = self.runtime.block_on(async {
            if self.tick.is_multiple_of(REGROUP_TICKS) && !self.drones.is_empty() {
                self.room.replace_drones(self.drones.clone()).await?;
            }
            self.room.tick().await
        });
        let frame = frame.expect("the room runs");
        self.tick = frame.tick;
        (frame.swarm.drones.len(), frame.projectiles.shots.len())
    }
}
