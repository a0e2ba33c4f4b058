//! What a match is played on. Nothing in it changes but its walls.

use std::sync::{Arc, OnceLock};

use bankshot_content::{CatalogEntry, Content, Id, Kit, Map, Mode, ObjectKind};
use glam::Vec2;

use crate::{
    Arena, BrickDamage, MapChoice, MapMarker, NavGrid, Phase, Room, RuleSpec, Settings, Team,
    TeamAxis, Tick, TimeScale, generate_map, markers,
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
    /// The map, if it is none of the content's.
    generated_map: Option<Arc<CatalogEntry<Map>>>,
    /// Those of the rule's objects, while the arena has its full size.
    markers: Arc<[MapMarker]>,
    /// Only bots need it, so most clients never build it.
    orb_nav: Arc<OnceLock<NavGrid>>,
    /// The ways that are wide enough for the mode's solid object.
    object_nav: Option<Arc<NavGrid>>,
}

impl Stage {
    pub(crate) fn with_spec(content: Arc<Content>, settings: Settings, spec: RuleSpec) -> Self {
        let content = content.for_mode(settings.mode);
        let generated_map =
            settings.generator_seed().map(|seed| Arc::new(generate_map(seed, &content)));
        let map = chosen_map(&content, settings, generated_map.as_deref());
        let (speed, rounds) = (settings.speed().factor(), content.tuning.rounds);
        let arena = if settings.shrinking {
            Arena::closing(map, &content, speed)
        } else if settings.first_to > 1 && !spec.respawns {
            Arena::closing_after(map, &content, speed, [rounds.drags_after, rounds.closing])
        } else {
            Arena::at_speed(map, &content, speed)
        };
        let kinds = spec.objects.iter().filter_map(|id| content.objects.find(id).ok());
        let mut markers: Vec<_> =
            kinds.flat_map(|kind| markers::find(kind, map, &arena, &content)).collect();
        let object_nav = fit_solid_object(&mut markers, &arena, &content).map(Arc::new);
        let markers = markers.into();
        let orb_nav = Arc::default();
        Self { content, settings, arena, spec, generated_map, markers, orb_nav, object_nav }
    }

    /// The stage as it is in `room` at `time`, in ticks.
    pub fn at(self: &Arc<Self>, room: &Room, time: f64) -> Arc<Self> {
        if !self.arena.changes() {
            return self.clone();
        }
        let played = match (&room.final_shot, room.play_began()) {
            // The final shot is shown among the walls that it met.
            (Some(shot), _) if room.phase == Phase::FinalShot => shot.played.into(),
            (_, Some(began)) => (time - began as f64).max(0.0),
            _ => room.ticks_played(time).into(),
        };
        self.with_arena(self.arena.after(played, room.play_began()))
    }

    /// The stage with these bricks broken.
    pub fn with_bricks(self: &Arc<Self>, bricks: &Arc<BrickDamage>) -> Arc<Self> {
        if !self.arena.has_bricks() || self.arena.bricks() == bricks {
            return self.clone();
        }
        self.with_arena(self.arena.with_bricks(bricks.clone()))
    }

    /// The stage as a replay has it: after `played` ticks, with this share of the map's span left.
    pub fn as_recorded(self: &Arc<Self>, played: f64, scale: f32) -> Arc<Self> {
        if !self.arena.changes() {
            return self.clone();
        }
        self.with_arena(self.arena.after(played, None).closed_to(scale))
    }

    /// The same rules among other walls.
    pub fn with_arena(&self, arena: Arena) -> Arc<Self> {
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
        chosen_map(&self.content, self.settings, self.generated_map.as_deref())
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
        let build = || NavGrid::new(&self.arena, self.content.tuning.orb.radius);
        self.route_on(self.orb_nav.get_or_init(build), from, to)
    }

    /// Likewise for the mode's solid object.
    pub fn object_route(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        self.route_on(self.object_nav.as_ref()?, from, to)
    }

    /// Routes are found on the map at its full size, whose ways all stay open as it closes.
    fn route_on(&self, nav: &NavGrid, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        let scale = self.arena.scale();
        let route = nav.route(&self.arena.unscaled(), from / scale, to / scale)?;
        Some(route.into_iter().map(|waypoint| waypoint * scale).collect())
    }
}

fn chosen_map<'a>(
    content: &'a Content,
    settings: Settings,
    generated: Option<&'a CatalogEntry<Map>>,
) -> &'a CatalogEntry<Map> {
    match (settings.map, generated) {
        (MapChoice::File(id), _) => &content.maps[id],
        (_, generated) => generated.expect("a stage generates any map that is not a file"),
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
        let nav = NavGrid::without_teleporters(arena, radius);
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
    Some(NavGrid::without_teleporters(arena, smallest))
}
