//! Where a mode's objects belong on a map.

use bankshot_content::{Content, Id, Map, ObjectKind, Spawn};
use glam::Vec2;

use crate::{Arena, Team};

/// A team's own end of the arena reaches this share of the way to the other's.
const OWN_END: f32 = 1.0 / 3.0;

/// A round patch of floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zone {
    pub center: Vec2,
    pub radius: f32,
}

impl Zone {
    pub fn contains(&self, point: Vec2) -> bool {
        point.distance_squared(self.center) <= self.radius * self.radius
    }
}

/// The home of one object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapMarker {
    pub kind: Id<ObjectKind>,
    pub team: Option<Team>,
    pub zone: Zone,
}

/// The markers of one kind. Where the map gives none, a single one is on the open floor nearest the
/// center, and a pair is on the two spawns farthest apart, or at the ends of the map if those are too close.
pub(crate) fn find(
    kind: Id<ObjectKind>,
    map: &Map,
    arena: &Arena,
    content: &Content,
) -> Vec<MapMarker> {
    let object = &content.objects[kind];
    let given = map.markers_of(kind);
    let radius = given.map_or(object.radius, |markers| markers.radius);
    let marker = |center, team| MapMarker { kind, team, zone: Zone { center, radius } };
    let spawns = || map.spawns.iter().map(|spawn| spawn.spot.at);
    match (object.markers, given.map_or(&[][..], |markers| &markers.spots)) {
        (0, _) => Vec::new(),
        (_, [only]) => vec![marker(only.at, None)],
        (_, [first, second]) => {
            vec![marker(first.at, Some(Team::First)), marker(second.at, Some(Team::Second))]
        }
        (1, _) => {
            let open = arena.open_spots_near(Vec2::ZERO, content.tuning.orb.radius).next();
            vec![marker(open.or(spawns().next()).unwrap_or_default(), None)]
        }
        _ => {
            let of_team = |team: Team| {
                let has_own = map.spawns.iter().any(|spawn| spawn.team == Some(team.index()));
                let is_theirs = move |spawn: &&Spawn| !has_own || spawn.team == Some(team.index());
                map.spawns.iter().filter(is_theirs).map(|spawn| spawn.spot.at)
            };
            let pairs = of_team(Team::Second)
                .flat_map(|second| of_team(Team::First).map(move |first| [first, second]));
            let ends = pairs.max_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1])));
            let [mut first, mut second] = ends.unwrap_or_default();
            if first.distance(second) < object.min_distance {
                let end = 0.4 * map.size * if map.size.x >= map.size.y { Vec2::X } else { Vec2::Y };
                let open = |near| arena.open_spots_near(near, content.tuning.orb.radius).next();
                first = open(-end).unwrap_or(first);
                second = open(end).unwrap_or(second);
            }
            vec![marker(first, Some(Team::First)), marker(second, Some(Team::Second))]
        }
    }
}

/// The line from one team's marker to the other's, along which a team attacks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TeamAxis {
    pub(crate) homes: [Zone; 2],
}

impl TeamAxis {
    pub fn home(&self, team: Team) -> Zone {
        self.homes[team.index()]
    }

    /// How far `point` is along the way from `team`'s home, at 0, to the other, at 1.
    pub fn advance(&self, team: Team, point: Vec2) -> f32 {
        let home = self.home(team).center;
        let way = self.home(team.other()).center - home;
        ((point - home).dot(way) / way.length_squared().max(f32::EPSILON)).clamp(0.0, 1.0)
    }

    /// The point on the line that is this far along for `team`.
    pub fn point_at(&self, team: Team, advance: f32) -> Vec2 {
        self.home(team).center.lerp(self.home(team.other()).center, advance)
    }

    /// Which of `bands` equal bands holds `point`, counted from `team`'s home.
    pub fn band(&self, team: Team, point: Vec2, bands: usize) -> usize {
        ((self.advance(team, point) * bands as f32) as usize).min(bands.saturating_sub(1))
    }

    /// Whether `point` is at `team`'s own end, where it spawns.
    pub fn is_own_end(&self, team: Team, point: Vec2) -> bool {
        self.advance(team, point) < OWN_END
    }
}
