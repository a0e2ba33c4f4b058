//! The same properties while the walls close in.

use std::sync::Arc;

use bankshot_content::Wall;
use bankshot_rules::{
    Angle, Arena, Flight, Input, LegEnd, MoveStick, NavGrid, Orb, Phase, PlayerId, Room, Settings,
    Stage, Tick, TimeScale, separate,
};
use glam::Vec2;
use proptest::prelude::*;

use super::{TOLERANCE, nearest_wall_in, point, seeded, stage, walls, weapon};

/// At the fastest game the walls take this long.
const CLOSING_TICKS: Tick = 3600;

/// The stage of each tick of a match that began at tick 0.
fn stages(walls: &[Wall]) -> impl Fn(f64) -> Arc<Stage> + use<> {
    let Stage { content, settings, .. } = stage(walls);
    let settings = Settings { shrinking: true, speed_percent: 200, ..settings };
    let (stage, mut room) = (Arc::new(Stage::new(content, settings)), Room::new(settings, 0));
    room.phase = Phase::Play;
    move |time| stage.at(&room, time)
}

/// Whether an orb at `point` can reach less than a tenth of the floor.
fn is_in_pocket(arena: &Arena, nav: &NavGrid, point: Vec2) -> bool {
    let own = nav.region(arena, point);
    let floor = (-14..=14).flat_map(|x| (-9..=9).map(move |y| Vec2::new(x as f32, y as f32)));
    own.is_none() || floor.filter(|&spot| nav.region(arena, spot) == own).count() < 55
}

fn clearance(arena: &Arena, point: Vec2) -> f64 {
    nearest_wall_in(arena.size(), &arena.walls().map(|(_, wall)| wall).collect::<Vec<_>>(), point).0
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn closing_walls_never_swallow_an_orb_or_carry_it_through_a_wall(
        walls in walls(),
        starts in prop::array::uniform4(point()),
        sticks in prop::array::uniform8(any::<[i8; 2]>()),
    ) {
        let at = stages(&walls);
        let (first, nav) = (at(0.0), NavGrid::new(&at(0.0).arena, 0.5));
        let spots = starts.iter().filter_map(|&start| first.arena.open_spots_near(start, 0.5).next());
        let mut orbs: Vec<_> = spots.zip(0..).map(|(position, id)| Orb { position, health: 100, ..Orb::new(PlayerId(id), None) }).collect();
        // No map that passes its check has a spawn in a sealed pocket. An orb there is lifted out.
        let is_sealed_in: Vec<_> = orbs.iter().map(|orb| is_in_pocket(&first.arena, &nav, orb.position)).collect();
        for tick in 1..=CLOSING_TICKS + 10 {
            let (stage, before) = (at(tick as f64), orbs.clone());
            // The first stands still, and the others press into whatever corner they come to.
            for (seat, orb) in orbs.iter_mut().enumerate().skip(1) {
                let [x, y] = sticks[(seat + tick as usize / 500) % sticks.len()];
                orb.walk(Input { movement: MoveStick { x, y }, ..Input::default() }, &stage);
            }
            let positions = separate(&orbs, &stage);
            for (orb, position) in orbs.iter_mut().zip(positions) {
                orb.position = position;
            }
            for ((orb, before), &is_sealed_in) in orbs.iter().zip(before).zip(&is_sealed_in) {
                prop_assert!(clearance(&stage.arena, orb.position) > 0.5 - TOLERANCE, "{tick}: {orb:?}");
                // One that is squeezed out of a wedge goes some way in a tick.
                let mut way = (1..16).map(|step| before.position.lerp(orb.position, step as f32 / 16.0));
                let has_slid = orb.position.distance(before.position) < 1.5 && way.all(|at| clearance(&stage.arena, at) > 0.1);
                prop_assert!(has_slid || is_sealed_in, "{tick}: {before:?} {orb:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn closing_walls_never_let_a_shot_in_or_out_and_the_preview_foresees_them(
        walls in walls(),
        weapon in weapon(),
        from in point(),
        // Multiples of 45° run right along upright walls, which then catch up with the shot.
        aim in prop_oneof![any::<u16>(), (0..8_u16).prop_map(|eighth| eighth << 13)],
        fired in prop_oneof![1..CLOSING_TICKS, CLOSING_TICKS - 100..CLOSING_TICKS],
    ) {
        let (at, pace) = (stages(&walls), weapon.speed / 60.0);
        let arena = at(fired as f64).arena.clone();
        let from = arena.shove(from * arena.scale(), weapon.radius);
        let mut flight = Flight::new(&weapon, from, Angle(aim).direction(), 0).departing(fired, TimeScale::NORMAL);
        let (preview, mut corners) = (flight.path(&arena, f32::MAX, u8::MAX), vec![from]);
        for age in 1..=weapon.life_ticks {
            let stage = at((fired + Tick::from(age)) as f64);
            for leg in flight.sweep(&stage.arena, age as f32) {
                corners.extend((leg.end != LegEnd::MidAir).then_some(leg.to));
                let steps = (leg.length / weapon.radius).ceil().clamp(1.0, 40.0);
                for share in (1..=steps as u32).map(|step| step as f32 / steps) {
                    let then = at(fired as f64 + f64::from((leg.flown + leg.length * share) / pace));
                    let gap = clearance(&then.arena, leg.from.lerp(leg.to, share)) - f64::from(weapon.radius);
                    prop_assert!(gap > -TOLERANCE, "{gap} on {leg:?}");
                    if let (1.0, LegEnd::Bounce { normal }) = (share, leg.end) {
                        let touched = clearance(&then.arena, leg.to - normal * weapon.radius);
                        prop_assert!(touched.abs() < TOLERANCE, "the normal of {leg:?} leads to no wall");
                    }
                }
            }
        }
        prop_assert_eq!(preview.points, corners);
    }
}
