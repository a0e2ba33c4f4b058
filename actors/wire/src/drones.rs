//! Drones on the wire.
//!
//! A snapshot has room for only so many, and holds those that its client most needs to hear of. Each
//! record stands alone, so a lost one is simply made up for by the next. A drone's end is a
//! [`DroneContact`], which like every fact is sure to arrive.

use bankshot_content::Id;
use bankshot_rules::{
    Angle, Drone, DroneContact, DroneContactResult, DroneId, DroneState, Frame, MAX_DRONES,
    PlayerId, RamResult, Tick, TimeScale, Timer,
};

use crate::{
    Result,
    bits::{BitReader, BitWriter},
    numbers::{read_point, write_point},
    one_of, require,
};

/// The most that drones add to a datagram.
pub const DRONE_BUDGET_BYTES: usize = 480;
/// No record is shorter or longer, whatever its values.
const MIN_RECORD_BYTES: usize = 5;
const MAX_RECORD_BYTES: usize = 40;
const STEP: f32 = 1.0 / 64.0;
const HEADING_BITS: u32 = 8;
/// A drone this many meters from a viewer's orb is sent half as often as one that touches it.
const NEAR: f32 = 3.0;
const DRONE_STATES: [DroneState; 4] =
    [DroneState::Hunting, DroneState::Arriving, DroneState::WindingUp, DroneState::Lunging];
const RAMS: [RamResult; 3] = [RamResult::Harmless, RamResult::Hurt, RamResult::Fatal];

/// When one client was last sent each drone.
#[derive(Debug, Default)]
pub(crate) struct DroneScheduler {
    /// In order of ids.
    sent: Vec<(DroneId, Tick)>,
}

impl DroneScheduler {
    /// Writes the most urgent drones, until `writer` holds `limit` bytes. With no limit, it writes all.
    pub(crate) fn write(
        &mut self,
        writer: &mut BitWriter,
        frame: &Frame,
        viewer: PlayerId,
        limit: Option<usize>,
    ) {
        // An id may come round again with a new match, and is then sent no later than any other.
        let mut known = std::mem::take(&mut self.sent).into_iter().peekable();
        let last_sent = |drone: &Drone| {
            while known.next_if(|&(id, _)| id < drone.id).is_some() {}
            known.next_if(|&(id, _)| id == drone.id).unwrap_or((drone.id, 0))
        };
        self.sent = frame.swarm.drones.iter().map(last_sent).collect();

        let is_local = |orb: &&bankshot_rules::Orb| frame.room.owner_of(orb.player) == viewer;
        let orbs: Vec<_> = frame.orbs.iter().filter(is_local).map(|orb| orb.position).collect();
        let urgency = |(index, (drone, &(_, sent))): (usize, (&Drone, &(DroneId, Tick)))| {
            let distance = orbs.iter().map(|orb| orb.distance(drone.position)).reduce(f32::min);
            (frame.tick.saturating_sub(sent) as f32 / (NEAR + distance.unwrap_or(0.0)), index)
        };
        let mut queue: Vec<_> =
            frame.swarm.drones.iter().zip(&self.sent).enumerate().map(urgency).collect();
        let by_urgency = |a: &(f32, usize), b: &(f32, usize)| b.0.total_cmp(&a.0);
        let most = DRONE_BUDGET_BYTES / MIN_RECORD_BYTES;
        if limit.is_some() && queue.len() > most {
            queue.select_nth_unstable_by(most, by_urgency);
            queue.truncate(most);
        }
        queue.sort_unstable_by(by_urgency);

        let limit = limit.map_or(usize::MAX, |limit| limit.min(writer.len() + DRONE_BUDGET_BYTES));
        for (_, index) in queue {
            if writer.len() + MAX_RECORD_BYTES > limit {
                break;
            }
            writer.flag(true);
            write_drone(writer, &frame.swarm.drones[index]);
            self.sent[index].1 = frame.tick;
        }
        writer.flag(false);
    }
}

pub(crate) fn read(reader: &mut BitReader<'_>) -> Result<Vec<Drone>> {
    let mut drones = Vec::new();
    while reader.flag()? {
        require(drones.len() < MAX_DRONES, "number of drones")?;
        drones.push(read_drone(reader)?);
    }
    Ok(drones)
}

fn write_timer(writer: &mut BitWriter, timer: Timer) {
    writer.unsigned(timer.0.div_ceil(Timer::PER_TICK), 0);
}

fn write_drone(writer: &mut BitWriter, drone: &Drone) {
    writer.unsigned(drone.id.0, 8);
    writer.unsigned(drone.kind.index(), 2);
    write_point(writer, drone.position, STEP, 10);
    let heading = u32::from(Angle::toward(drone.heading).0) + (1 << (15 - HEADING_BITS));
    writer.fixed((heading >> (16 - HEADING_BITS)).into(), HEADING_BITS);
    writer.unsigned(drone.wounds, 0);
    writer
        .unsigned(DRONE_STATES.iter().position(|&mood| mood == drone.mood).unwrap_or(0) as u64, 0);
    write_timer(writer, drone.timer);
    write_timer(writer, drone.slowed);
    if drone.slowed.is_running() {
        writer.unsigned(drone.slowed_to.0, 9);
    }
}

fn read_drone(reader: &mut BitReader<'_>) -> Result<Drone> {
    let mut drone = Drone {
        id: DroneId(reader.number(8)?),
        kind: Id::new(reader.number(2)?),
        position: read_point(reader, STEP, 10)?,
        heading: Angle((reader.fixed(HEADING_BITS)? << (16 - HEADING_BITS)) as u16).direction(),
        wounds: reader.number(0)?,
        mood: one_of(&DRONE_STATES, reader.unsigned(0)?, "drone")?,
        timer: Timer::ticks(reader.number(0)?),
        slowed: Timer::ticks(reader.number(0)?),
        slowed_to: TimeScale::NORMAL,
    };
    if drone.slowed.is_running() {
        drone.slowed_to = TimeScale(reader.number(9)?);
    }
    Ok(drone)
}

/// All of a strike but its player.
pub(crate) fn write_strike(writer: &mut BitWriter, strike: DroneContact) {
    writer.unsigned(strike.drone.0, 8);
    writer.unsigned(strike.kind.index(), 2);
    match strike.struck {
        DroneContactResult::Destroyed { combo, points, is_bank } => {
            writer.fixed(0, 2);
            writer.unsigned(combo, 1);
            writer.signed(points.into(), 6);
            writer.flag(is_bank);
        }
        DroneContactResult::Dented => writer.fixed(1, 2),
        DroneContactResult::Blocked { number, pellet } => {
            writer.fixed(2, 2);
            writer.unsigned(number, 5);
            writer.unsigned(pellet, 0);
        }
        DroneContactResult::Rammed(ram) => {
            writer.fixed(3, 2);
            writer.fixed(ram as u64, 2);
        }
    }
}

pub(crate) fn read_strike(reader: &mut BitReader<'_>, player: PlayerId) -> Result<DroneContact> {
    let (drone, kind) = (DroneId(reader.number(8)?), Id::new(reader.number(2)?));
    let struck = match reader.fixed(2)? {
        0 => DroneContactResult::Destroyed {
            combo: reader.number(1)?,
            points: crate::narrow(reader.signed(6)?, "points")?,
            is_bank: reader.flag()?,
        },
        1 => DroneContactResult::Dented,
        2 => DroneContactResult::Blocked { number: reader.number(5)?, pellet: reader.number(0)? },
        _ => DroneContactResult::Rammed(one_of(&RAMS, reader.fixed(2)? as i64, "event")?),
    };
    Ok(DroneContact { drone, kind, player, struck })
}
