use bankshot_content::{Id, Kit, Map, Mode};
use glam::Vec2;

use super::{Rule, Zone};
use crate::{Orb, Score, Stage, Team};

/// A map's two portals, and the way from one to the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    /// Each team's own.
    portals: [Zone; 2],
}

impl Field {
    pub(crate) fn of(map: &Map) -> Self {
        let spawns = || map.spawns.iter().map(|spawn| spawn.at);
        let farthest_apart = || {
            let pairs = spawns().flat_map(|first| spawns().map(move |second| [second, first]));
            pairs.max_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1])))
        };
        let given = map.portals.spots.as_ref().map(|[first, second]| [first.at, second.at]);
        let centers = given.or_else(farthest_apart).unwrap_or_default();
        Self { portals: centers.map(|center| Zone { center, radius: map.portals.radius }) }
    }

    pub(crate) fn moved(self, to: impl Fn(Vec2) -> Vec2) -> Self {
        Self { portals: self.portals.map(|zone| Zone { center: to(zone.center), ..zone }) }
    }

    pub fn portal(&self, team: Team) -> Zone {
        self.portals[team.index()]
    }

    /// How far `point` is along the way from `team`'s portal, at 0, to the other, at 1.
    pub fn advance(&self, team: Team, point: Vec2) -> f32 {
        let home = self.portal(team).center;
        let way = self.portal(team.other()).center - home;
        ((point - home).dot(way) / way.length_squared().max(f32::EPSILON)).clamp(0.0, 1.0)
    }

    /// The point on the line between the portals that is this far along for `team`.
    pub fn point_at(&self, team: Team, advance: f32) -> Vec2 {
        self.portal(team).center.lerp(self.portal(team.other()).center, advance)
    }

    /// Which of `bands` equal bands holds `point`, counted from `team`'s portal.
    pub fn band(&self, team: Team, point: Vec2, bands: usize) -> usize {
        ((self.advance(team, point) * bands as f32) as usize).min(bands.saturating_sub(1))
    }
}

/// Each team holds the other's portal to score, through bands that set an orb's kit.
#[derive(Debug)]
pub(super) struct Portals;

/// A team spawns within this share of the way to the other's portal.
const HOME: f32 = 1.0 / 3.0;

impl Rule for Portals {
    fn field<'a>(&self, stage: &'a Stage) -> Option<&'a Field> {
        Some(&stage.field)
    }

    fn kit_at(&self, stage: &Stage, orb: &Orb) -> Option<Id<Kit>> {
        let shades = &stage.mode().shades;
        shades.get(stage.field.band(orb.team?, orb.position, shades.len())).copied()
    }

    fn spawns_at(&self, stage: &Stage, orb: &Orb, point: Vec2) -> bool {
        orb.team.is_none_or(|team| stage.field.advance(team, point) < HOME)
    }

    /// A defender in the portal halts the count, once its protection is over.
    fn captures(&self, stage: &Stage, orb: &Orb, orbs: &[Orb], score: &mut Score) -> bool {
        let theirs = orb.team.map(|team| stage.field.portal(team.other()));
        let Some(portal) = theirs.filter(|portal| orb.is_alive() && portal.contains(orb.position))
        else {
            score.held_ticks = 0;
            return false;
        };
        let defends = |other: &Orb| {
            other.team != orb.team && other.can_be_hit() && portal.contains(other.position)
        };
        !orbs.iter().any(defends) && score.hold(stage.speed().stretch(stage.mode().capture_ticks))
    }

    fn problem(&self, mode: &Mode) -> Option<(&'static str, &'static str)> {
        (!mode.teams).then_some(("this rule needs two teams", "add `teams = true`"))
    }
}
