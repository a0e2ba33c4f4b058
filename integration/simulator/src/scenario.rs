//! What one run of the simulator is made of.

use std::{sync::LazyLock, time::Duration};

use bankshot_content::{Catalog, Content, ContentKind, Id};
use bankshot_host::{DedicatedConfig, RoomConfig};
use bankshot_link::LinkFaults;
use bankshot_rules::{MapChoice, SettingChange};
use fastrand::Rng;

use bankshot_actor_tests::harness::{Room, RoomBuilder};

const PLAYERS: usize = 8;
const SPEEDS: [u8; 8] = [25, 70, 100, 100, 100, 100, 150, 200];
/// The guests on each line of a scenario with couches. Even a duel has places for these ten people.
const COUCHES: [usize; 6] = [3, 1, 0, 0, 0, 0];

/// One client's connection and machine.
#[derive(Clone, Debug)]
pub struct ClientConditions {
    /// Each direction suffers these.
    pub faults: LinkFaults,
    /// The speed of its clock, where the host's is 1.
    pub clock_rate: f64,
    pub frames_per_second: u32,
    /// How many others play on its screen.
    pub guests: usize,
    /// A browser cannot.
    pub can_host: bool,
    /// Its autopilots run at full speed in one of eight directions, or not at all.
    pub moves_by_keys: bool,
}

impl ClientConditions {
    /// Each packet, each way, is early or late by up to `jitter_ms`.
    pub fn new(round_trip_ms: u64, jitter_ms: u64, loss_percent: u8) -> Self {
        let (delay, jitter) =
            (Duration::from_millis(round_trip_ms) / 2, Duration::from_millis(jitter_ms));
        let faults = LinkFaults {
            delay,
            jitter,
            loss: f32::from(loss_percent) / 100.0,
            ..LinkFaults::default()
        };
        Self {
            faults,
            clock_rate: 1.0,
            frames_per_second: 60,
            guests: 0,
            can_host: true,
            moves_by_keys: false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Scenario {
    pub seed: u64,
    /// Unless it is a dedicated room, the first line's machine hosts it.
    pub room: RoomConfig,
    pub lines: Vec<ClientConditions>,
    /// Whether to keep every picture that the clients draw.
    pub keeps_pictures: bool,
}

impl Scenario {
    pub fn new(seed: u64, room: RoomBuilder, lines: Vec<ClientConditions>) -> Self {
        let min_people = lines.iter().map(|line| 1 + line.guests as u8).sum();
        let dedicated = Some(DedicatedConfig::default());
        let room = RoomConfig { min_people, dedicated, ..room.seed(seed).config() };
        Self { seed, room, lines, keeps_pictures: false }
    }

    /// The same, with the first line's player as the host.
    pub fn hosted_by_a_player(mut self) -> Self {
        self.room.dedicated = None;
        self
    }

    pub fn deathmatch_room() -> RoomBuilder {
        Room::with([]).map("crossfire")
    }

    /// Eight players in the default match, all on the same kind of line.
    pub fn deathmatch(seed: u64, seconds: u32, line: &ClientConditions) -> Self {
        Self::watched(seed, Self::deathmatch_room(), seconds, line)
    }

    /// The same, with round trips from 20 to 195 ms, ±10 ms of jitter and 2% loss.
    pub fn mixed_pings(seed: u64, seconds: u32) -> Self {
        let line = |index| ClientConditions::new(20 + 25 * index as u64, 10, 2);
        Self {
            lines: (0..PLAYERS).map(line).collect(),
            ..Self::deathmatch(seed, seconds, &line(0))
        }
    }

    /// Eight players, or as many as the mode seats, all on the same kind of line.
    pub fn watched(seed: u64, room: RoomBuilder, seconds: u32, line: &ClientConditions) -> Self {
        let room = room.set(SettingChange::DurationSeconds(seconds));
        let RoomConfig { content, settings, .. } = room.config();
        let lines = vec![line.clone(); PLAYERS.min(content.modes[settings.mode].seats)];
        Self { keeps_pictures: true, ..Self::new(seed, room, lines) }
    }

    /// Eight players in a short match of any mode, map, weapon and speed, with or without kits and
    /// closing walls. Each is on a bad line of their own: up to 400 ms round trip, 30% loss and 5 s
    /// of outage. Every fifth seed has couches in their place.
    pub fn random(seed: u64) -> Self {
        static SHIPPED: LazyLock<Content> = LazyLock::new(Content::shipped);
        let mut rng = Rng::with_seed(seed);
        let mode = &SHIPPED.modes[any(&SHIPPED.modes, &mut rng)];
        let shipped_map = MapChoice::File(any(&SHIPPED.maps, &mut rng));
        let map = match rng.u8(..6) {
            0 => MapChoice::Generated(rng.u32(..1000)),
            1 | 2 => mode.map.map_or(shipped_map, MapChoice::File),
            _ => shipped_map,
        };
        let weapon = &SHIPPED.weapons[any(&SHIPPED.weapons, &mut rng)];
        let speed = SPEEDS[rng.usize(..SPEEDS.len())];
        let seconds = if mode.first_to > 1 { 4 } else { rng.u32(6..=10) };
        let room = (Room::with([]).mode(mode.id()).map(&map.id(&SHIPPED)).weapon(weapon.id()))
            .edit(ContentKind::Tuning, "game", "countdown = 3", "countdown = 0.5")
            .edit(ContentKind::Tuning, "game", "final_shot = 3", "final_shot = 0.5")
            .edit(ContentKind::Tuning, "game", "results = 20", "results = 120")
            .edit(ContentKind::Tuning, "game", "without_vote = 8", "without_vote = 120")
            .edit(ContentKind::Mode, "portals", "capture_time = 1.5", "capture_time = 0.1")
            .edit(ContentKind::Material, "brick", "returns = 20", "returns = 2")
            .edit(ContentKind::Tuning, "game", "pick = 8", "pick = 2")
            .without_other_maps()
            .set(SettingChange::FirstTo(mode.first_to.min(2)))
            .set(SettingChange::SpeedPercent(speed))
            .set(SettingChange::DurationSeconds((seconds * u32::from(speed)).div_ceil(100)))
            .set(SettingChange::FriendlyFire(rng.bool()))
            .set(SettingChange::Kits(rng.u8(..4) == 0))
            .set(SettingChange::Shrinking(mode.shrinking | (rng.u8(..3) == 0)));
        let guests: &[usize] = if seed % 5 == 2 { &COUCHES } else { &[0; PLAYERS] };
        let line = |&guests| ClientConditions { guests, ..random_line(&mut rng) };
        Self::new(seed, room, guests.iter().map(line).collect())
    }
}

fn any<T>(catalog: &Catalog<T>, rng: &mut Rng) -> Id<T> {
    let ids: Vec<_> = catalog.ids().collect();
    ids[rng.usize(..ids.len())]
}

fn random_line(rng: &mut Rng) -> ClientConditions {
    // One draw in four is the worst that there is.
    let mut up_to = |worst: u64| if rng.u8(..4) == 0 { worst } else { rng.u64(..=worst) };
    let (round_trip, loss, outage) = (up_to(400), up_to(30), up_to(5000));
    let mut line = ClientConditions::new(round_trip, up_to(round_trip / 4), loss as u8);
    line.faults.duplication = rng.f32() * 0.1;
    if rng.u8(..4) == 0 {
        let begins = Duration::from_millis(rng.u64(4000..12_000));
        line.faults.outages.push(begins..begins + Duration::from_millis(outage));
    }
    line.clock_rate = 1.0 + (rng.f64() - 0.5) * 0.01;
    line.frames_per_second = [30, 60, 60, 144][rng.usize(..4)];
    line
}

/// The games that are measured beside the default one, each with its name.
pub fn other_games() -> [(&'static str, RoomBuilder); 11] {
    [
        ("kits", Room::with([]).map("crossfire").set(SettingChange::Kits(true))),
        ("portals", Room::with([]).mode("portals").map("triptych")),
        ("ball", Room::with([]).mode("ball").map("pitch")),
        ("flags", Room::with([]).mode("flags").map("outposts")),
        ("collapse", Room::with([]).mode("collapse").map("cell")),
        ("bumpers and splitters", Room::with([]).map("pinball").weapon("splitter")),
        ("moving walls and lances", Room::with([]).map("turbine").weapon("lance")),
        ("teleporters and boomerangs", Room::with([]).map("wormhole").weapon("boomerang")),
        ("bricks and grenades", Room::with([]).map("breakout").weapon("grenade")),
        ("ice and mines", Room::with([]).map("rink").weapon("mine")),
        ("glass and seekers", Room::with([]).map("aquarium").weapon("seeker")),
    ]
}
