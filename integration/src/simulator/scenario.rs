//! What one run of the simulator is made of.

use std::time::Duration;

use bankshot_content::Kind;
use bankshot_host::RoomConfig;
use bankshot_link::Faults;
use bankshot_rules::Setting;
use fastrand::Rng;

use crate::harness::{Room, RoomBuilder};

const PLAYERS: usize = 8;
/// The guests on each line of a scenario with couches. Even a duel has places for these ten people.
const COUCHES: [usize; 6] = [3, 1, 0, 0, 0, 0];

/// One client's connection and machine.
#[derive(Clone, Debug)]
pub struct Line {
    /// Each direction suffers these.
    pub faults: Faults,
    /// The speed of its clock, where the host's is 1.
    pub clock_rate: f64,
    pub frames_per_second: u32,
    /// How many others play on its screen.
    pub guests: usize,
}

impl Line {
    /// Each packet, each way, is early or late by up to `jitter_ms`.
    pub fn new(round_trip_ms: u64, jitter_ms: u64, loss_percent: u8) -> Self {
        let (delay, jitter) =
            (Duration::from_millis(round_trip_ms) / 2, Duration::from_millis(jitter_ms));
        let faults =
            Faults { delay, jitter, loss: f32::from(loss_percent) / 100.0, ..Faults::default() };
        Self { faults, clock_rate: 1.0, frames_per_second: 60, guests: 0 }
    }
}

#[derive(Clone, Debug)]
pub struct Scenario {
    pub seed: u64,
    pub room: RoomConfig,
    pub lines: Vec<Line>,
    /// Whether to keep every picture that the clients draw.
    pub keeps_pictures: bool,
}

impl Scenario {
    pub fn new(seed: u64, room: RoomBuilder, lines: Vec<Line>) -> Self {
        let min_people = lines.iter().map(|line| 1 + line.guests as u8).sum();
        let room = RoomConfig { min_people, ..room.seed(seed).config() };
        Self { seed, room, lines, keeps_pictures: false }
    }

    /// Eight players in the default match, all on the same kind of line.
    pub fn deathmatch(seed: u64, seconds: u32, line: &Line) -> Self {
        let room = Room::with([]).map("crossfire").set(Setting::DurationSeconds(seconds));
        Self { keeps_pictures: true, ..Self::new(seed, room, vec![line.clone(); PLAYERS]) }
    }

    /// Eight players in a short match of any mode, map and weapon, each on a bad line of their own:
    /// up to 400 ms round trip, 30% loss and 5 s of outage. Every fifth seed has couches in their place.
    pub fn random(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let shipped = bankshot_content::Sources::shipped();
        let mut any = |kind| {
            let ids: Vec<_> =
                shipped.files().filter(|file| file.kind == kind).map(|file| &file.id).collect();
            ids[rng.usize(..ids.len())].clone()
        };
        let room =
            (Room::with([]).mode(&any(Kind::Mode)).map(&any(Kind::Map)).weapon(&any(Kind::Weapon)))
                .edit(Kind::Tuning, "game", "countdown = 3", "countdown = 0.5")
                .edit(Kind::Tuning, "game", "final_shot = 3", "final_shot = 0.5")
                .set(Setting::DurationSeconds(rng.u32(6..=10)))
                .set(Setting::FriendlyFire(rng.bool()));
        let guests: &[usize] = if seed % 5 == 2 { &COUCHES } else { &[0; PLAYERS] };
        let line = |&guests| Line { guests, ..random_line(&mut rng) };
        Self::new(seed, room, guests.iter().map(line).collect())
    }
}

fn random_line(rng: &mut Rng) -> Line {
    // One draw in four is the worst that there is.
    let mut up_to = |worst: u64| if rng.u8(..4) == 0 { worst } else { rng.u64(..=worst) };
    let (round_trip, loss, outage) = (up_to(400), up_to(30), up_to(5000));
    let mut line = Line::new(round_trip, up_to(round_trip / 4), loss as u8);
    line.faults.duplication = rng.f32() * 0.1;
    if rng.u8(..4) == 0 {
        let begins = Duration::from_millis(rng.u64(4000..12_000));
        line.faults.outages.push(begins..begins + Duration::from_millis(outage));
    }
    line.clock_rate = 1.0 + (rng.f64() - 0.5) * 0.01;
    line.frames_per_second = [30, 60, 60, 144][rng.usize(..4)];
    line
}
