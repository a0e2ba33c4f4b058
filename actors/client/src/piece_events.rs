//! What the arena's pieces can be seen to have done, from one state to the next.

use bankshot_rules::{Orb, Stage, WallOverlap, World};
use glam::Vec2;

use crate::{Event, PieceEvent};

/// An orb touches a wall that is within this many meters.
const TOUCH_GAP: f32 = 0.05;
/// An orb that was this many meters from a disc, and is now in its twin, has gone through.
const APPROACH: f32 = 1.0;

pub(crate) fn of_orb(old: &Orb, new: &Orb, stage: &Stage) -> impl Iterator<Item = Event> + use<> {
    let (arena, player) = (&stage.arena, new.player);
    let entry = arena.discs().find(|disc| {
        let is_through = new.position.distance(disc.exit) < disc.radius;
        let was_near = old.position.distance(disc.center) < disc.radius + APPROACH;
        is_through && was_near && old.position.distance(disc.exit) > disc.radius + APPROACH
    });
    let teleported =
        entry.map(|_| PieceEvent::Teleported { player: Some(player), from: old.position });

    let floor = |orb: &Orb| arena.zone_at(orb.position).map(|zone| zone.floor);
    let entered = floor(new).filter(|&now| Some(now) != floor(old));
    let entered = entered.map(|floor| PieceEvent::Entered { player, floor });

    let reach = stage.content.tuning.orb.radius + TOUCH_GAP;
    let touching = |at: Vec2| {
        let overlaps = [arena.overlap(at, reach), arena.shot_overlap(at, reach)];
        let is_special =
            |it: &WallOverlap| arena.material(it.wall).is_some() || arena.moves(it.wall);
        overlaps.into_iter().flatten().find(is_special).map(|overlap| arena.material(overlap.wall))
    };
    let touched = match arena.is_plain() {
        true => None,
        false => touching(new.position).filter(|&now| Some(now) != touching(old.position)),
    };
    let touched = touched.map(|material| PieceEvent::Touched { player, material });
    let at = new.position;
    [teleported, entered, touched]
        .into_iter()
        .flatten()
        .map(move |event| Event::Piece { event, at })
}

/// Each is judged by its own records, so a break of which the news came late is still told.
pub(crate) fn of_bricks(old: &World, new: &World, stage: &Stage) -> Vec<Event> {
    let (arena, mut events) = (&stage.arena, Vec::new());
    if new.tick < old.tick {
        return events;
    }
    let (now, then) = (arena.played(), arena.played() - (new.tick - old.tick) as f64);
    for record in new.bricks.records.iter().filter(|record| arena.is_brick(record.wall)) {
        let mut earlier = old.bricks.records.iter();
        let was_gone = earlier
            .any(|it| (it.wall, it.gone_at) == (record.wall, record.gone_at) && it.is_gone(then));
        let event = match (was_gone, record.is_gone(now)) {
            (false, true) => PieceEvent::Broke,
            (true, false) => PieceEvent::Returned,
            _ => continue,
        };
        let wall = arena.wall(record.wall);
        events.extend(
            wall.material.map(|it| Event::Piece { event: event(it), at: wall.outline.center }),
        );
    }
    events
}
