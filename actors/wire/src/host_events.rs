//! The encoding of what the host announces.

use std::collections::VecDeque;

use bankshot_content::{CardStack, Id, MAX_CARDS, ObjectAction};
use bankshot_rules::{
    Angle, Emote, Hit, HitOutcome, HostEvent, KillFeats, Launch, LaunchModifiers, MAX_MODIFIERS,
    ObjectEvent, POSITION_STEP, Parry, PlayerId, ShotId, SteeringOrder, ThrowDistance, Tick,
    TimeScale,
};

use crate::{
    DecodeError, Result,
    bits::{BitReader, BitWriter},
    drones, narrow,
    numbers::{
        item_number, numbered_item, numbered_source, numbered_team, read_point, source_number,
        team_number, write_point,
    },
    one_of, require,
};

/// More than a datagram's worth and a tick in which every live shot hits.
const MAX_HOST_EVENTS: usize = 8192;

/// Writes `host_events`, which are in order and no later than `tick`.
pub(crate) fn write(writer: &mut BitWriter, host_events: &VecDeque<(Tick, HostEvent)>, tick: Tick) {
    for &(when, host_event) in host_events {
        writer.flag(true);
        writer.unsigned(tick - when, 2);
        write_host_event(writer, host_event);
    }
    writer.flag(false);
}

pub(crate) fn read(
    reader: &mut BitReader<'_>,
    tick: Tick,
    speed: TimeScale,
) -> Result<Vec<(Tick, HostEvent)>> {
    let mut host_events = Vec::new();
    while reader.flag()? {
        require(host_events.len() < MAX_HOST_EVENTS, "list of events")?;
        let when = tick.checked_sub(reader.unsigned(2)? as Tick);
        let when = when.ok_or(DecodeError::OutOfRange("list of events"))?;
        host_events.push((when, read_host_event(reader, when, speed)?));
    }
    Ok(host_events)
}

/// The commonest facts have the shortest tags.
fn write_host_event(writer: &mut BitWriter, host_event: HostEvent) {
    let mut begin = |tag: u8, player: PlayerId| {
        writer.unsigned(tag, 1);
        writer.unsigned(player.0, 3);
    };
    match host_event {
        HostEvent::Launched(launch) => {
            begin(0, launch.shooter);
            write_launch(writer, launch);
        }
        HostEvent::Hit(Hit { shot, victim, outcome }) => {
            begin(1, victim);
            write_shot(writer, shot);
            write_outcome(writer, outcome);
        }
        HostEvent::Spawned { player } => begin(2, player),
        HostEvent::PickedUp { player, item } => {
            begin(3, player);
            writer.signed(item_number(Some(item)), 2);
        }
        HostEvent::Parried(Parry { shot, launch }) => {
            begin(4, launch.shooter);
            write_shot(writer, shot);
            write_launch(writer, launch);
        }
        HostEvent::Object(ObjectEvent { action, kind, player, at }) => {
            begin(5, player.unwrap_or_default());
            writer.flag(player.is_some());
            writer.unsigned(action as u8, 1);
            writer.unsigned(kind.index(), 1);
            write_point(writer, at, ObjectEvent::STEP, 7);
        }
        HostEvent::Drone(strike) => {
            begin(7, strike.player);
            drones::write_strike(writer, strike);
        }
        HostEvent::Blocked(shot) => {
            begin(6, shot.shooter);
            write_pellet(writer, shot);
        }
        HostEvent::Cancelled(shot) => {
            begin(8, shot.shooter);
            write_pellet(writer, shot);
        }
        HostEvent::Steered(SteeringOrder { shot, period, turn }) => {
            begin(9, shot.shooter);
            write_pellet(writer, shot);
            writer.unsigned(period, 2);
            writer.fixed((turn as u8).into(), u8::BITS);
        }
        HostEvent::Emoted { player, emote } => {
            begin(10, player);
            writer.unsigned(emote as u8, 2);
        }
    }
}

fn write_shot(writer: &mut BitWriter, shot: ShotId) {
    writer.unsigned(shot.shooter.0, 3);
    write_pellet(writer, shot);
}

/// A shot whose shooter is known.
fn write_pellet(writer: &mut BitWriter, shot: ShotId) {
    writer.unsigned(shot.number, 5);
    writer.unsigned(shot.pellet, 0);
}

/// Its tick, its shooter and the game's speed are known from elsewhere.
fn write_launch(writer: &mut BitWriter, launch: Launch) {
    writer.unsigned(launch.number, 5);
    writer.unsigned(team_number(launch.team) as u64, 0);
    write_point(writer, launch.origin, POSITION_STEP, 14);
    writer.fixed(launch.aim.0.into(), u16::BITS);
    writer.unsigned(launch.weapon.index(), 0);
    for source in launch.modifiers.iter().map(Some).chain([None]) {
        writer.unsigned(source_number(source) as u64, 0);
    }
    writer.unsigned(launch.modifiers.cards.count() as u64, 0);
    for card in launch.modifiers.cards.iter() {
        writer.unsigned(card.index(), 5);
    }
    // Most launches have none of these, and few have two.
    let extras = [launch.charge, launch.reach.0, launch.parry, launch.rally];
    for (index, extra) in extras.into_iter().enumerate().filter(|&(_, extra)| extra > 0) {
        writer.flag(true);
        writer.fixed(index as u64, 2);
        writer.fixed(extra.into(), u8::BITS);
    }
    writer.flag(false);
}

fn write_outcome(writer: &mut BitWriter, outcome: HitOutcome) {
    match outcome {
        HitOutcome::Wasted => writer.fixed(0, 2),
        HitOutcome::Shielded => writer.fixed(1, 2),
        HitOutcome::Hurt { damage } => {
            writer.fixed(2, 2);
            writer.unsigned(damage, 6);
        }
        HitOutcome::Killed { weapon, bounces, points, feats } => {
            writer.fixed(3, 2);
            writer.unsigned(weapon.index(), 0);
            writer.unsigned(bounces, 1);
            writer.signed(points.into(), 2);
            for flag in feats.flags() {
                writer.flag(flag);
            }
            writer.unsigned(feats.streak, 1);
        }
    }
}

fn read_host_event(reader: &mut BitReader<'_>, tick: Tick, speed: TimeScale) -> Result<HostEvent> {
    let (tag, player) = (reader.unsigned(1)?, PlayerId(reader.number(3)?));
    let known = Launch { tick, shooter: player, time_scale: speed, ..Launch::default() };
    Ok(match tag {
        0 => HostEvent::Launched(read_launch(reader, known)?),
        1 => {
            let shot = read_shot(reader)?;
            HostEvent::Hit(Hit { shot, victim: player, outcome: read_outcome(reader)? })
        }
        2 => HostEvent::Spawned { player },
        3 => HostEvent::PickedUp {
            player,
            item: numbered_item(reader.signed(2)?)?.ok_or(DecodeError::OutOfRange("item"))?,
        },
        4 => HostEvent::Parried(Parry {
            shot: read_shot(reader)?,
            launch: read_launch(reader, Launch { tick: tick + 1, ..known })?,
        }),
        5 => HostEvent::Object(ObjectEvent {
            player: reader.flag()?.then_some(player),
            action: one_of(&ObjectAction::ALL, reader.unsigned(1)?, "event")?,
            kind: Id::new(reader.number(1)?),
            at: read_point(reader, ObjectEvent::STEP, 7)?,
        }),
        6 => HostEvent::Blocked(read_pellet(reader, player)?),
        7 => HostEvent::Drone(drones::read_strike(reader, player)?),
        8 => HostEvent::Cancelled(read_pellet(reader, player)?),
        9 => HostEvent::Steered(SteeringOrder {
            shot: read_pellet(reader, player)?,
            period: reader.number(2)?,
            turn: reader.fixed(u8::BITS)? as u8 as i8,
        }),
        10 => {
            HostEvent::Emoted { player, emote: one_of(&Emote::ALL, reader.unsigned(2)?, "emote")? }
        }
        _ => return Err(DecodeError::OutOfRange("event")),
    })
}

fn read_shot(reader: &mut BitReader<'_>) -> Result<ShotId> {
    let shooter = PlayerId(reader.number(3)?);
    read_pellet(reader, shooter)
}

fn read_pellet(reader: &mut BitReader<'_>, shooter: PlayerId) -> Result<ShotId> {
    Ok(ShotId { shooter, number: reader.number(5)?, pellet: reader.number(0)? })
}

fn read_launch(reader: &mut BitReader<'_>, known: Launch) -> Result<Launch> {
    let launch = Launch {
        number: reader.number(5)?,
        team: numbered_team(reader.unsigned(0)?),
        origin: read_point(reader, POSITION_STEP, 14)?,
        aim: Angle(reader.fixed(u16::BITS)? as u16),
        weapon: Id::new(reader.number(0)?),
        ..known
    };
    let mut sources = Vec::new();
    while let Some(source) = numbered_source(reader.unsigned(0)?)? {
        require(sources.len() < MAX_MODIFIERS, "list of modifiers")?;
        sources.push(source);
    }
    let mut modifiers = LaunchModifiers::from_iter(sources);
    let cards: usize = reader.number(0)?;
    require(cards <= MAX_CARDS, "list of cards")?;
    modifiers.cards =
        (0..cards).map(|_| reader.number(5).map(Id::new)).collect::<Result<CardStack>>()?;
    let mut extras = [0; 4];
    while reader.flag()? {
        let index = reader.fixed(2)? as usize;
        extras[index] = reader.fixed(u8::BITS)? as u8;
    }
    let [charge, reach, parry, rally] = extras;
    Ok(Launch { modifiers, charge, reach: ThrowDistance(reach), parry, rally, ..launch })
}

fn read_outcome(reader: &mut BitReader<'_>) -> Result<HitOutcome> {
    Ok(match reader.fixed(2)? {
        0 => HitOutcome::Wasted,
        1 => HitOutcome::Shielded,
        2 => HitOutcome::Hurt { damage: reader.number(6)? },
        _ => HitOutcome::Killed {
            weapon: Id::new(reader.number(0)?),
            bounces: reader.number(1)?,
            points: narrow(reader.signed(2)?, "points")?,
            feats: KillFeats::from_flags(
                [reader.flag()?, reader.flag()?, reader.flag()?, reader.flag()?],
                reader.number(1)?,
            ),
        },
    })
}
