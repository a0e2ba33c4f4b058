//! Between the game's types and the file's. Whatever is read is brought within the game's limits.

pub(crate) mod events;
pub(crate) mod flights;
pub(crate) mod room;
pub(crate) mod room_details;
pub(crate) mod rows;
pub(crate) mod stage;

use bankshot_content::{CardStack, Id, Item};
use bankshot_rules::{PlayerId, ShotId, Side, Team, Tick};
use glam::Vec2;

use crate::format::records::{self as file, STEPS_PER_METER};

/// Far from any overflow, and exact as a float.
pub(crate) const MAX_TICK: Tick = 1 << 46;
/// Well outside the largest map.
const MAX_COORDINATE: f32 = 1024.0;

pub(crate) fn write_point(point: Vec2) -> file::Point {
    (point * STEPS_PER_METER).round().as_ivec2().to_array()
}

pub(crate) fn read_point(point: file::Point) -> Vec2 {
    read_meters(point.map(|steps| steps as f32 / STEPS_PER_METER))
}

fn read_meters(point: [f32; 2]) -> Vec2 {
    let fit = |it: f32| if it.is_nan() { 0.0 } else { it.clamp(-MAX_COORDINATE, MAX_COORDINATE) };
    point.map(fit).into()
}

pub(crate) fn write_team(team: Option<Team>) -> file::Team {
    match team {
        None => 0,
        Some(Team::First) => 1,
        Some(Team::Second) => 2,
    }
}

pub(crate) fn read_team(team: file::Team) -> Option<Team> {
    match team {
        1 => Some(Team::First),
        2 => Some(Team::Second),
        _ => None,
    }
}

fn write_side(side: Side) -> file::Side {
    match side {
        Side::Player(player) => file::Side::Player(player.0),
        Side::Team(team) => file::Side::Team(write_team(Some(team))),
    }
}

fn read_side(side: file::Side) -> Side {
    match side {
        file::Side::Player(player) => Side::Player(PlayerId(player)),
        file::Side::Team(team) => Side::Team(read_team(team).unwrap_or(Team::First)),
    }
}

pub(crate) fn write_shot_id(ShotId { shooter, number, pellet }: ShotId) -> file::ShotId {
    file::ShotId { shooter: shooter.0, number, pellet }
}

pub(crate) fn read_shot_id(file::ShotId { shooter, number, pellet }: file::ShotId) -> ShotId {
    ShotId { shooter: PlayerId(shooter), number, pellet }
}

fn write_item(item: Option<Item>) -> file::Item {
    match item {
        None => 0,
        Some(Item::PowerUp(id)) => i32::from(id.index()) + 1,
        Some(Item::Weapon(id)) => -i32::from(id.index()) - 1,
    }
}

fn read_item(item: file::Item) -> Option<Item> {
    let index = item.unsigned_abs().checked_sub(1)? as u16;
    Some(if item > 0 { Item::PowerUp(Id::new(index)) } else { Item::Weapon(Id::new(index)) })
}

fn write_cards(cards: CardStack) -> Vec<file::Index> {
    cards.iter().map(Id::index).collect()
}

fn read_cards(cards: &[file::Index]) -> CardStack {
    cards.iter().copied().map(Id::new).collect()
}
