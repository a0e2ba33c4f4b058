//! The whole flight of a shot.

use bankshot_client::{ShotTrack, TrackLeg};
use bankshot_content::{Id, ShotCards};
use bankshot_rules::{Angle, FlightEnd, LegEnd, MAX_PATH_POINTS, Stage, Tick};
use glam::Vec2;

use super::{
    read_cards, read_point, read_shot_id, read_team, write_cards, write_point, write_shot_id,
    write_team,
};
use crate::{
    format::records::{self as file, STEPS_PER_TICK},
    shot::Shot,
};

/// For a shot that has yet to move.
pub(crate) fn write(shot: &bankshot_rules::Shot, stage: &Stage) -> file::Flight {
    let (launch, track) = (shot.launch, ShotTrack::of(shot, stage));
    // A shot that is sent back leaves in the tick after the parry's.
    let delay = u32::from(launch.parry > 0);
    let ticks = |age: f32| age / launch.time_scale.factor().max(f32::EPSILON);
    let steps = |age: f32| ((ticks(age) + delay as f32) * STEPS_PER_TICK).round() as u32;
    let arming = |leg: &TrackLeg| {
        let is_armed =
            |&age: &u32| shot.is_armed(leg.bounces, launch.tick + Tick::from(age), stage);
        (ticks(leg.began) as u32..=ticks(leg.ended) as u32).find(is_armed)
    };
    let write_leg = |leg: &TrackLeg| file::Leg {
        lasts: steps(leg.ended).saturating_sub(steps(leg.began)),
        to: write_point(leg.to),
        end: write_end(leg.end),
        material: leg.material.map(Id::index),
    };
    let first = track.legs.first();
    file::Flight {
        id: write_shot_id(track.id),
        team: write_team(track.team),
        weapon: track.weapon.index(),
        bounces: first.map_or(0, |leg| leg.bounces),
        arms_after: track.legs.iter().find_map(arming).map(|age| age + delay),
        start: write_point(first.map_or(launch.origin, |leg| leg.from)),
        starts_after: steps(first.map_or(0.0, |leg| leg.began)),
        legs: track.legs.iter().map(write_leg).collect(),
        cards: write_cards(track.cards.cards),
        is_deflected: track.cards.is_deflected,
    }
}

/// `tick` is that of its first entry.
pub(crate) fn read(flight: &file::Flight, tick: Tick) -> Shot {
    let mut from = read_point(flight.start);
    let mut began = flight.starts_after as f32 / STEPS_PER_TICK;
    let (mut bounces, mut is_stuck) = (flight.bounces, false);
    let mut legs = Vec::new();
    for stored in flight.legs.iter().take(MAX_PATH_POINTS) {
        let (to, end) = (read_point(stored.to), read_end(stored.end));
        let ended = began + stored.lasts as f32 / STEPS_PER_TICK;
        let (direction, material) =
            ((to - from).normalize_or(Vec2::X), stored.material.map(Id::new));
        legs.push(TrackLeg { from, to, began, ended, direction, bounces, is_stuck, end, material });
        from = to;
        began = ended;
        match end {
            LegEnd::Bounce { .. } => bounces = bounces.saturating_add(1),
            LegEnd::Jump { to } => from = to,
            LegEnd::Stick => is_stuck = true,
            _ => {}
        }
    }
    let (id, team, weapon) =
        (read_shot_id(flight.id), read_team(flight.team), Id::new(flight.weapon));
    let arms_at = flight.arms_after.map_or(f32::MAX, |ticks| ticks as f32);
    let cards = ShotCards { cards: read_cards(&flight.cards), is_deflected: flight.is_deflected };
    Shot::new(tick, ShotTrack { id, team, weapon, cards, legs }, arms_at)
}

/// The same shot as version 2 has it.
pub(crate) fn upgrade(shot: &file::Shot) -> Option<file::Flight> {
    let file::Shot { id, team, weapon, bounces, arms_after, .. } = *shot;
    let (start, corners) = shot.corners.split_first()?;
    let leg = |corner: &file::Corner| file::Leg {
        lasts: corner.after,
        to: corner.at,
        end: file::LegEnd::Bounce { normal: corner.normal },
        material: None,
    };
    let mut legs: Vec<_> = corners.iter().take(MAX_PATH_POINTS).map(leg).collect();
    legs.last_mut()?.end = match shot.end {
        file::End::Wall | file::End::Stuck => file::LegEnd::Wall,
        file::End::Life => file::LegEnd::Life,
        file::End::Wedged => file::LegEnd::Wedged,
    };
    Some(file::Flight {
        id,
        team,
        weapon,
        bounces,
        arms_after,
        start: start.at,
        starts_after: start.after,
        legs,
        cards: Vec::new(),
        is_deflected: false,
    })
}

fn write_end(end: LegEnd) -> file::LegEnd {
    match end {
        LegEnd::Bounce { normal } => {
            file::LegEnd::Bounce { normal: (Angle::toward(normal).0 >> 8) as u8 }
        }
        LegEnd::Turn | LegEnd::MidAir => file::LegEnd::Turn,
        LegEnd::Jump { to } => file::LegEnd::Jump { to: write_point(to) },
        LegEnd::Stick => file::LegEnd::Stick,
        LegEnd::Final(FlightEnd::Wall) => file::LegEnd::Wall,
        LegEnd::Final(FlightEnd::Life) => file::LegEnd::Life,
        LegEnd::Final(FlightEnd::Wedged) => file::LegEnd::Wedged,
    }
}

fn read_end(end: file::LegEnd) -> LegEnd {
    match end {
        file::LegEnd::Bounce { normal } => {
            LegEnd::Bounce { normal: Angle(u16::from(normal) << 8).direction() }
        }
        file::LegEnd::Turn => LegEnd::Turn,
        file::LegEnd::Jump { to } => LegEnd::Jump { to: read_point(to) },
        file::LegEnd::Stick => LegEnd::Stick,
        file::LegEnd::Wall => LegEnd::Final(FlightEnd::Wall),
        file::LegEnd::Life => LegEnd::Final(FlightEnd::Life),
        file::LegEnd::Wedged => LegEnd::Final(FlightEnd::Wedged),
    }
}
