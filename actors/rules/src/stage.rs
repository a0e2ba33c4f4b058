//! What stays the same for a whole match.

use std::sync::{Arc, OnceLock};

use bankshot_content::{Content, Entry, Map, Mode};
use glam::Vec2;

use crate::{Arena, Field, NavGrid, Rule, Settings, TimeScale, Zone, modes};

/// The content and settings of a match, with the geometry built from them.
#[derive(Debug)]
pub struct Stage {
    pub content: Arc<Content>,
    pub settings: Settings,
    pub arena: Arena,
    pub rule: &'static dyn Rule,
    /// The map's hill, whether or not the mode uses it.
    pub hill: Zone,
    /// Likewise its portals.
    pub field: Field,
    /// Only bots need it, so most clients never build it.
    nav: OnceLock<NavGrid>,
}

impl Stage {
    pub fn new(content: Arc<Content>, settings: Settings) -> Self {
        let map = &content.maps[settings.map];
        let arena = Arena::new(map.size, &map.walls);
        let near_center = || arena.open_spots_near(Vec2::ZERO, content.tuning.orb.radius).next();
        let center = (map.hill.spot.as_ref().map(|spot| spot.at))
            .or_else(near_center)
            .or(map.spawns.first().map(|spawn| spawn.at));
        let hill = Zone { center: center.unwrap_or_default(), radius: map.hill.radius };
        let rule = modes::rule_of(&content.modes[settings.mode]);
        let field = Field::of(map);
        Self { content, settings, arena, rule, hill, field, nav: OnceLock::new() }
    }

    pub fn map(&self) -> &Entry<Map> {
        &self.content.maps[self.settings.map]
    }

    pub fn mode(&self) -> &Entry<Mode> {
        &self.content.modes[self.settings.mode]
    }

    /// The universal time scale.
    pub fn speed(&self) -> TimeScale {
        self.settings.speed()
    }

    pub fn nav(&self) -> &NavGrid {
        self.nav.get_or_init(|| NavGrid::new(&self.arena, self.content.tuning.orb.radius))
    }
}
