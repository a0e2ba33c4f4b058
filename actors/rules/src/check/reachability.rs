//! Whether an orb can get to a point of a map.

use bankshot_content::{Content, Map};
use glam::Vec2;

use crate::{Arena, NavGrid};

/// Why an orb cannot get to a point of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnreachableCause {
    Outside,
    Buried,
    CutOff,
}

/// Where on a map an orb can go, if need be by teleporter or by breaking bricks.
#[derive(Debug)]
pub struct MapReachability {
    pub(super) arena: Arena,
    nav: NavGrid,
    radius: f32,
    main_region: Option<u32>,
}

impl MapReachability {
    pub fn of(map: &Map, content: &Content) -> Self {
        let (arena, radius) = (Arena::new(map, content), content.tuning.orb.radius);
        let survey = Self { nav: NavGrid::new(&arena, radius), arena, radius, main_region: None };
        // The region with most spawns is the arena proper; of equals, the first.
        let regions: Vec<u32> =
            map.spawns.iter().filter_map(|it| survey.region(it.spot.at)).collect();
        let count = |one: &u32| regions.iter().filter(|&region| region == one).count();
        Self { main_region: regions.iter().copied().rev().max_by_key(count), ..survey }
    }

    pub fn obstacle_to(&self, at: Vec2) -> Option<UnreachableCause> {
        if at.abs().cmpgt(self.arena.size() / 2.0).any() {
            Some(UnreachableCause::Outside)
        } else if !self.arena.fits(at, self.radius) {
            Some(UnreachableCause::Buried)
        } else {
            let is_reached = self.region(at).is_some_and(|it| Some(it) == self.main_region);
            (!is_reached).then_some(UnreachableCause::CutOff)
        }
    }

    fn region(&self, at: Vec2) -> Option<u32> {
        if self.arena.fits(at, self.radius) { self.nav.region(&self.arena, at) } else { None }
    }
}
