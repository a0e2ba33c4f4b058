//! What is wrong with a map's pieces: all that the game refuses, and slips that it would play.

use bankshot_content::{Content, Map};
use bankshot_rules::{MapReachability, PieceFault, UnreachableCause, piece_faults};
use glam::Vec2;

use super::{MapLayout, Piece, PieceId, PieceKind, piece::SAME_PLACE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapFlaw {
    pub piece: PieceId,
    pub fault: FlawKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlawKind {
    Unreachable(UnreachableCause),
    /// A wall or a zone of which no part is in the arena.
    OutsideArena,
    /// It is on another of its kind.
    Stacked,
    TooFast,
    Crushes,
    /// A teleporter or a spawn that a wall stands on, or sweeps.
    InWallsWay,
    /// A teleporter's disc on another.
    Overlaps,
    NoSpawnForOtherTeam,
}

impl FlawKind {
    /// Whether the game refuses the map for it.
    pub fn is_fatal(self) -> bool {
        !matches!(self, Self::OutsideArena | Self::Stacked)
    }
}

/// At most one for each piece, with the fatal ones first.
pub(super) fn find(layout: &MapLayout, content: &Content) -> Vec<MapFlaw> {
    let map = layout.map();
    let survey = MapReachability::of(&map, content);
    let faults = piece_faults(&map, content).into_iter().filter_map(|fault| blame(fault, layout));
    let faults: Vec<_> = faults.collect();
    let flaw = |piece: &Piece| {
        let obstacle = if piece.role.has_two_ends() { None } else { survey.obstacle_to(piece.at) };
        let own_fault = faults.iter().find(|flaw| flaw.piece == piece.id).map(|flaw| flaw.fault);
        let fault =
            obstacle.map(FlawKind::Unreachable).or(own_fault).or_else(|| warning(layout, piece))?;
        Some(MapFlaw { piece: piece.id, fault })
    };
    let mut flaws: Vec<_> = layout.pieces().iter().filter_map(flaw).collect();
    flaws.sort_by_key(|flaw| !flaw.fault.is_fatal());
    flaws
}

fn blame(fault: PieceFault, layout: &MapLayout) -> Option<MapFlaw> {
    let (role, index, fault) = match fault {
        PieceFault::TooFast { wall, .. } => (PieceKind::Wall, wall, FlawKind::TooFast),
        PieceFault::Crushes { wall, .. } => (PieceKind::Wall, wall, FlawKind::Crushes),
        PieceFault::TeleporterInWall { teleporter, .. } => {
            (PieceKind::Teleporter, teleporter, FlawKind::InWallsWay)
        }
        PieceFault::TeleportersOverlap { teleporter } => {
            (PieceKind::Teleporter, teleporter, FlawKind::Overlaps)
        }
        PieceFault::SpawnInMoversWay { spawn } => (PieceKind::Spawn, spawn, FlawKind::InWallsWay),
        PieceFault::NoSpawnForOtherTeam { spawn } => {
            (PieceKind::Spawn, spawn, FlawKind::NoSpawnForOtherTeam)
        }
    };
    Some(MapFlaw { piece: layout.all(role).nth(index)?.id, fault })
}

/// The slips in a map, in words.
pub fn warnings(map: &Map, content: &Content) -> Vec<String> {
    let layout = MapLayout::of(map, content);
    let describe = |piece: &Piece| {
        let what = format!("{:?}", piece.role).to_lowercase();
        let place = match warning(&layout, piece)? {
            FlawKind::OutsideArena => "wholly outside the arena",
            _ => "on top of another",
        };
        Some(format!("the {what} at [{}, {}] is {place}", piece.at.x, piece.at.y))
    };
    layout.pieces().iter().filter_map(describe).collect()
}

/// Of two pieces in one place, the later is to blame.
fn warning(layout: &MapLayout, piece: &Piece) -> Option<FlawKind> {
    if piece.role.has_outline() && piece.motion.is_none() && is_outside_arena(piece, layout.size) {
        return Some(FlawKind::OutsideArena);
    }
    let mut earlier = layout.pieces().iter().take_while(|other| other.id != piece.id);
    earlier.any(|other| overlap(piece, other)).then_some(FlawKind::Stacked)
}

/// Walls are meant to cross, so only one that hides another wholly counts.
fn overlap(one: &Piece, other: &Piece) -> bool {
    match one.role {
        role if role.has_two_ends() => {
            one.coincides(other) && (!one.is_round || one.size == other.size)
        }
        role => role == other.role && one.at.distance(other.at) < one.size.x - SAME_PLACE,
    }
}

/// Two boxes are apart if they are along some axis of either.
fn is_outside_arena(wall: &Piece, arena: Vec2) -> bool {
    [Vec2::X, Vec2::Y, wall.axis(), wall.axis().perp()].into_iter().any(|axis| {
        let reach = (arena.dot(axis.abs()) + wall.size.dot(wall.local(axis).abs())) / 2.0;
        wall.at.dot(axis).abs() > reach - 0.001
    })
}
