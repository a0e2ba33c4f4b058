//! The ways in which teleporters, moving walls and team spawns can spoil a map.

use bankshot_content::{Content, MAX_MOVERS, Map, Outline, Wall};
use glam::Vec2;

use crate::arena::{SweptArea, WallShape, keep_their_distance};

/// In meters a second. At the fastest game, a wall then moves by less than an orb's radius in a tick.
pub(super) const MAX_WALL_SPEED: f32 = 10.0;
/// Pieces that overlap by less than this many meters only touch.
const TOUCHING: f32 = 0.005;
/// What finding the gap between two swept areas costs, in the trials of a navigation cell.
const TRIALS_PER_GAP: usize = 40;

/// Its numbers are indices into the map's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PieceFault {
    TooFast {
        wall: usize,
        speed: f32,
    },
    /// With no other wall, it is against an outer one.
    Crushes {
        wall: usize,
        against: Option<usize>,
    },
    TeleporterInWall {
        teleporter: usize,
        disc: usize,
    },
    TeleportersOverlap {
        teleporter: usize,
    },
    SpawnInMoversWay {
        spawn: usize,
    },
    NoSpawnForOtherTeam {
        spawn: usize,
    },
}

/// About how much work [`piece_faults`] is.
pub(super) fn trial_count(map: &Map) -> usize {
    let movers = map.walls.iter().filter(|wall| wall.motion.is_some()).count().min(MAX_MOVERS);
    let per_mover = map.walls.len() + map.spawns.len() + TRIALS_PER_GAP * movers;
    TRIALS_PER_GAP * movers * per_mover + 2 * map.teleporters.len() * map.walls.len()
}

/// At most one for each piece.
pub fn piece_faults(map: &Map, content: &Content) -> Vec<PieceFault> {
    let survey = PieceSurvey {
        map,
        content,
        areas: map.walls.iter().map(SweptArea::of).collect(),
        orb_radius: content.tuning.orb.radius,
    };
    let movers = (0..map.walls.len()).filter(|&wall| map.walls[wall].motion.is_some());
    let movers: Vec<_> = movers.take(MAX_MOVERS).collect();
    let of_movers = movers.iter().filter_map(|&wall| survey.mover_fault(wall));
    let of_teleporters = (0..map.teleporters.len()).filter_map(|it| survey.teleporter_fault(it));
    let of_spawns = (0..map.spawns.len()).filter_map(|spawn| survey.spawn_fault(spawn, &movers));
    of_movers.chain(of_teleporters).chain(of_spawns).collect()
}

struct PieceSurvey<'a> {
    map: &'a Map,
    content: &'a Content,
    /// One for each wall.
    areas: Vec<SweptArea>,
    orb_radius: f32,
}

impl PieceSurvey<'_> {
    fn stops_orbs(&self, wall: &Wall) -> bool {
        wall.material.is_none_or(|id| self.content.materials[id].physics.stops_orbs)
    }

    fn mover_fault(&self, wall: usize) -> Option<PieceFault> {
        let (mover, area) = (&self.map.walls[wall], &self.areas[wall]);
        if area.top_speed > MAX_WALL_SPEED {
            return Some(PieceFault::TooFast { wall, speed: area.top_speed });
        }
        if !self.stops_orbs(mover) {
            return None;
        }
        let orb = 2.0 * self.orb_radius - TOUCHING;
        if area.gap_to_outer_walls(self.map.size / 2.0) < orb {
            return Some(PieceFault::Crushes { wall, against: None });
        }
        let pinches = |(other, other_area): (&Wall, &SweptArea)| {
            self.stops_orbs(other)
                && !keep_their_distance(mover, other)
                && area.gap_to(other_area, orb) < orb
        };
        let against = self.map.walls.iter().zip(&self.areas).position(pinches)?;
        Some(PieceFault::Crushes { wall, against: Some(against) })
    }

    fn teleporter_fault(&self, teleporter: usize) -> Option<PieceFault> {
        let pair = &self.map.teleporters[teleporter];
        let is_blocked = |&center: &Vec2| {
            // An orb has to fit in the middle.
            let disc = disc(center, pair.radius.max(self.orb_radius));
            disc.gap_to_outer_walls(self.map.size / 2.0) < -TOUCHING
                || self.areas.iter().any(|wall| wall.gap_to(&disc, 0.0) < -TOUCHING)
        };
        if let Some(disc) = pair.at.iter().position(is_blocked) {
            return Some(PieceFault::TeleporterInWall { teleporter, disc });
        }
        let overlap =
            |one: Vec2, other: Vec2, radius: f32| one.distance(other) < pair.radius + radius;
        let earlier = self.map.teleporters[..teleporter].iter();
        let mut discs = earlier.flat_map(|other| other.at.map(|at| (at, other.radius)));
        let overlaps = overlap(pair.at[0], pair.at[1], pair.radius)
            || discs.any(|(other, radius)| pair.at.iter().any(|&one| overlap(one, other, radius)));
        overlaps.then_some(PieceFault::TeleportersOverlap { teleporter })
    }

    fn spawn_fault(&self, spawn: usize, movers: &[usize]) -> Option<PieceFault> {
        let spawns = &self.map.spawns;
        let team = spawns[spawn].team;
        if spawn == 0 && team.is_some() && spawns.iter().all(|other| other.team == team) {
            return Some(PieceFault::NoSpawnForOtherTeam { spawn });
        }
        let orb = disc(spawns[spawn].spot.at, self.orb_radius);
        let sweeps_it = |&wall: &usize| {
            self.stops_orbs(&self.map.walls[wall]) && self.areas[wall].gap_to(&orb, 0.0) < -TOUCHING
        };
        movers.iter().any(sweeps_it).then_some(PieceFault::SpawnInMoversWay { spawn })
    }
}

fn disc(center: Vec2, radius: f32) -> SweptArea {
    SweptArea::still(WallShape::new(&Outline::disc(center, radius)))
}
