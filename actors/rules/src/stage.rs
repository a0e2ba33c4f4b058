//! What a match is played on. Nothing in it changes, unless its walls close in.

use std::sync::{Arc, OnceLock};

use bankshot_content::{CatalogEntry, Content, Id, Kit, Map, Mode, ObjectKind};
use glam::Vec2;

use crate::{
    Arena, MapMarker, NavGrid, Phase, Room, RuleSpec, Settings, Team, TeamAxis, Tick, TimeScale,
    markers,
};

/// A solid object that cannot get to every marker shrinks by this factor until it can.
const SHRINK: f32 = 0.85;
const MAX_SHRINKS: usize = 6;

/// The content and settings of a match, with the geometry built from them.
#[derive(Clone, Debug)]
pub struct Stage {
    pub content: Arc<Content>,
    pub settings: Settings,
    pub arena: Arena,
    /// What the mode's rule declares about itself.
    pub spec: RuleSpec,
    /// Those of the rule's objects, while the arena has its full size.
    markers: Arc<[MapMarker]>,
    /// Only bots need it, so most clients never build it.
    orb_nav: Arc<OnceLock<NavGrid>>,
    /// The ways that are wide enough for the mode's solid object.
    object_nav: Option<Arc<NavGrid>>,
}

impl Stage {
    pub(crate) fn with_spec(content: Arc<Content>, settings: Settings, spec: RuleSpec) -> Self {
        let map = &content.maps[settings.map];
        let arena = if settings.shrinking {
            Arena::closing(map.size, &map.walls, &content.tuning, settings.speed().factor())
        } else {
            Arena::new(map.size, &map.walls)
        };
        let kinds = spec.objects.iter().filter_map(|id| content.objects.find(id).ok());
        let mut markers: Vec<_> =
            kinds.flat_map(|kind| markers::find(kind, map, &arena, &content)).collect();
        let object_nav = fit_solid_object(&mut markers, &arena, &content).map(Arc::new);
        let markers = markers.into();
        Self { content, settings, arena, spec, markers, orb_nav: Arc::default(), object_nav }
    }

    /// The stage as it is in `room` at `time`, in ticks.
    pub fn at(self: &Arc<Self>, room: &Room, time: f64) -> Arc<Self> {
        if !self.arena.closes() {
            return self.clone();
        }
        let played = match &room.final_shot {
            // The final shot is shown among the walls that it met.
            Some(shot) if room.phase == Phase::FinalShot => shot.played as f32,
            _ => room.ticks_played(time),
        };
        self.with_arena(self.arena.after(played, room.play_began()))
    }

    /// The stage once its walls have closed to this share of the map's span, if they close at all.
    pub fn closed_to(self: &Arc<Self>, scale: f32) -> Arc<Self> {
        if self.arena.closes() {
            self.with_arena(self.arena.closed_to(scale))
        } else {
            self.clone()
        }
    }

    fn with_arena(&self, arena: Arena) -> Arc<Self> {
        Arc::new(Self { arena, ..self.clone() })
    }

    /// Where a spawn, a pickup or another spot of the map is now. An orb still fits there.
    pub fn spot(&self, on_map: Vec2) -> Vec2 {
        match self.arena.scale() {
            1.0 => on_map,
            scale => self.arena.shove(on_map * scale, self.content.tuning.orb.radius),
        }
    }

    /// The markers of the rule's objects, in the order of [`RuleSpec::objects`], where they are now.
    pub fn markers(&self) -> impl Iterator<Item = MapMarker> {
        self.markers.iter().copied().map(|mut marker| {
            marker.zone.center = self.spot(marker.zone.center);
            marker
        })
    }

    pub fn marker(&self, kind: Id<ObjectKind>, team: Option<Team>) -> Option<MapMarker> {
        self.markers().find(|marker| marker.kind == kind && marker.team == team)
    }

    /// In a mode in which each team has a marker: the line between them.
    pub fn team_axis(&self) -> Option<TeamAxis> {
        let mut homes = self.markers().filter(|marker| marker.team.is_some());
        Some(TeamAxis { homes: [homes.next()?.zone, homes.next()?.zone] })
    }

    /// The kit that the mode gives a member of `team` at `point`, if it has shades.
    pub fn shade_at(&self, team: Option<Team>, point: Vec2) -> Option<Id<Kit>> {
        let shades = &self.mode().shades;
        if shades.is_empty() {
            return None;
        }
        Some(shades[self.team_axis()?.band(team?, point, shades.len())])
    }

    /// Whether two players, of these teams, are on one side.
    pub fn are_allies(&self, one: Option<Team>, other: Option<Team>) -> bool {
        (one.is_some() && one == other) || self.spec.is_cooperative
    }

    pub fn map(&self) -> &CatalogEntry<Map> {
        &self.content.maps[self.settings.map]
    }

    pub fn mode(&self) -> &CatalogEntry<Mode> {
        &self.content.modes[self.settings.mode]
    }

    /// The universal time scale.
    pub fn speed(&self) -> TimeScale {
        self.settings.speed()
    }

    /// How many ticks this many seconds of play take, at the game's speed.
    pub fn ticks(&self, seconds: f32) -> u32 {
        self.speed().stretch(bankshot_content::ticks(seconds))
    }

    pub(crate) fn pickup_return_ticks(&self) -> Tick {
        self.speed().stretch(self.content.tuning.timing.pickup_return).into()
    }

    /// Waypoints for an orb from one point to another.
    pub fn route(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        let build = || NavGrid::new(&self.arena.after(0.0, None), self.content.tuning.orb.radius);
        self.route_on(self.orb_nav.get_or_init(build), from, to)
    }

    /// Likewise for the mode's solid object.
    pub fn object_route(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        self.route_on(self.object_nav.as_ref()?, from, to)
    }

    /// Routes are found on the map at its full size, whose ways all stay open as it closes.
    fn route_on(&self, nav: &NavGrid, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        let scale = self.arena.scale();
        let route = nav.route(&self.arena.after(0.0, None), from / scale, to / scale)?;
        Some(route.into_iter().map(|waypoint| waypoint * scale).collect())
    }
}

/// A map need only have ways as wide as an orb. So the first solid object is made small enough to roll
/// to every other marker, and this gives the grid on which it does.
fn fit_solid_object(
    markers: &mut [MapMarker],
    arena: &Arena,
    content: &Content,
) -> Option<NavGrid> {
    let solid = markers.iter().position(|marker| content.objects[marker.kind].physics.is_some())?;
    let smallest = content.tuning.orb.radius.min(markers[solid].zone.radius);
    for _ in 0..MAX_SHRINKS {
        let radius = markers[solid].zone.radius;
        let nav = NavGrid::new(arena, radius);
        let start = markers[solid].zone.center;
        let region = nav.region(arena, start);
        let is_reached = |marker: &MapMarker| {
            let mut spots = arena.open_spots_near(marker.zone.center, radius);
            let nearest = spots.next().filter(|&spot| marker.zone.contains(spot));
            nearest.is_some_and(|spot| nav.region(arena, spot) == region)
        };
        if arena.fits(start, radius) && region.is_some() && markers.iter().all(is_reached) {
            return Some(nav);
        }
        markers[solid].zone.radius = (radius * SHRINK).max(smallest);
    }
    markers[solid].zone.radius = smallest;
    Some(NavGrid::new(arena, smallest))
}
