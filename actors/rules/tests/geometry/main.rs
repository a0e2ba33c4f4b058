//! Properties of shots and orbs on random maps, checked against geometry written afresh in `f64`.

mod closing;
mod pieces;

use std::sync::Arc;

use bankshot_content::{
    Content, ContentKind, Outline, SourceFile, Sources, Wall, Weapon, WeaponStats,
};
use bankshot_rules::{
    Angle, Arena, Flight, FlightEnd, FlightLeg, Input, LegEnd, MoveStick, Orb, OrbEffect, PlayerId,
    Settings, Stage, separate,
};
use glam::Vec2;
use proptest::{prelude::*, test_runner::RngSeed};

const SIZE: Vec2 = Vec2::new(30.0, 20.0);
/// How deep rounding may leave a circle in a wall, in meters.
const TOLERANCE: f64 = 0.002;

/// The distance from a point to the nearest wall, and the way from that wall to the point.
fn nearest_wall(walls: &[Wall], point: Vec2) -> (f64, Vec2) {
    nearest_wall_in(SIZE, walls, point)
}

fn nearest_wall_in(size: Vec2, walls: &[Wall], point: Vec2) -> (f64, Vec2) {
    let (x, y) = (f64::from(point.x), f64::from(point.y));
    let to_box = |wall: &Wall| {
        let wall = wall.outline;
        let (sin, cos) = f64::from(wall.yaw_degrees).to_radians().sin_cos();
        let (dx, dy) = (x - f64::from(wall.center.x), y - f64::from(wall.center.y));
        if wall.is_round {
            let outward = Vec2::new(dx as f32, dy as f32).normalize_or_zero();
            return ((dx.hypot(dy) - f64::from(wall.size.x) / 2.0).max(0.0), outward);
        }
        let beyond = |along: f64, size: f32| {
            along - along.clamp(-f64::from(size) / 2.0, f64::from(size) / 2.0)
        };
        let (u, v) =
            (beyond(dx * cos + dy * sin, wall.size.x), beyond(dy * cos - dx * sin, wall.size.y));
        (
            u.hypot(v),
            Vec2::new((u * cos - v * sin) as f32, (u * sin + v * cos) as f32).normalize_or_zero(),
        )
    };
    let outer = [
        (f64::from(size.x) / 2.0 - x.abs(), Vec2::X * -point.x.signum()),
        (f64::from(size.y) / 2.0 - y.abs(), Vec2::Y * -point.y.signum()),
    ];
    walls.iter().map(to_box).chain(outer).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

/// Walks a segment in steps shorter than the radius, so a circle cannot cross a wall unseen.
fn stays_clear(walls: &[Wall], from: Vec2, to: Vec2, radius: f32) -> bool {
    let steps = (from.distance(to) / radius).ceil().max(1.0);
    (0..=steps as u32).all(|step| {
        nearest_wall(walls, from.lerp(to, step as f32 / steps)).0 > f64::from(radius) - TOLERANCE
    })
}

fn block(center: impl Into<Vec2>, size: (f32, f32), yaw_degrees: f32) -> Wall {
    Wall::solid(Outline::turned_box(center.into(), size.into(), yaw_degrees))
}

fn point() -> impl Strategy<Value = Vec2> {
    (-14.0..14.0_f32, -9.0..9.0_f32).prop_map(Vec2::from)
}

/// Any mix of thick and thin, turned and upright, apart and overlapping.
fn walls() -> impl Strategy<Value = Vec<Wall>> {
    let yaw = prop_oneof![Just(0.0), Just(90.0), Just(45.0), -360.0..360.0_f32];
    let thickness = prop_oneof![Just(0.01), Just(0.05), 0.1..3.0_f32];
    let wall = (point(), 0.1..10.0_f32, thickness, yaw)
        .prop_map(|(center, length, thickness, yaw)| block(center, (length, thickness), yaw));
    prop::collection::vec(wall, 0..24)
}

fn blaster() -> Weapon {
    static BLASTER: std::sync::LazyLock<Weapon> = std::sync::LazyLock::new(|| {
        let content = Content::shipped();
        Weapon::clone(&content.weapons[content.tuning.defaults.weapon])
    });
    BLASTER.clone()
}

fn with_stats(stats: WeaponStats) -> Weapon {
    Weapon { stats, ..blaster() }
}

fn weapon() -> impl Strategy<Value = Weapon> {
    (prop_oneof![1.0..50.0_f32, 50.0..1000.0_f32], 0.05..0.44_f32, 0..30_u8, 1..200_u32).prop_map(
        |(speed, radius, bounces, life_ticks)| {
            with_stats(WeaponStats { speed, radius, bounces, life_ticks, ..blaster().stats })
        },
    )
}

#[derive(Debug)]
struct Shot {
    walls: Vec<Wall>,
    arena: Arena,
    weapon: Weapon,
    flight: Flight,
}

impl Shot {
    fn new(walls: Vec<Wall>, weapon: Weapon, from: Vec2, direction: Vec2) -> Self {
        let (arena, flight) =
            (Arena::solid(SIZE, &walls), Flight::new(&weapon, from, direction.normalize(), 0));
        Self { walls, arena, weapon, flight }
    }

    fn legs(&self) -> Vec<FlightLeg> {
        self.flight.clone().sweep(&self.arena, f32::MAX).collect()
    }
}

fn shot() -> impl Strategy<Value = Shot> {
    // Multiples of 45° run exactly along upright walls, and into corners.
    let aim = prop_oneof![any::<u16>(), (0..8_u16).prop_map(|eighth| eighth << 13)];
    (walls(), weapon(), point(), aim).prop_filter_map(
        "starts in a wall",
        |(walls, weapon, from, aim)| {
            let is_free = nearest_wall(&walls, from).0 >= weapon.radius.into();
            is_free.then(|| Shot::new(walls, weapon, from, Angle(aim).direction()))
        },
    )
}

fn stage(walls: &[Wall]) -> Stage {
    let wall = |Wall { outline: w, .. }: &Wall| {
        format!("{{ center = {}, size = {}, yaw = {} }}", w.center, w.size, w.yaw_degrees)
    };
    let walls = walls.iter().map(wall).collect::<Vec<_>>().join(", ");
    stage_with(&format!("walls = [{walls}]"))
}

fn map_file(pieces: &str) -> SourceFile {
    let map = format!("size = {SIZE}\nspawns = [{{ at = [0, 0] }}, {{ at = [1, 1] }}]\n{pieces}");
    SourceFile::new(ContentKind::Map, "crossfire", &map)
}

fn stage_with(pieces: &str) -> Stage {
    let mut sources = Sources::shipped();
    sources.lay(map_file(pieces)).unwrap();
    let (content, problems) = Content::parse(sources);
    assert_eq!(problems, []);
    let settings = Settings::new(&content);
    Stage::new(Arc::new(content), settings)
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_shot_enters_or_passes_a_wall(shot in shot()) {
        for leg in shot.legs() {
            prop_assert!(stays_clear(&shot.walls, leg.from, leg.to, shot.weapon.radius), "{leg:?}");
        }
    }

    #[test]
    fn a_bounce_is_on_a_wall_and_keeps_the_angle(shot in shot()) {
        let radius = shot.weapon.radius;
        for pair in shot.legs().windows(2) {
            let LegEnd::Bounce { normal } = pair[0].end else { panic!("only a bounce is followed by a leg") };
            let (before, after, at) = (pair[0].direction, pair[1].direction, pair[0].to);
            prop_assert!(nearest_wall(&shot.walls, at - normal * radius).0.abs() < TOLERANCE, "the normal leads to no wall");
            prop_assert!(before.dot(normal) < 0.0 && (before.dot(normal) + after.dot(normal)).abs() < 1e-5);
            prop_assert!((before.perp_dot(normal) - after.perp_dot(normal)).abs() < 1e-5);
            let is_one_wall = pair.iter().all(|leg| leg.length > 0.05);
            prop_assert!(!is_one_wall || nearest_wall(&shot.walls, at).1.distance(normal) < 0.01);
        }
    }

    #[test]
    fn a_bounce_adds_no_range_and_loses_none(shot in shot()) {
        let (mut flight, step) = (shot.flight, shot.weapon.speed / 60.0);
        for tick in 1..=shot.weapon.life_ticks {
            let goal = tick as f32;
            let flown: f32 = flight.sweep(&shot.arena, goal).map(|leg| leg.from.distance(leg.to)).sum();
            prop_assert!(flown < step + 1e-3);
            prop_assert!(matches!(flight.end(), Some(FlightEnd::Wall | FlightEnd::Wedged)) || flown > step - 1e-3);
        }
        prop_assert!(flight.end().is_some() && flight.bounces() <= shot.weapon.bounces);
    }

    #[test]
    fn the_preview_equals_the_flight(shot in shot()) {
        let (mut flight, mut corners) = (shot.flight, vec![shot.flight.position()]);
        for tick in 1..=shot.weapon.life_ticks {
            let legs = flight.sweep(&shot.arena, tick as f32);
            corners.extend(legs.filter(|leg| leg.end != LegEnd::MidAir).map(|leg| leg.to));
        }
        prop_assert_eq!(&shot.flight.path(&shot.arena, f32::MAX, u8::MAX).points, &corners);
        corners.truncate(4);
        prop_assert_eq!(shot.flight.path(&shot.arena, f32::MAX, 2).points, corners);
    }

    #[test]
    fn a_seam_between_two_boxes_deflects_nothing(yaw in 0.0..360.0_f32, degrees in 5.0..175.0_f32, off in -2e-5..2e-5_f32) {
        let along = Vec2::from_angle(yaw.to_radians());
        let half = |side: f32| block(along * side * 2.0, (4.0, 1.0), yaw);
        let direction = -along.rotate_angle(degrees.to_radians());
        let at_seam = along.perp() * 0.65 + along * off;
        let legs = Shot::new(vec![half(-1.0), half(1.0)], blaster(), at_seam - direction * 3.0, direction).legs();
        prop_assert!(legs[1].direction.distance(direction.reflect(along.perp())) < 1e-4 && legs[1].length > 1.0);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_orb_enters_or_passes_a_wall_however_it_is_steered_shoved_or_knocked(
        walls in walls(),
        start in point(),
        moves in prop::collection::vec((any::<[i8; 2]>(), 1..40_u8, prop::option::weighted(0.3, point())), 12),
    ) {
        let stage = stage(&walls);
        let spots = stage.arena.open_spots_near(start, 0.5).take(3);
        let mut orbs: Vec<_> = spots.zip(0..).map(|(position, id)| Orb { position, health: 100, ..Orb::new(PlayerId(id), None) }).collect();
        for ([x, y], ticks, knock) in moves {
            orbs[0].apply(OrbEffect::Hit { damage: 0, push: knock.unwrap_or_default() * 8.0, slows: None }, &stage.content);
            for _ in 0..ticks {
                let before = orbs.clone();
                for orb in orbs.iter_mut() { orb.walk(Input { movement: MoveStick { x, y }, ..Input::default() }, &stage); }
                let positions = separate(&orbs, &stage);
                for (orb, position) in orbs.iter_mut().zip(positions) {
                    orb.position = position;
                }
                for (orb, before) in orbs.iter().zip(before) {
                    prop_assert!(nearest_wall(&walls, orb.position).0 > 0.5 - TOLERANCE, "{orb:?}");
                    // A fast orb rounds a corner within a tick, so only a slow one's chord must be clear.
                    let is_slow = before.position.distance(orb.position) < 0.7;
                    prop_assert!(!is_slow || stays_clear(&walls, before.position, orb.position, 0.1));
                }
            }
        }
    }

    #[test]
    fn no_knock_carries_an_orb_through_a_thin_wall(yaw in -60.0..60.0_f32, from in point(), push in point()) {
        let across = Vec2::from_angle(yaw.to_radians());
        prop_assume!(from.dot(across).abs() > 0.51);
        let stage = stage(&[block(Vec2::ZERO, (0.01, 80.0), yaw)]);
        let mut orb = Orb { position: from, health: 100, ..Orb::default() };
        orb.apply(OrbEffect::Hit { damage: 0, push: push * 100.0, slows: None }, &stage.content);
        for _ in 0..120 { orb.walk(Input::default(), &stage); }
        prop_assert!(orb.position.dot(across) * from.dot(across).signum() > 0.5);
    }
}

#[test]
fn a_corner_of_the_arena_is_two_bounces_and_sends_the_shot_back() {
    let legs = Shot::new(Vec::new(), blaster(), Vec2::new(10.0, 5.0), Vec2::ONE).legs();
    assert!(legs[1].length < 1e-4 && legs[2].bounces == 2);
    assert!(legs[2].direction.distance(-legs[0].direction) < 1e-6);
}

#[test]
fn a_walls_corner_mirrors_about_the_line_to_the_shots_center() {
    let wall = block((1.0, -1.0), (2.0, 2.0), 0.0);
    let legs =
        Shot::new(vec![wall], blaster(), Vec2::new(-5.0, 0.15 / 2.0_f32.sqrt()), Vec2::X).legs();
    assert!(legs[1].direction.distance(Vec2::Y) < 1e-4);
}

#[test]
fn a_shot_leaves_or_ends_in_a_one_degree_wedge_and_in_a_gap_of_its_own_width() {
    let weapon = with_stats(WeaponStats { bounces: 200, life_ticks: 600, ..blaster().stats });
    let jaw = |y: f32, yaw_degrees| block((0.0, y), (28.0, 1.0), yaw_degrees);
    let wedge = vec![jaw(0.7, -0.5), jaw(-0.7, 0.5)];
    let [snug, exact] = [0.6501, 0.65].map(|y| vec![jaw(y, 0.0), jaw(-y, 0.0)]);
    let mut ends = Vec::new();
    for walls in [wedge, snug, exact] {
        for degrees in [0.0, 0.3, 20.0, 90.0_f32] {
            let shot = Shot::new(
                walls.clone(),
                weapon.clone(),
                Vec2::new(-12.0, 0.0),
                Vec2::from_angle(degrees.to_radians()),
            );
            let legs = shot.legs();
            assert!(
                legs.len() <= 201
                    && legs.iter().all(|leg| stays_clear(&walls, leg.from, leg.to, 0.15))
            );
            ends.push(legs.last().unwrap().end);
        }
    }
    assert!(ends.iter().all(|end| matches!(end, LegEnd::Final(_))));
    assert_eq!(ends.last(), Some(&LegEnd::Final(FlightEnd::Wedged)));
}
