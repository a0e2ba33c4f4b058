//! A map's problems, in words.

use bankshot_content::{CatalogEntry, Content, Map, MapPoint, Problem};

use super::{
    pieces::{MAX_WALL_SPEED, PieceFault, piece_faults},
    reachability::{MapReachability, UnreachableCause},
};

pub(crate) fn check_map(
    map: &CatalogEntry<Map>,
    content: &Content,
    searches: usize,
) -> Vec<Problem> {
    let radius = content.tuning.orb.radius;
    let survey = MapReachability::of(map, content);
    let spawns = map.spawns.iter().map(|spawn| ("spawn", &spawn.spot));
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
    let faults = piece_faults(map, content).into_iter().map(|fault| describe(fault, map, radius));
    spots.filter_map(problem_with).chain(faults).collect()
}

fn describe(fault: PieceFault, map: &CatalogEntry<Map>, orb_radius: f32) -> Problem {
    let problem = |span: &std::ops::Range<usize>, message: &str, fix: &str| {
        Problem::at(&map.file, span.clone(), message, fix)
    };
    let place = |wall: usize| map.walls[wall].outline.center;
    match fault {
        PieceFault::TooFast { wall, speed } => problem(
            &map.walls[wall].span,
            &format!("this wall moves at {speed:.1} m/s, and could run an orb over"),
            &format!("slow it or shorten it, to {MAX_WALL_SPEED} m/s at most"),
        ),
        PieceFault::Crushes { wall, against } => {
            let other = against.map_or("the edge of the arena".to_owned(), |other| {
                format!("the wall at [{}, {}]", place(other).x, place(other).y)
            });
            problem(
                &map.walls[wall].span,
                &format!("this moving wall could crush an orb against {other}"),
                &format!("keep {} m between that and all that it sweeps", 2.0 * orb_radius),
            )
        }
        PieceFault::TeleporterInWall { teleporter, disc } => {
            let teleporter = &map.teleporters[teleporter];
            let at = teleporter.at[disc];
            problem(
                &teleporter.span,
                &format!(
                    "this teleporter's disc at [{}, {}] is in a wall, in the way of one, or past the edge",
                    at.x, at.y
                ),
                "move it to open floor, or give it a smaller `radius`",
            )
        }
        PieceFault::TeleportersOverlap { teleporter } => problem(
            &map.teleporters[teleporter].span,
            "a disc of this teleporter overlaps another disc",
            "move them apart",
        ),
        PieceFault::SpawnInMoversWay { spawn } => problem(
            &map.spawns[spawn].spot.span,
            "this spawn is in the way of a moving wall",
            "move it to floor that no wall sweeps",
        ),
        PieceFault::NoSpawnForOtherTeam { spawn } => problem(
            &map.spawns[spawn].spot.span,
            "every spawn is for one team, so the other has nowhere to enter",
            "add a spawn for the other team, or one with no `team`",
        ),
    }
}
