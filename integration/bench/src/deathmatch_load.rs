//! A deathmatch of sixteen connected people, who run and fire all the time.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use bankshot_content::{CardStack, ContentKind, MAX_SEATS};
use bankshot_host::{RoomConfig, RoomHandle};
use bankshot_rules::{
    Angle, CouchSlot, Frame, Input, MoveStick, OrbEffect, SettingChange, Settings,
};
use glam::{Vec2, vec2};
use tokio::runtime::{Builder, Runtime};

use crate::scripted_client::{ScriptedClient, tough_content};

const WEAPON: &str = "rounds = 8\nreload = 0.02\nbetween_shots = 0.02\nlife = 3\npellets = 5\n\
                      spread = 24\nspeed = 18\nbounces = 200\ndamage = 1";
/// That of the largest shipped map.
const ARENA: Vec2 = vec2(44.0, 25.0);

/// The shipped Blaster, which Draft is played with, but for its damage.
const DRAFT_WEAPON: &str = "rounds = 3\nreload = 1\nbetween_shots = 0.2\nlife = 5\nspeed = 18\n\
                            bounces = 5\ndamage = 1";

/// What a [`DeathmatchLoad`] is made of.
#[derive(Clone, Copy, Debug)]
pub struct DeathmatchWorkload {
    /// The people share them evenly.
    pub connections: usize,
    /// They fire only as much as keeps this many in the air.
    pub shots: usize,
    pub walls: usize,
    /// Each is three spinning walls, a bumper, glass, a brick, two teleporters and a patch of ice.
    pub sets_of_pieces: usize,
    /// With any, everyone holds these and a Blaster.
    pub cards: CardStack,
}

impl Default for DeathmatchWorkload {
    fn default() -> Self {
        Self {
            connections: 16,
            shots: 200,
            walls: 20,
            sets_of_pieces: 0,
            cards: CardStack::default(),
        }
    }
}

pub struct DeathmatchLoad {
    runtime: Runtime,
    room: RoomHandle,
    players: Vec<ScriptedClient>,
    shots: usize,
    pub frame: Arc<Frame>,
}

/// Walls on a grid. However many there are, their lengths add up to the same.
fn plain_walls(count: usize) -> Vec<String> {
    let columns = (count as f32 * 1.25).sqrt().round().max(1.0) as usize;
    let cell = (ARENA - 6.0) / vec2(columns as f32, count.div_ceil(columns) as f32);
    let wall = |index: usize| {
        let place = vec2((index % columns) as f32, (index / columns) as f32) + 0.5;
        let (center, length) = (place * cell - (ARENA - 6.0) / 2.0, 60.0 / count as f32);
        format!("{{ center = {center}, size = [{length}, 0.3], yaw = {} }}", index * 37)
    };
    (0..count).map(wall).collect()
}

fn map(workload: DeathmatchWorkload) -> String {
    let (mut walls, mut teleporters, mut zones) = (plain_walls(workload.walls), vec![], vec![]);
    for set in 0..workload.sets_of_pieces {
        let middle = vec2((set % 5) as f32 - 2.0, (set / 5) as f32 - 0.5) * vec2(8.0, 9.5);
        let row = |y: f32| [-2.7, 0.0, 2.7].map(|x| middle + vec2(x, y));
        let spinning = |at| format!("{{ center = {at}, size = [1.2, 0.3], spin = 60 }}");
        walls.extend(row(-3.0).map(spinning));
        for (at, material) in row(0.0).into_iter().zip(["bumper", "glass", "brick"]) {
            walls.push(format!("{{ center = {at}, radius = 0.5, material = '{material}' }}"));
        }
        let [left, center, right] = row(3.0);
        teleporters.push(format!("{{ at = [{left}, {right}], radius = 0.7 }}"));
        zones.push(format!("{{ center = {center}, size = [2, 2], floor = 'ice' }}"));
    }
    let spawn = |seat: i32| format!("{{ at = [{}, {}] }}", seat / 2 * 5 - 18, seat % 2 * 22 - 11);
    let spawns = (0..MAX_SEATS as i32).map(spawn).collect();
    let [walls, teleporters, zones, spawns] =
        [walls, teleporters, zones, spawns].map(|it| it.join(","));
    format!(
        "size = {ARENA}\nwalls = [{walls}]\nteleporters = [{teleporters}]\nzones = [{zones}]\n\
         spawns = [{spawns}]"
    )
}

impl DeathmatchLoad {
    /// It returns once the match is in full swing.
    pub fn new(workload: DeathmatchWorkload) -> Self {
        let DeathmatchWorkload { connections, shots, cards, .. } = workload;
        let content = tough_content(&[
            (ContentKind::Weapon, "blaster", if cards.is_empty() { WEAPON } else { DRAFT_WEAPON }),
            (ContentKind::Map, "grid", &map(workload)),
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
        load.play(500);
        if !cards.is_empty() {
            load.hand_out(cards);
        }
        load.play(500);
        assert_eq!(load.frame.orbs.len(), MAX_SEATS);
        load
    }

    fn play(&mut self, ticks: usize) {
        for _ in 0..ticks {
            self.tick();
        }
    }

    fn hand_out(&self, cards: CardStack) {
        for mut orb in self.frame.orbs.iter().copied() {
            let spawn = OrbEffect::Spawn { at: orb.position, weapon: orb.weapon, kit: None, cards };
            orb.apply(spawn, &self.frame.stage.content);
            self.runtime.block_on(self.room.replace_orb(orb)).expect("the room runs");
        }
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
