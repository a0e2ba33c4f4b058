//! Checks of what content means, which need the rules.

use std::sync::Arc;

use bankshot_content::{
    CatalogEntry, Content, Map, MapPoint, Mode, ModeParameter, Problem, Problems, Sources, nearest,
};
use glam::Vec2;

use crate::{Arena, NavGrid, RuleSpec, modes};

/// The navigation cells of all maps together, which bounds the time that a load can take. It is the
/// floor of 16 maps of the largest size, or of two thousand ordinary ones.
const MAX_TOTAL_CELLS: usize = 4_200_000;
/// Likewise the times that one of those cells has to be tried against a wall.
const MAX_TOTAL_TRIALS: usize = 2 * MAX_TOTAL_CELLS;
/// A search for open floor can take thousands of tries, so only the first problems get one.
const MAX_SEARCHES: usize = 8;

/// Parses and checks `sources`, for play.
pub fn load(sources: Sources) -> Result<Arc<Content>, Problems> {
    let (content, mut problems) = Content::parse(sources);
    problems.extend(check(&content));
    if problems.is_empty() { Ok(Arc::new(content)) } else { Err(Problems::sorted(problems)) }
}

/// Every problem in what `content`'s maps and modes mean.
pub fn check(content: &Content) -> Vec<Problem> {
    let modes = content.modes.iter();
    let mut problems: Vec<_> = modes.flat_map(|(_, mode)| check_mode(mode, content)).collect();
    let (mut cells, mut trials, radius) = (0, 0, content.tuning.orb.radius);
    for (_, map) in content.maps.iter().filter(|(_, map)| !map.spawns.is_empty()) {
        cells += NavGrid::cell_count(map.size);
        trials += NavGrid::trial_count(map, radius);
        let (message, fix) = if cells > MAX_TOTAL_CELLS {
            (
                "the maps together are over the limit of a square kilometer of floor",
                "remove a large map",
            )
        } else if trials > MAX_TOTAL_TRIALS {
            (
                "the walls of all maps together reach over the limit of two square kilometers",
                "a long slanted wall reaches over its whole upright rectangle: build it from short ones",
            )
        } else {
            problems.extend(check_map(map, content, MAX_SEARCHES.saturating_sub(problems.len())));
            continue;
        };
        problems.push(Problem::about(map.file.label(), message, fix));
        break;
    }
    problems
}

fn check_mode(mode: &CatalogEntry<Mode>, content: &Content) -> Vec<Problem> {
    let about_rule =
        |message: &str, fix: &str| Problem::at(&mode.file, mode.rule_span.clone(), message, fix);
    let Some(rule) = modes::find(&mode.rule) else {
        let fix = did_you_mean(&mode.rule, modes::RULES.iter().map(|&(name, _)| name).collect());
        return vec![about_rule(&format!("unknown rule `{}`", mode.rule), &fix)];
    };
    let spec = rule.spec();
    let mut problems =
        Vec::from_iter(rule.problem(mode).map(|(message, fix)| about_rule(message, fix)));
    if spec.needs_teams && !mode.teams {
        problems.push(about_rule("this rule needs two teams", "add `teams = true`"));
    }
    for id in spec.objects.iter().filter(|id| content.objects.find(id).is_err()) {
        let fix = format!("add objects/{id}.toml");
        problems.push(about_rule(&format!("this rule needs the object `{id}`"), &fix));
    }
    problems.extend(mode.parameters.iter().filter_map(|given| check_parameter(given, spec, mode)));
    problems
}

fn check_parameter(
    given: &ModeParameter,
    spec: RuleSpec,
    mode: &CatalogEntry<Mode>,
) -> Option<Problem> {
    let ModeParameter { key, value, span } = given;
    let (message, fix) = match spec.parameters.iter().find(|known| known.key == key) {
        Some(known) if known.range.contains(value) => return None,
        Some(known) => (
            format!("`{key}` is out of range"),
            format!("use a number from {} to {}", known.range.start(), known.range.end()),
        ),
        None => (
            format!("the rule `{}` has no parameter `{key}`", mode.rule),
            did_you_mean(key, spec.parameters.iter().map(|known| known.key).collect()),
        ),
    };
    Some(Problem::at(&mode.file, span.clone(), message, fix))
}

fn did_you_mean(typed: &str, known: Vec<&str>) -> String {
    match nearest(typed, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "remove it".to_owned(),
        None => format!("use one of: {}", known.join(", ")),
    }
}

/// Why an orb cannot get to a point of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnreachableCause {
    Outside,
    Buried,
    CutOff,
}

/// Where on a map an orb can go.
#[derive(Debug)]
pub struct MapReachability {
    arena: Arena,
    nav: NavGrid,
    radius: f32,
    main_region: Option<u32>,
}

impl MapReachability {
    /// For orbs of this `radius`.
    pub fn of(map: &Map, radius: f32) -> Self {
        let arena = Arena::new(map.size, &map.walls);
        let survey = Self { nav: NavGrid::new(&arena, radius), arena, radius, main_region: None };
        // The region with most spawns is the arena proper; of equals, the first.
        let regions: Vec<u32> = map.spawns.iter().filter_map(|it| survey.region(it.at)).collect();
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

fn check_map(map: &CatalogEntry<Map>, content: &Content, searches: usize) -> Vec<Problem> {
    let radius = content.tuning.orb.radius;
    let survey = MapReachability::of(map, radius);
    let spawns = map.spawns.iter().map(|spot| ("spawn", spot));
    let pickups = map.pickups.iter().map(|pickup| ("pickup", &pickup.spot));
    let markers = map.markers.iter().flat_map(|markers| {
        markers.spots.iter().map(|spot| (content.objects[markers.kind].name.as_str(), spot))
    });
    let spots = spawns.chain(pickups).chain(markers);
    let mut searches = 0..searches;
    let mut move_it = |spot: &MapPoint| {
        let start = spot.at.clamp(-map.size / 2.0, map.size / 2.0);
        match searches.next().and_then(|_| survey.arena.open_spots_near(start, radius + 0.1).next())
        {
            Some(open) => format!("move it to open floor, such as [{:.1}, {:.1}]", open.x, open.y),
            None => "move it to open floor".to_owned(),
        }
    };
    let problem_with = |(what, spot): (&str, &MapPoint)| {
        let (place, fix) = match survey.obstacle_to(spot.at)? {
            UnreachableCause::Outside => ("outside the arena".to_owned(), move_it(spot)),
            UnreachableCause::Buried => (
                format!("inside a wall, or within an orb's radius ({radius}) of one"),
                move_it(spot),
            ),
            UnreachableCause::CutOff => (
                "cut off from the other spawns".to_owned(),
                format!("open a way to it that is wider than an orb ({} m)", 2.0 * radius),
            ),
        };
        let message = format!("this {} is {place}", what.to_lowercase());
        Some(Problem::at(&map.file, spot.span.clone(), message, fix))
    };
    spots.filter_map(problem_with).collect()
}
