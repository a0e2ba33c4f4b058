//! The same properties among every kind of piece, and with every behavior of a shot.

use std::sync::{Arc, LazyLock};

use bankshot_content::{
    Content, Homing, Map, MaterialPhysics, MineBehavior, ShotBehaviors, ShotResponse, ShotSplit,
    Wall, Weapon, WeaponStats,
};
use bankshot_rules::{
    Angle, Arena, BrickDamage, BrickRecord, Flight, FlightLeg, Input, Launch, LegEnd, MoveStick,
    NavGrid, Orb, OrbEffect, Phase, PieceFault, PlayerId, Room, Settings, Stage, Steering, Tick,
    TimeScale, piece_faults, separate,
};
use glam::Vec2;
use proptest::{collection::vec, option, prelude::*, sample::select, strategy::ValueTree};

use super::{TOLERANCE, blaster, map_file, nearest_wall_in, point, seeded, stage_with, with_stats};

static CONTENT: LazyLock<Content> = LazyLock::new(Content::shipped);

/// The entries of a map's lists, as text.
#[derive(Clone, Debug)]
struct Pieces {
    walls: Vec<String>,
    teleporters: Vec<String>,
    zones: Vec<String>,
}

impl Pieces {
    fn text(&self) -> String {
        let [walls, teleporters, zones] =
            [&self.walls, &self.teleporters, &self.zones].map(|list| list.join(", "));
        format!("walls = [{walls}]\nteleporters = [{teleporters}]\nzones = [{zones}]")
    }

    fn map(&self) -> Map {
        let (map, problems) = Map::parse(&map_file(&self.text()), &CONTENT.sources);
        assert_eq!(problems, []);
        map
    }

    /// Without those that `check` would refuse.
    fn that_pass_check(mut self) -> Self {
        loop {
            match piece_faults(&self.map(), &CONTENT).first() {
                Some(&PieceFault::TooFast { wall, .. }) => self.walls.remove(wall),
                Some(&PieceFault::Crushes { wall, against }) => {
                    self.walls.remove(against.map_or(wall, |other| other.max(wall)))
                }
                Some(
                    &(PieceFault::TeleporterInWall { teleporter, .. }
                    | PieceFault::TeleportersOverlap { teleporter }),
                ) => self.teleporters.remove(teleporter),
                _ => return self,
            };
        }
    }
}

fn outline() -> impl Strategy<Value = String> {
    let thickness = prop_oneof![Just(0.05), 0.2..2.0_f32];
    let turned_box = (0.5..7.0_f32, thickness, -90..=90).prop_map(|(length, thickness, yaw)| {
        format!("size = [{length}, {thickness}], yaw = {yaw}")
    });
    let disc = (0.1..2.0_f32).prop_map(|radius| format!("radius = {radius}"));
    (point(), prop_oneof![turned_box, disc])
        .prop_map(|(at, shape)| format!("center = {at}, {shape}"))
}

fn motion() -> impl Strategy<Value = String> {
    prop_oneof![
        (-200..200).prop_map(|spin| format!("spin = {spin}")),
        (-90..90, point()).prop_map(|(spin, at)| format!("spin = {spin}, pivot = {}", at / 4.0)),
        (point(), 1..8).prop_map(|(to, period)| format!("slide = {}, period = {period}", to / 2.0)),
    ]
}

fn pieces() -> impl Strategy<Value = Pieces> {
    let materials = CONTENT.materials.iter().map(|(_, it)| it.id()).chain([Wall::SOLID; 2]);
    let material = select(materials.collect::<Vec<_>>());
    let wall = (outline(), material).prop_map(|(keys, id)| format!("{keys}, material = {id:?}"));
    let mover = (wall.boxed(), motion());
    let still = mover.0.clone().prop_map(|keys| format!("{{ {keys} }}"));
    let mover = mover.prop_map(|(keys, motion)| format!("{{ {keys}, {motion} }}"));
    let teleporter = (point(), point(), 0.3..1.5_f32)
        .prop_map(|(one, other, radius)| format!("{{ at = [{one}, {other}], radius = {radius} }}"));
    let floor = select(CONTENT.floors.iter().map(|(_, it)| it.id()).collect::<Vec<_>>());
    let zone = (point(), 2..12, 0..360, floor).prop_map(|(at, side, yaw, id)| {
        format!("{{ center = {at}, size = [{side}, {side}], yaw = {yaw}, floor = {id:?} }}")
    });
    (vec(mover, 0..8), vec(still, 0..16), vec(teleporter, 0..6), vec(zone, 0..4)).prop_map(
        |(movers, still, teleporters, zones)| {
            Pieces { walls: [movers, still].concat(), teleporters, zones }.that_pass_check()
        },
    )
}

fn behaviors() -> impl Strategy<Value = ShotBehaviors> {
    let split = (2..=4_u8, 1.0..180.0_f32, 1..=3_u8)
        .prop_map(|(into, spread_degrees, times)| ShotSplit { into, spread_degrees, times });
    let homing = (1.0..720.0_f32).prop_map(|turn_degrees| Homing {
        turn_degrees,
        range: 10.0,
        after_bounces: 0,
    });
    let mine = MineBehavior { wait_ticks: 30, arming_ticks: 0, trigger_radius: 1.0, sound: None };
    let curve = prop_oneof![Just(0.0), -720.0..720.0_f32];
    (option::of(split), curve, option::of(homing), option::of(Just(mine)), 0.0..0.5_f32).prop_map(
        |(split, curve_degrees, homing, mine, speed_gain)| ShotBehaviors {
            speed_gain,
            split,
            curve_degrees,
            homing,
            mine,
            ..ShotBehaviors::default()
        },
    )
}

fn weapon() -> impl Strategy<Value = Weapon> {
    (3.0..120.0_f32, 0.08..0.4_f32, 0..12_u8, 30..180_u32, behaviors()).prop_map(
        |(speed, radius, bounces, life_ticks, behaviors)| {
            with_stats(WeaponStats {
                speed,
                radius,
                bounces,
                life_ticks,
                behaviors,
                ..blaster().stats
            })
        },
    )
}

/// The distance to the nearest wall whose material `stops` what is there.
fn clearance(arena: &Arena, point: Vec2, stops: fn(&MaterialPhysics) -> bool) -> f64 {
    let is_in_the_way =
        |wall: &Wall| wall.material.is_none_or(|id| stops(&CONTENT.materials[id].physics));
    let walls: Vec<_> = arena.walls().map(|(_, wall)| wall).filter(is_in_the_way).collect();
    nearest_wall_in(arena.size(), &walls, point).0
}

fn stops_shots(physics: &MaterialPhysics) -> bool {
    physics.shots != ShotResponse::Pass
}

fn stops_orbs(physics: &MaterialPhysics) -> bool {
    physics.stops_orbs
}

#[derive(Debug)]
struct Shot {
    /// Its play began at tick 0.
    arena: Arena,
    launch: Launch,
    weapon: Weapon,
    branch: u8,
}

impl Shot {
    fn arena_at(&self, age: f32) -> Arena {
        self.arena.after(self.launch.tick as f64 + f64::from(age), Some(0))
    }

    fn flight(&self) -> Flight {
        let Launch { origin, aim, tick, steering, .. } = self.launch;
        let mut flight = Flight::new(&self.weapon, origin, aim.direction(), 0);
        flight.steer(steering);
        flight.departing(tick, TimeScale::NORMAL).on_branch(self.branch)
    }

    fn legs_tick_by_tick(&self) -> Vec<FlightLeg> {
        let (mut flight, mut legs) = (self.flight(), Vec::new());
        for age in (1..).map(|age| age as f32) {
            legs.extend(flight.sweep(&self.arena_at(age), age));
            if flight.end().is_some() {
                break;
            }
        }
        legs
    }
}

/// Among bricks that break while it flies.
fn shot() -> impl Strategy<Value = Shot> {
    let launch = (1..3000 as Tick, point(), any::<u16>(), any::<[i8; 12]>());
    (pieces(), weapon(), launch, any::<u8>(), any::<bool>()).prop_filter_map(
        "starts in a wall",
        |(pieces, weapon, (tick, origin, aim, turns), branch, closes)| {
            let map = pieces.map();
            let arena = if closes {
                Arena::closing(&map, &CONTENT, 2.0)
            } else {
                Arena::new(&map, &CONTENT)
            };
            let broken = |wall: u16| BrickRecord {
                wall,
                hits: 2,
                gone_at: Some(tick as u32 + 5 * u32::from(wall)),
                back_at: None,
            };
            let bricks = (0..map.walls.len() as u16).filter(|&wall| arena.is_brick(wall));
            let arena =
                arena.with_bricks(Arc::new(BrickDamage { records: bricks.map(broken).collect() }));
            let steering = Steering(turns.map(|turn| turn.max(-i8::MAX)));
            let launch = Launch { tick, origin, aim: Angle(aim), steering, ..Launch::default() };
            let branch = branch % weapon.behaviors.branches() as u8;
            let shot = Shot { arena, launch, weapon, branch };
            (clearance(&shot.arena_at(0.0), origin, stops_shots) > 0.5).then_some(shot)
        },
    )
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn no_shot_passes_what_should_stop_it(shot in shot()) {
        let radius = f64::from(shot.weapon.radius);
        let mut jumped_to = None;
        for leg in shot.legs_tick_by_tick().into_iter().filter(|leg| leg.stuck_at.is_none()) {
            let steps = (leg.length / 0.04).ceil().max(1.0);
            for share in (0..=steps as u32).map(|step| step as f32 / steps) {
                let then = shot.arena_at(leg.began + (leg.ended - leg.began) * share);
                let at = leg.from.lerp(leg.to, share);
                let gap = clearance(&then, at, stops_shots);
                // The rim of a disc may touch a wall, and a moving wall is met within a step.
                let is_arriving = jumped_to.is_some_and(|to: Vec2| to.distance(at) < 2.0);
                let least = if is_arriving { -TOLERANCE } else { 0.7 * radius };
                prop_assert!(gap > least, "{gap} at {at} on {leg:?}");
            }
            if let LegEnd::Jump { to } = leg.end {
                jumped_to = Some(to);
            }
        }
    }

    #[test]
    fn a_tick_at_a_time_equals_all_at_once_and_the_preview_to_the_bit(shot in shot()) {
        let corners = |legs: Vec<FlightLeg>| -> Vec<_> {
            let corners = legs.into_iter().filter(|leg| leg.end != LegEnd::MidAir);
            corners.map(|leg| (leg.to, leg.ended, leg.direction, leg.end)).collect()
        };
        let (arena, flown) = (shot.arena_at(0.0), corners(shot.legs_tick_by_tick()));
        prop_assert_eq!(&corners(shot.flight().sweep(&arena, f32::MAX).collect()), &flown);

        let mut points = vec![shot.launch.origin];
        for (at, _, _, end) in flown {
            points.push(at);
            match end {
                LegEnd::Jump { to } => points.push(to),
                LegEnd::Stick => break,
                _ => {}
            }
        }
        prop_assert_eq!(shot.flight().path(&arena, f32::MAX, u8::MAX).points, points);
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn no_orb_passes_what_should_stop_it_or_is_crushed_or_stuck(
        pieces in pieces(),
        speed_percent in select(vec![100, 200]),
        starts in prop::array::uniform4(point()),
        moves in vec((any::<[i8; 2]>(), option::weighted(0.3, point())), 40),
    ) {
        let Stage { content, settings, .. } = stage_with(&pieces.text());
        let settings = Settings { speed_percent, ..settings };
        let (first, mut room) = (Arc::new(Stage::new(content, settings)), Room::new(settings, 0));
        room.phase = Phase::Play;
        let nav = NavGrid::new(&first.arena, 0.5);
        let spots = starts.iter().filter_map(|&start| first.arena.open_spots_near(start, 0.5).next());
        let mut orbs: Vec<_> = spots.zip(0..).map(|(position, id)| Orb { position, health: 100, ..Orb::new(PlayerId(id), None) }).collect();
        let regions: Vec<_> = orbs.iter().map(|orb| nav.region(&first.arena, orb.position)).collect();
        for tick in 1..900 {
            let (stage, before) = (first.at(&room, tick as f64), orbs.clone());
            // The first only stands there, and is pushed about.
            for (seat, orb) in orbs.iter_mut().enumerate() {
                let ([x, y], knock) = moves[(7 * seat + tick / 45) % moves.len()];
                if let Some(push) = knock.filter(|_| seat > 0 && tick % 45 == 0) {
                    orb.apply(OrbEffect::Hit { damage: 0, push, slows: None }, &stage.content);
                }
                let movement = if seat > 0 { MoveStick { x, y } } else { MoveStick::default() };
                orb.walk(Input { movement, ..Input::default() }, &stage);
            }
            let walked = orbs.clone();
            let positions = separate(&orbs, &stage);
            for (orb, position) in orbs.iter_mut().zip(positions) {
                orb.position = position;
            }
            for ((orb, walked), before) in orbs.iter().zip(walked).zip(before) {
                let (from, to) = (before.position, orb.position);
                prop_assert!(clearance(&stage.arena, to, stops_orbs) > 0.5 - TOLERANCE, "{tick}: {orb:?}");
                let has_jumped = stage.arena.discs().any(|disc| {
                    disc.center.distance(from) < disc.radius + 1.5 && disc.exit.distance(walked.position) < disc.radius + 0.6
                });
                let has_slid = from.distance(to) < 1.5 && clearance(&stage.arena, from.midpoint(to), stops_orbs) > 0.1;
                prop_assert!(has_jumped || has_slid, "{tick}: from {from} to {to}");
            }
        }
        // Each can still get to all that it could at the start.
        for (orb, region) in orbs.iter().zip(regions) {
            let now = nav.region(&first.arena, orb.position);
            prop_assert!(region.is_none() || now == region, "{orb:?} went from {region:?} to {now:?}");
        }
    }
}

#[test]
fn the_random_arenas_keep_every_kind_of_piece() {
    let mut runner = proptest::test_runner::TestRunner::new(seeded(1));
    let text: String =
        (0..100).map(|_| pieces().new_tree(&mut runner).unwrap().current().text()).collect();
    let ids = CONTENT.materials.iter().map(|(_, it)| it.id());
    let ids = ids.chain(CONTENT.floors.iter().map(|(_, it)| it.id()));
    for word in ids.chain(["radius", "spin", "pivot", "slide", "{ at"]) {
        assert!(text.matches(word).count() >= 10, "{word}");
    }
}
