//! Where an orb enters the arena.

use fastrand::Rng;
use glam::Vec2;

use crate::{Leg, Orb, Shot, Stage, TICK_SECONDS};

/// The free spawn point that is out of the path of live shots and farthest from enemies.
pub(super) fn safest(
    newcomer: &Orb,
    orbs: &[Orb],
    shots: &[Shot],
    stage: &Stage,
    rng: &mut Rng,
) -> Vec2 {
    let radius = stage.content.tuning.orb.radius;
    let living = || orbs.iter().filter(|orb| orb.is_alive());
    let is_free = |at: Vec2| living().all(|orb| orb.position.distance(at) >= 2.02 * radius);
    let paths = paths_ahead(shots, stage);
    let is_calm = |at: Vec2| paths.iter().all(|leg| leg.distance_to(at) > 2.0 * radius);
    let to_nearest_enemy = |at: Vec2| {
        let enemies = living().filter(|orb| orb.side() != newcomer.side());
        enemies.map(|orb| orb.position.distance(at)).fold(f32::MAX, f32::min)
    };

    let mut points: Vec<Vec2> =
        stage.map().spawns.iter().map(|spawn| stage.spot(spawn.at)).collect();
    let is_allowed = |at: &Vec2| stage.rule.spawns_at(stage, newcomer, *at);
    if points.iter().any(is_allowed) {
        points.retain(is_allowed);
    }
    rng.shuffle(&mut points);
    // Distances are never negative, so their bits sort as they do.
    points.sort_by_cached_key(|&at| (is_free(at), is_calm(at), to_nearest_enemy(at).to_bits()));

    // With more seats than spawn points, the orb steps aside from the best one.
    let beside = |&point: &Vec2| {
        let mut spots = stage.arena.open_spots_near(point, radius);
        spots.find(|&spot| is_free(spot) && stage.arena.is_clear(point, spot, radius * 0.99))
    };
    points.iter().rev().find_map(beside).or(points.last().copied()).unwrap_or_default()
}

/// Where the shots will fly until a second after the newcomer's protection runs out.
fn paths_ahead(shots: &[Shot], stage: &Stage) -> Vec<Leg> {
    let ticks = stage.content.tuning.timing.protection + bankshot_content::TICKS_PER_SECOND;
    let mut legs = Vec::new();
    for Shot { launch, mut flight, .. } in shots.iter().copied() {
        let ahead = launch.speed(&stage.content) * ticks as f32 * TICK_SECONDS;
        legs.extend(flight.sweep(&stage.arena, flight.flown() + ahead));
    }
    legs
}
