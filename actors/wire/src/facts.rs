//! The encoding of what the host announces.

use bankshot_content::{Id, Item};
use bankshot_rules::{
    Angle, Fact, Hit, Launch, Outcome, POSITION_STEP, PlayerId, ShotId, Team, Tick,
};
use glam::Vec2;

use crate::{
    Malformed,
    bits::{Reader, Writer},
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

pub(crate) fn read(reader: &mut Reader<'_>, tick: Tick) -> Result<Vec<(Tick, Fact)>, Malformed> {
    let mut facts = Vec::new();
    while reader.flag()? {
        let when =
            tick.checked_sub(reader.unsigned(2)? as Tick).filter(|_| facts.len() < MAX_FACTS);
        let when = when.ok_or(Malformed::OutOfRange("list of events"))?;
        facts.push((when, read_fact(reader, when)?));
    }
    Ok(facts)
}

fn write_fact(writer: &mut Writer, fact: Fact) {
    let (tag, player) = match fact {
        Fact::Launched(launch) => (0, launch.shooter),
        Fact::Hit(hit) => (1, hit.shot.shooter),
        Fact::Spawned { player } => (2, player),
        Fact::PickedUp { player, .. } => (3, player),
    };
    writer.fixed(tag, 2);
    writer.unsigned(player.0, 3);
    match fact {
        Fact::Launched(launch) => {
            writer.unsigned(launch.number, 5);
            writer.unsigned(launch.team.map_or(0, |team| team.index() as u64 + 1), 0);
            for steps in (launch.origin / POSITION_STEP).to_array() {
                writer.signed(steps as i64, 14);
            }
            writer.fixed(launch.aim.0.into(), u16::BITS);
            writer.unsigned(launch.weapon.index(), 0);
            writer.unsigned(launch.extra_bounces, 0);
        }
        Fact::Hit(Hit { shot, victim, outcome }) => {
            writer.unsigned(shot.number, 5);
            writer.unsigned(shot.pellet, 0);
            writer.unsigned(victim.0, 3);
            write_outcome(writer, outcome);
        }
        Fact::Spawned { .. } => {}
        Fact::PickedUp { item, .. } => writer.signed(item_number(Some(item)), 2),
    }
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

fn read_number<T: TryFrom<i64>>(reader: &mut Reader<'_>, order: u32) -> Result<T, Malformed> {
    narrow(reader.unsigned(order)?, "event")
}

fn read_fact(reader: &mut Reader<'_>, tick: Tick) -> Result<Fact, Malformed> {
    let (tag, player) = (reader.fixed(2)?, PlayerId(read_number(reader, 3)?));
    Ok(match tag {
        0 => Fact::Launched(Launch {
            tick,
            shooter: player,
            number: read_number(reader, 5)?,
            team: (read_number::<usize>(reader, 0)?.checked_sub(1))
                .and_then(|i| Team::BOTH.get(i).copied()),
            origin: place([reader.signed(14)?, reader.signed(14)?], POSITION_STEP)?,
            aim: Angle(reader.fixed(u16::BITS)? as u16),
            weapon: Id::new(read_number(reader, 0)?),
            extra_bounces: read_number(reader, 0)?,
        }),
        1 => Fact::Hit(Hit {
            shot: ShotId {
                shooter: player,
                number: read_number(reader, 5)?,
                pellet: read_number(reader, 0)?,
            },
            victim: PlayerId(read_number(reader, 3)?),
            outcome: read_outcome(reader)?,
        }),
        2 => Fact::Spawned { player },
        _ => Fact::PickedUp {
            player,
            item: numbered_item(reader.signed(2)?)?.ok_or(Malformed::OutOfRange("item"))?,
        },
    })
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
