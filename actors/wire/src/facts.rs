//! The encoding of what the host announces.

use bankshot_content::{Id, Item};
use bankshot_rules::{
    Angle, Fact, Hit, Launch, Outcome, POSITION_STEP, Parry, PlayerId, Reach, ShotId, Team, Tick,
    TimeScale,
};
use glam::Vec2;

use crate::{
    Malformed,
    bits::{Reader, Writer},
    drones,
    messages::MAX_COORDINATE,
    narrow,
};

/// More than a datagram's worth and a tick in which every live shot hits.
const MAX_FACTS: usize = 8192;

/// Writes `facts`, which are in order and no later than `tick`.
pub(crate) fn write<'a>(
    writer: &mut Writer,
    facts: impl Iterator<Item = &'a (Tick, Fact)>,
    tick: Tick,
) {
    for &(when, fact) in facts {
        writer.flag(true);
        writer.unsigned(tick - when, 2);
        write_fact(writer, fact);
    }
    writer.flag(false);
}

pub(crate) fn read(
    reader: &mut Reader<'_>,
    tick: Tick,
    speed: TimeScale,
) -> Result<Vec<(Tick, Fact)>, Malformed> {
    let mut facts = Vec::new();
    while reader.flag()? {
        let when =
            tick.checked_sub(reader.unsigned(2)? as Tick).filter(|_| facts.len() < MAX_FACTS);
        let when = when.ok_or(Malformed::OutOfRange("list of events"))?;
        facts.push((when, read_fact(reader, when, speed)?));
    }
    Ok(facts)
}

/// The commonest facts have the shortest tags.
fn write_fact(writer: &mut Writer, fact: Fact) {
    let mut begin = |tag: u8, player: PlayerId| {
        writer.unsigned(tag, 1);
        writer.unsigned(player.0, 3);
    };
    match fact {
        Fact::Launched(launch) => {
            begin(0, launch.shooter);
            write_launch(writer, launch);
        }
        Fact::Hit(Hit { shot, victim, outcome }) => {
            begin(1, victim);
            write_shot(writer, shot);
            write_outcome(writer, outcome);
        }
        Fact::Spawned { player } => begin(2, player),
        Fact::PickedUp { player, item } => {
            begin(3, player);
            writer.signed(item_number(Some(item)), 2);
        }
        Fact::Parried(Parry { shot, launch }) => {
            begin(4, launch.shooter);
            write_shot(writer, shot);
            write_launch(writer, launch);
        }
        Fact::Captured { player } => begin(5, player),
        Fact::Drone(strike) => {
            begin(7, strike.player);
            drones::write_strike(writer, strike);
        }
        Fact::Blocked(shot) => {
            begin(6, shot.shooter);
            write_shot(writer, shot);
        }
    }
}

fn write_shot(writer: &mut Writer, shot: ShotId) {
    writer.unsigned(shot.shooter.0, 3);
    writer.unsigned(shot.number, 5);
    writer.unsigned(shot.pellet, 0);
}

/// Its tick, its shooter and the game's speed are known from elsewhere.
fn write_launch(writer: &mut Writer, launch: Launch) {
    writer.unsigned(launch.number, 5);
    writer.unsigned(launch.team.map_or(0, |team| team.index() as u64 + 1), 0);
    for steps in (launch.origin / POSITION_STEP).to_array() {
        writer.signed(steps as i64, 14);
    }
    writer.fixed(launch.aim.0.into(), u16::BITS);
    writer.unsigned(launch.weapon.index(), 0);
    writer.unsigned(id_number(launch.kit) as u64, 0);
    // Most launches have none of these, and few have two.
    let extras = [launch.extra_bounces, launch.charge, launch.reach.0, launch.parry];
    for (index, extra) in extras.into_iter().enumerate().filter(|&(_, extra)| extra > 0) {
        writer.flag(true);
        writer.fixed(index as u64, 2);
        writer.fixed(extra.into(), u8::BITS);
    }
    writer.flag(false);
}

fn write_outcome(writer: &mut Writer, outcome: Outcome) {
    match outcome {
        Outcome::Wasted => writer.fixed(0, 2),
        Outcome::Shielded => writer.fixed(1, 2),
        Outcome::Hurt { damage } => {
            writer.fixed(2, 2);
            writer.unsigned(damage, 6);
        }
        Outcome::Killed { weapon, bounces, points } => {
            writer.fixed(3, 2);
            writer.unsigned(weapon.index(), 0);
            writer.unsigned(bounces, 1);
            writer.signed(points.into(), 2);
        }
    }
}

pub(crate) fn read_number<T: TryFrom<i64>>(
    reader: &mut Reader<'_>,
    order: u32,
) -> Result<T, Malformed> {
    narrow(reader.unsigned(order)?, "event")
}

fn read_fact(reader: &mut Reader<'_>, tick: Tick, speed: TimeScale) -> Result<Fact, Malformed> {
    let (tag, player) = (reader.unsigned(1)?, PlayerId(read_number(reader, 3)?));
    let known = Launch { tick, shooter: player, time_scale: speed, ..Launch::default() };
    Ok(match tag {
        0 => Fact::Launched(read_launch(reader, known)?),
        1 => Fact::Hit(Hit {
            shot: read_shot(reader)?,
            victim: player,
            outcome: read_outcome(reader)?,
        }),
        2 => Fact::Spawned { player },
        3 => Fact::PickedUp {
            player,
            item: numbered_item(reader.signed(2)?)?.ok_or(Malformed::OutOfRange("item"))?,
        },
        4 => Fact::Parried(Parry {
            shot: read_shot(reader)?,
            launch: read_launch(reader, Launch { tick: tick + 1, ..known })?,
        }),
        5 => Fact::Captured { player },
        6 => Fact::Blocked(read_shot(reader)?),
        7 => Fact::Drone(drones::read_strike(reader, player)?),
        _ => return Err(Malformed::OutOfRange("event")),
    })
}

fn read_shot(reader: &mut Reader<'_>) -> Result<ShotId, Malformed> {
    Ok(ShotId {
        shooter: PlayerId(read_number(reader, 3)?),
        number: read_number(reader, 5)?,
        pellet: read_number(reader, 0)?,
    })
}

fn read_launch(reader: &mut Reader<'_>, known: Launch) -> Result<Launch, Malformed> {
    let launch = Launch {
        number: read_number(reader, 5)?,
        team: (read_number::<usize>(reader, 0)?.checked_sub(1))
            .and_then(|i| Team::BOTH.get(i).copied()),
        origin: place([reader.signed(14)?, reader.signed(14)?], POSITION_STEP)?,
        aim: Angle(reader.fixed(u16::BITS)? as u16),
        weapon: Id::new(read_number(reader, 0)?),
        kit: numbered_id(reader.unsigned(0)?)?,
        ..known
    };
    let mut extras = [0; 4];
    while reader.flag()? {
        let index = reader.fixed(2)? as usize;
        extras[index] = reader.fixed(u8::BITS)? as u8;
    }
    let [extra_bounces, charge, reach, parry] = extras;
    Ok(Launch { extra_bounces, charge, reach: Reach(reach), parry, ..launch })
}

fn read_outcome(reader: &mut Reader<'_>) -> Result<Outcome, Malformed> {
    Ok(match reader.fixed(2)? {
        0 => Outcome::Wasted,
        1 => Outcome::Shielded,
        2 => Outcome::Hurt { damage: read_number(reader, 6)? },
        _ => Outcome::Killed {
            weapon: Id::new(read_number(reader, 0)?),
            bounces: read_number(reader, 1)?,
            points: narrow(reader.signed(2)?, "points")?,
        },
    })
}

/// A position or velocity from its whole steps.
pub(crate) fn place(steps: [i64; 2], step: f32) -> Result<Vec2, Malformed> {
    let point = Vec2::from(steps.map(|steps| steps as f32)) * step;
    (point.abs().max_element() <= MAX_COORDINATE)
        .then_some(point)
        .ok_or(Malformed::OutOfRange("position"))
}

/// Power-ups count up from 1 and weapons down from −1.
pub(crate) fn item_number(item: Option<Item>) -> i64 {
    match item {
        None => 0,
        Some(Item::PowerUp(id)) => i64::from(id.index()) + 1,
        Some(Item::Weapon(id)) => -i64::from(id.index()) - 1,
    }
}

pub(crate) fn numbered_item(number: i64) -> Result<Option<Item>, Malformed> {
    Ok(match number {
        0 => None,
        1.. => Some(Item::PowerUp(Id::new(narrow(number - 1, "item")?))),
        _ => Some(Item::Weapon(Id::new(narrow(-number - 1, "item")?))),
    })
}

/// Ids count from 1, and none is 0.
pub(crate) fn id_number<T>(id: Option<Id<T>>) -> i64 {
    id.map_or(0, |id| i64::from(id.index()) + 1)
}

pub(crate) fn numbered_id<T>(number: i64) -> Result<Option<Id<T>>, Malformed> {
    (number != 0).then(|| narrow(number - 1, "id").map(Id::new)).transpose()
}
