//! The game's values as whole numbers, and back.

use bankshot_content::{Id, Item, MAX_SEATS};
use bankshot_rules::{FinalShot, MAX_PATH_POINTS, ModifierSource, MoveStick, ShotPath, Team, Tick};
use glam::Vec2;

use crate::{
    Result,
    bits::{BitReader, BitWriter, DeltaCoder},
    narrow, require,
};

/// Over half a million years of play, and far from any overflow.
pub(crate) const MAX_TICK: Tick = 1 << 50;
/// Well outside the largest map.
pub(crate) const MAX_COORDINATE: f32 = 1024.0;

/// The point that [`write_point`] wrote with this step and order.
pub(crate) fn read_point(reader: &mut BitReader<'_>, step: f32, order: u32) -> Result<Vec2> {
    place([reader.signed(order)?, reader.signed(order)?], step)
}

pub(crate) fn write_point(writer: &mut BitWriter, point: Vec2, step: f32, order: u32) {
    for steps in (point / step).round().to_array() {
        writer.signed(steps as i64, order);
    }
}

/// A position or velocity from its whole steps.
pub(crate) fn place(steps: [i64; 2], step: f32) -> Result<Vec2> {
    let point = Vec2::from(steps.map(|steps| steps as f32)) * step;
    require(is_place(&point), "position").map(|()| point)
}

/// Power-ups count up from 1 and weapons down from −1.
pub(crate) fn item_number(item: Option<Item>) -> i64 {
    match item {
        None => 0,
        Some(Item::PowerUp(id)) => i64::from(id.index()) + 1,
        Some(Item::Weapon(id)) => -i64::from(id.index()) - 1,
    }
}

pub(crate) fn numbered_item(number: i64) -> Result<Option<Item>> {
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

pub(crate) fn numbered_id<T>(number: i64) -> Result<Option<Id<T>>> {
    (number != 0).then(|| narrow(number - 1, "id").map(Id::new)).transpose()
}

pub(crate) fn team_number(team: Option<Team>) -> i64 {
    team.map_or(0, |team| team.index() as i64 + 1)
}

pub(crate) fn numbered_team(number: i64) -> Option<Team> {
    Team::BOTH.into_iter().find(|&team| team_number(Some(team)) == number)
}

/// Kits are odd, power-ups are even, and none is 0.
pub(crate) fn source_number(source: Option<ModifierSource>) -> i64 {
    match source {
        None => 0,
        Some(ModifierSource::Kit(id)) => 2 * i64::from(id.index()) + 1,
        Some(ModifierSource::PowerUp(id)) => 2 * i64::from(id.index()) + 2,
    }
}

pub(crate) fn numbered_source(number: i64) -> Result<Option<ModifierSource>> {
    Ok(match number % 2 {
        0 => numbered_id(number / 2)?.map(ModifierSource::PowerUp),
        _ => Some(ModifierSource::Kit(Id::new(narrow(number / 2, "kit")?))),
    })
}

pub(crate) fn code_vector(
    coder: &mut impl DeltaCoder,
    actual: Vec2,
    guess: Vec2,
    (step, order): (f32, u32),
) -> Result<Vec2> {
    let steps = |vector: Vec2| (vector / step).round().to_array().map(|steps| steps as i64);
    place(coder.group(steps(actual), steps(guess), order)?, step)
}

pub(crate) fn code_stick(
    coder: &mut impl DeltaCoder,
    actual: MoveStick,
    guess: MoveStick,
    order: u32,
) -> Result<MoveStick> {
    let numbers = |stick: MoveStick| [stick.x.into(), stick.y.into()];
    let [x, y] = coder.group(numbers(actual), numbers(guess), order)?;
    Ok(MoveStick { x: narrow(x, "stick")?, y: narrow(y, "stick")? })
}

/// NaN fails the comparison too.
pub(crate) fn is_place(point: &Vec2) -> bool {
    point.abs().cmple(Vec2::splat(MAX_COORDINATE)).all()
}

pub(crate) fn check_final_shot(shot: &FinalShot) -> Result<()> {
    let ShotPath { points, bounce_points, jumps, length, .. } = &shot.path;
    require(
        (2..=MAX_PATH_POINTS).contains(&points.len())
            && bounce_points.len() + jumps.len() < points.len()
            && (0.0..1e6).contains(length),
        "final shot",
    )?;
    require(shot.bystanders.len() <= MAX_SEATS, "final shot")?;
    let orbs = shot.bystanders.iter().map(|orb| &orb.at).chain([&shot.victim_position]);
    require(points.iter().chain(orbs).all(is_place), "final shot")
}
