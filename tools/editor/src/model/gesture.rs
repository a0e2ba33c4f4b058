//! What a drag does. Each is worked out afresh from where it began, so none can drift.

use bankshot_content::Motion;
use glam::{Vec2, vec2};

use super::{MapLayout, Piece, PieceId, PieceKind, Symmetry};

const WALL_THICKNESS: f32 = 0.7;
/// How far off the second disc of a teleporter goes, if opposite would be on top of the first.
const USUAL_JUMP: Vec2 = vec2(6.0, 0.0);
/// How far out a handle stands, and the knob that turns, in the pointer's reaches. So neither ever
/// covers a thin wall.
const HANDLE_GAP: f32 = 1.0;
const KNOB_GAP: f32 = 4.0;

/// The grid that places and sizes fall on, in meters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridSnap(pub f32);

impl GridSnap {
    /// As good as no grid, and still two decimals in the file.
    pub const OFF: Self = Self(0.01);
    pub const ALL: [Self; 5] = [Self::OFF, Self(0.1), Self(0.25), Self(0.5), Self(1.0)];

    pub fn point(self, point: Vec2) -> Vec2 {
        (point / self.0).round() * self.0
    }

    /// One step of a turn.
    pub fn degrees(self) -> f32 {
        if self == Self::OFF { 1.0 } else { 15.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DragHandle {
    /// On a side or a corner: −1, 0 or 1 along each of the piece's axes.
    Size(Vec2),
    Turn,
    /// In the middle of a teleporter's first disc, which it moves alone.
    Entry,
    /// Likewise the second.
    Exit,
    /// Where a wall slides to, or the point about which it spins.
    Motion,
}

impl DragHandle {
    /// Those of `piece` and their places, for a pointer that may miss by `reach`.
    pub fn all(piece: &Piece, reach: f32) -> Vec<(Self, Vec2)> {
        let place = |side: Vec2, gap: f32| {
            piece.at + piece.axis().rotate(side * (piece.size / 2.0 + gap * reach))
        };
        let sides = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        let size = |side| (Self::Size(side), place(side, HANDLE_GAP));
        let mut handles = match piece.role {
            PieceKind::Spawn | PieceKind::Pickup => Vec::new(),
            _ if piece.is_round => sides.map(size).to_vec(),
            _ => sides.into_iter().flat_map(|side| [side, side + side.perp()]).map(size).collect(),
        };
        if !piece.is_round || piece.role == PieceKind::Zone {
            handles.push((Self::Turn, place(Vec2::Y, KNOB_GAP)));
        }
        if piece.role == PieceKind::Teleporter {
            handles.extend([(Self::Entry, piece.at), (Self::Exit, piece.at + piece.to_exit)]);
        }
        handles.extend(match piece.motion {
            Some(Motion::Slide { offset, .. }) => Some((Self::Motion, piece.at + offset)),
            Some(Motion::Spin { pivot, .. }) => pivot.map(|pivot| (Self::Motion, pivot)),
            None => None,
        });
        handles
    }
}

#[derive(Clone, Debug)]
pub(super) enum DragAction {
    /// The first is the one in hand.
    Move(Vec<PieceId>),
    Reshape(PieceId, DragHandle),
    /// A piece like this one, wherever the drag puts it.
    Place(Box<Piece>),
    /// Selects what is in a box, besides these.
    BoxSelect(Vec<PieceId>),
}

#[derive(Clone, Debug)]
pub(super) struct Drag {
    pub(super) action: DragAction,
    pub(super) from: Vec2,
    /// There is none until the pointer has moved on purpose.
    pub(super) to: Option<Vec2>,
}

impl Drag {
    /// Changes `layout`, which is as the gesture found it, and returns what is then selected.
    pub(super) fn apply(
        &self,
        layout: &mut MapLayout,
        snap: GridSnap,
        symmetry: Symmetry,
    ) -> Vec<PieceId> {
        let from = self.from;
        match (&self.action, self.to) {
            (DragAction::Move(ids) | DragAction::BoxSelect(ids), None) => ids.clone(),
            (&DragAction::Reshape(id, _), None) => vec![id],
            (DragAction::Move(ids), Some(to)) => {
                let held = ids.first().and_then(|&id| layout.get(id)).map_or(from, |it| it.at);
                let offset = snap.point(held + to - from) - held;
                symmetry.revise(layout, ids, |piece| piece.at += offset);
                ids.clone()
            }
            (&DragAction::Reshape(id, handle), Some(to)) => {
                symmetry.revise(layout, &[id], |piece| match handle {
                    DragHandle::Size(side) => stretch(piece, side, to - from, snap),
                    DragHandle::Turn => turn(piece, to, snap),
                    DragHandle::Entry => {
                        piece.to_exit += piece.at - snap.point(to);
                        piece.at = snap.point(to);
                    }
                    DragHandle::Exit => piece.to_exit = snap.point(to) - piece.at,
                    DragHandle::Motion => match &mut piece.motion {
                        Some(Motion::Slide { offset, .. }) => *offset = snap.point(to - piece.at),
                        Some(Motion::Spin { pivot, .. }) => *pivot = Some(snap.point(to)),
                        None => {}
                    },
                });
                vec![id]
            }
            (DragAction::Place(like), to) => {
                let [from, to] = [from, to.unwrap_or(from)].map(|point| snap.point(point));
                vec![symmetry.place(layout, &placed_between(like, from, to))]
            }
            (DragAction::BoxSelect(kept), Some(to)) => {
                let is_within = |at: Vec2| at.clamp(from.min(to), from.max(to)) == at;
                let caught = layout.pieces().iter().filter(|piece| is_within(piece.at));
                let caught = caught.map(|piece| piece.id).filter(|id| !kept.contains(id));
                kept.iter().copied().chain(caught).collect()
            }
        }
    }
}

/// A box runs from the one point to the other, or for a zone has them as corners. A disc has its center
/// on the first.
pub(super) fn placed_between(like: &Piece, from: Vec2, to: Vec2) -> Piece {
    let mut piece = Piece { at: from, ..like.clone() };
    match like.role {
        PieceKind::Teleporter => {
            let has_room = |jump: &Vec2| jump.length() >= like.size.x;
            piece.to_exit =
                [to - from, -2.0 * from].into_iter().find(has_room).unwrap_or(USUAL_JUMP);
        }
        _ if from == to || !like.role.has_outline() => piece.at = to,
        _ if like.is_round => piece.resize(Vec2::splat(2.0 * from.distance(to))),
        PieceKind::Zone => {
            piece.at = from.midpoint(to);
            piece.resize((to - from).abs().max(Vec2::ONE));
        }
        _ => {
            piece.at = from.midpoint(to);
            piece.size = vec2(from.distance(to), WALL_THICKNESS);
            piece.face((to - from).to_angle().to_degrees());
        }
    }
    piece
}

/// A wall's far side stays where it is. A round piece keeps its center.
fn stretch(piece: &mut Piece, side: Vec2, drag: Vec2, snap: GridSnap) {
    let before = piece.size;
    let growth = piece.local(drag) * side;
    if piece.is_round {
        return piece.resize(2.0 * snap.point(before / 2.0 + growth.element_sum()));
    }
    let wanted = snap.point(before + growth).max(Vec2::splat(snap.0));
    piece.resize(Vec2::select(side.cmpeq(Vec2::ZERO), before, wanted));
    piece.at += piece.axis().rotate((piece.size - before) * side / 2.0);
}

/// The knob is on the wall's own y axis. The yaw goes all the way round, to keep it in hand.
fn turn(piece: &mut Piece, toward: Vec2, snap: GridSnap) {
    let degrees = (-(toward - piece.at).perp()).to_angle().to_degrees();
    piece.yaw_degrees = (degrees / snap.degrees()).round() * snap.degrees();
}
