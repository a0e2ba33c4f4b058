//! Checks of what content means, which need the rules.

mod maps;
mod pieces;
mod reachability;
mod targets;

use std::sync::Arc;

use bankshot_content::{
    CatalogEntry, Content, Map, Mode, ModeParameter, Problem, Problems, Sources, nearest,
};

pub(crate) use self::maps::check_map;
pub use self::{
    pieces::{PieceFault, piece_faults},
    reachability::{MapReachability, UnreachableCause},
    targets::mode_warnings,
};
use crate::{NavGrid, RuleSpec, modes};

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
        trials += NavGrid::trial_count(map, radius) + pieces::trial_count(map);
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
            if !is_as_shipped(map, content) {
                let searches = MAX_SEARCHES.saturating_sub(problems.len());
                problems.extend(check_map(map, content, searches));
            }
            continue;
        };
        problems.push(Problem::about(map.file.label(), message, fix));
        break;
    }
    problems
}

/// Whether a map, and all that decides where an orb can go on it, are what the game ships. A test checks
/// those maps, so that a start need not.
fn is_as_shipped(map: &CatalogEntry<Map>, content: &Content) -> bool {
    let materials = map.walls.iter().filter_map(|wall| wall.material);
    let material_files = materials.map(|id| &content.materials[id].file);
    [&map.file, &content.tuning.file].into_iter().chain(material_files).all(Sources::is_shipped)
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

#[cfg(test)]
mod tests {
    use bankshot_content::{ContentKind, SourceFile, assemble};

    use super::*;

    #[test]
    fn every_shipped_map_passes_the_check_that_a_start_skips() {
        let content = Content::shipped();
        for (_, map) in content.maps.iter() {
            assert!(is_as_shipped(map, &content), "{}", map.id());
            assert_eq!(check_map(map, &content, 0), [], "{}", map.id());
        }
    }

    #[test]
    fn a_shipped_map_is_checked_once_its_orbs_or_materials_change() {
        let with = |kind, id, text| {
            let (content, problems) = assemble([&SourceFile::new(kind, id, text)], &[]);
            assert_eq!(problems, []);
            content
        };
        let large_orbs = with(ContentKind::Tuning, "game", "orb.radius = 2");
        assert!(check(&large_orbs).iter().any(|problem| problem.file.starts_with("maps/")));

        let hard_bricks = with(ContentKind::Material, "brick", "name = 'Unbreakable'");
        let checked = hard_bricks.maps.iter().filter(|(_, map)| !is_as_shipped(map, &hard_bricks));
        assert_eq!(Vec::from_iter(checked.map(|(_, map)| map.id())), ["breakout", "citadel"]);
    }
}
