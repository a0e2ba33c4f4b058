//! Where a bot moves among drones.

use std::f32::consts::TAU;

use bankshot_content::WeaponKind;
use glam::Vec2;

use super::{BotView, dodge, hunt::SeenDrone, route::useful_pickup};

const WAYS: usize = 16;
/// The moments ahead, in seconds, at which it weighs a course.
const GLANCES: [f32; 3] = [0.15, 0.35, 0.6];
/// The gap that it wants to a drone, and to a wall, in meters.
const BERTH: f32 = 3.2;
const ELBOW_ROOM: f32 = 2.0;
/// What a meter of a shot's graze, a wall, a meter from its goal and a change of course each cost,
/// where a drone that touches it costs 1.
const SHOT_COST: f32 = 1.2;
const WALL_COST: f32 = 0.12;
const GOAL_COST: f32 = 0.024;
const TURN_COST: f32 = 0.02;

/// The direction that keeps it clearest of drones, shots and walls, and takes it toward what it wants.
pub(super) fn course(view: &BotView<'_>, drones: &[SeenDrone], present: Vec2) -> Vec2 {
    let BotView { me, stage, .. } = view;
    let (radius, speed) =
        (view.orb_radius(), me.top_speed(&stage.content) * stage.speed().factor());
    // With a blade it lets them come, and goes to meet them.
    let (berth, prey) = match view.weapon().kind {
        WeaponKind::Melee(melee) => ((melee.slash.reach - radius) * 0.9, drones.first()),
        _ => (BERTH, None),
    };
    let goal = useful_pickup(view, view.skill.detour).or(prey.map(|drone| drone.position));
    let danger = |spot: Vec2, seconds: f32| -> f32 {
        let gap = |drone: &SeenDrone| spot.distance(drone.after(seconds)) - drone.radius - radius;
        drones.iter().map(|drone| (1.0 - gap(drone) / berth).max(0.0).powi(3)).sum()
    };
    let shots = dodge::threats(view);
    let cost = |way: Vec2| {
        let free =
            stage.arena.room_ahead(me.position, way.normalize_or(Vec2::X), radius * 0.9, speed);
        let spot = |seconds: f32| me.position + way * (speed * seconds).min(free);
        let end = spot(GLANCES[1]);
        let cramped = stage.arena.overlap(end, radius + ELBOW_ROOM).map_or(0.0, |it| it.depth);
        let astray = goal.map_or(end.length() / 4.0, |goal| 2.0 * spot(GLANCES[0]).distance(goal));
        GLANCES.iter().map(|&seconds| danger(spot(seconds), seconds)).sum::<f32>()
            + SHOT_COST * dodge::danger(way, &shots, view)
            + WALL_COST * (cramped / ELBOW_ROOM).powi(2)
            + GOAL_COST * astray
            + TURN_COST * way.distance(present)
    };
    let ways = (0..WAYS).map(|index| Vec2::from_angle(TAU * index as f32 / WAYS as f32));
    let costs = ways.chain([Vec2::ZERO]).map(|way| (way, cost(way)));
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(Vec2::ZERO, |(way, _)| way)
}
