//! A deathmatch of sixteen connected people, who keep a given number of shots in the air.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use bankshot_content::{ContentKind, MAX_SEATS};
use bankshot_host::{RoomConfig, RoomHandle};
use bankshot_rules::{Angle, CouchSlot, Frame, Input, MoveStick, SettingChange, Settings};
use glam::{Vec2, vec2};
use tokio::runtime::{Builder, Runtime};

use crate::scripted_client::{ScriptedClient, tough_content};

const WEAPON: &str = "rounds = 8\nreload = 0.02\nbetween_shots = 0.02\nlife = 3\npellets = 5\n\
                      spread = 24\nspeed = 18\nbounces = 200\ndamage = 1";
/// That of the largest shipped map.
const ARENA: Vec2 = vec2(44.0, 25.0);

pub struct DeathmatchLoad {
    runtime: Runtime,
    room: RoomHandle,
    players: Vec<ScriptedClient>,
    shots: usize,
    pub frame: Arc<Frame>,
}

/// Walls on a grid. However many there are, their lengths add up to the same.
fn map(walls: usize) -> String {
    let columns = (walls as f32 * 1.25).sqrt().round() as usize;
    let cell = (ARENA - 6.0) / vec2(columns as f32, walls.div_ceil(columns) as f32);
    let wall = |index: usize| {
        let place = vec2((index % columns) as f32, (index / columns) as f32) + 0.5;
        let (center, length) = (place * cell - (ARENA - 6.0) / 2.0, 60.0 / walls as f32);
        format!("{{ center = {center}, size = [{length}, 0.3], yaw = {} }}", index * 37)
    };
    let spawn = |seat: i32| format!("{{ at = [{}, {}] }}", seat / 2 * 5 - 18, seat % 2 * 22 - 11);
    let walls: Vec<_> = (0..walls).map(wall).collect();
    let spawns: Vec<_> = (0..MAX_SEATS as i32).map(spawn).collect();
    format!("size = {ARENA}\nwalls = [{}]\nspawns = [{}]", walls.join(","), spawns.join(","))
}

impl DeathmatchLoad {
    /// The people share the `connections` evenly. It returns once the match is in full swing.
    pub fn new(connections: usize, shots: usize, walls: usize) -> Self {
        let content = tough_content(&[
            (ContentKind::Weapon, "blaster", WEAPON),
            (ContentKind::Map, "grid", &map(walls)),
        ]);
        let mut settings = Settings::new(&content);
        let map = content.maps.find("grid").expect("it is above");
        for setting in [
            SettingChange::Map(map.into()),
            SettingChange::DurationSeconds(86_400),
            SettingChange::Target(0),
        ] {
            settings.set(setting, &content);
        }
        let runtime = Builder::new_current_thread().build().expect("a runtime starts");
        let (room, players, frame) = runtime.block_on(async {
            let room = RoomHandle::open(RoomConfig::new(content, settings, 1));
            let mut players = Vec::new();
            for number in 0..connections as u32 {
                let client = ScriptedClient::join(&room, number).await;
                let guests = &CouchSlot::GUESTS[..MAX_SEATS / connections - 1];
                for &slot in guests {
                    client.add_guest(slot);
                }
                players.push(client);
            }
            let frame = room.tick().await.expect("the room runs");
            (room, players, frame)
        });
        let mut load = Self { runtime, room, players, shots, frame };
        for _ in 0..1000 {
            _ = load.tick();
        }
        assert_eq!(load.frame.orbs.len(), MAX_SEATS);
        load
    }

    /// Runs one tick, and gives the host's time from the players' inputs to their snapshots.
    pub fn tick(&mut self) -> Duration {
        let (tick, missing) =
            (self.frame.tick, self.shots.saturating_sub(self.frame.projectiles.shots.len()));
        // Everyone runs and turns all the time, and the turn to fire goes round.
        let inputs: [_; MAX_SEATS] = std::array::from_fn(|seat| {
            let phase = tick + seat as u64 * 4099;
            Input {
                movement: MoveStick::new(Vec2::from_angle((phase / 40 % 1000) as f32 * 2.4)),
                aim: Angle((phase * 331) as u16),
                fire_held: (tick as usize + seat) % MAX_SEATS < missing.div_ceil(20),
                ..Input::default()
            }
        });
        let couches = inputs.chunks(MAX_SEATS / self.players.len());
        for (player, couch) in self.players.iter_mut().zip(couches) {
            assert!(player.play(tick, couch), "a player was sent away");
        }
        let start = Instant::now();
        self.frame = self.runtime.block_on(self.room.tick()).expect("the room runs");
        start.elapsed()
    }
}
