//! What a match is played on. Nothing in it changes, unless its walls close in.

use std::sync::{Arc, OnceLock};

use bankshot_content::{Content, Entry, Map, Mode};
use glam::Vec2;

use crate::{Arena, Field, NavGrid, Phase, Room, Rule, Settings, Team, TimeScale, Zone, modes};

/// The content and settings of a match, with the geometry built from them.
#[derive(Clone, Debug)]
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
    nav: Arc<OnceLock<NavGrid>>,
    /// The hill and the portals while the arena has its full size.
    on_map: (Zone, Field),
}

impl Stage {
    pub fn new(content: Arc<Content>, settings: Settings) -> Self {
        let map = &content.maps[settings.map];
        let arena = match settings.shrinking {
            true => {
                Arena::closing(map.size, &map.walls, &content.tuning, settings.speed().factor())
            }
            false => Arena::new(map.size, &map.walls),
        };
        let near_center = || arena.open_spots_near(Vec2::ZERO, content.tuning.orb.radius).next();
        let center = (map.hill.spot.as_ref().map(|spot| spot.at))
            .or_else(near_center)
            .or(map.spawns.first().map(|spawn| spawn.at));
        let hill = Zone { center: center.unwrap_or_default(), radius: map.hill.radius };
        let rule = modes::rule_of(&content.modes[settings.mode]);
        let field = Field::of(map);
        Self {
            content,
            settings,
            arena,
            rule,
            hill,
            field,
            nav: Arc::default(),
            on_map: (hill, field),
        }
    }

    /// The stage as it is in `room` at `time`, in ticks.
    pub fn at(self: &Arc<Self>, room: &Room, time: f64) -> Arc<Self> {
        if !self.arena.closes() {
            return self.clone();
        }
        // The final shot is shown among the walls that it met.
        let shown = room.final_shot.as_ref().filter(|_| room.phase == Phase::FinalShot);
        let played = shown.map_or(room.ticks_played(time), |shot| shot.played as f32);
        self.among(self.arena.after(played, room.play_began()))
    }

    /// The stage once its walls have closed to this share of the map's span, if they close at all.
    pub fn closed_to(self: &Arc<Self>, scale: f32) -> Arc<Self> {
        if self.arena.closes() { self.among(self.arena.closed_to(scale)) } else { self.clone() }
    }

    fn among(&self, arena: Arena) -> Arc<Self> {
        let stage = Self { arena, ..self.clone() };
        let (hill, field) = self.on_map;
        let hill = Zone { center: stage.spot(hill.center), ..hill };
        Arc::new(Self { hill, field: field.moved(|center| stage.spot(center)), ..stage })
    }

    /// Where a spawn, a pickup or another spot of the map is now. An orb still fits there.
    pub fn spot(&self, on_map: Vec2) -> Vec2 {
        match self.arena.scale() {
            1.0 => on_map,
            scale => self.arena.shove(on_map * scale, self.content.tuning.orb.radius),
        }
    }

    /// Whether two players, of these teams, are on one side.
    pub fn are_allies(&self, one: Option<Team>, other: Option<Team>) -> bool {
        (one.is_some() && one == other) || self.rule.is_run()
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

    /// Waypoints from one point to another. They are found on the map at its full size, whose ways
    /// all stay open as it closes.
    pub fn route(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        let (whole, scale) = (self.arena.after(0.0, None), self.arena.scale());
        let nav = self.nav.get_or_init(|| NavGrid::new(&whole, self.content.tuning.orb.radius));
        let route = nav.route(&whole, from / scale, to / scale)?;
        Some(route.into_iter().map(|waypoint| waypoint * scale).collect())
    }
}
