//! Edits that keep a map symmetric.
//!
//! Nothing links a piece to its twins, in the file or here. A twin is whatever stands where the
//! piece's image falls, so a map that was typed by hand has them too.

use std::collections::BTreeSet;

use bankshot_content::Motion;
use glam::{Vec2, vec2};

use super::{MapLayout, Piece, PieceId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    Off,
    LeftRight,
    TopBottom,
    /// Both mirrors at once.
    Quarters,
    /// The map is the same after one turn in this many.
    Turns(u8),
}

/// A mirroring from left to right, or none, and then a turn about the center.
#[derive(Clone, Copy)]
struct SymmetryTransform {
    is_mirrored: bool,
    degrees: f32,
}

impl SymmetryTransform {
    fn point(self, point: Vec2) -> Vec2 {
        let point = if self.is_mirrored { vec2(-point.x, point.y) } else { point };
        Vec2::from_angle(self.degrees.to_radians()).rotate(point)
    }

    fn of(self, piece: &Piece) -> Piece {
        let mut image = Piece { at: self.point(piece.at), ..piece.clone() };
        let yaw = if self.is_mirrored { 180.0 - piece.yaw_degrees } else { piece.yaw_degrees };
        image.face(yaw + self.degrees);
        image.transform_offsets(|offset| self.point(offset));
        if let Some(Motion::Spin { degrees_per_second, pivot }) = &mut image.motion {
            *pivot = pivot.map(|pivot| self.point(pivot));
            *degrees_per_second *= if self.is_mirrored { -1.0 } else { 1.0 };
        }
        // The teams face each other across the map.
        if image.at.x * piece.at.x < 0.0 {
            image.team = piece.team.map(|team| 1 - team);
        }
        image
    }

    /// Changes in `twin` only what differs from `old` to `new`, so that its file changes no more.
    fn follow(self, twin: &Piece, old: &Piece, new: &Piece) -> Piece {
        let mut twin = twin.clone();
        let image = self.of(new);
        if (new.at, new.to_exit) != (old.at, old.to_exit) {
            twin.at = image.at;
            twin.to_exit = image.to_exit;
        }
        if (new.material, new.floor, new.team) != (old.material, old.floor, old.team) {
            twin.material = image.material;
            twin.floor = image.floor;
            twin.team = image.team;
        }
        if new.motion != old.motion {
            twin.motion = image.motion;
        }
        if (new.size, new.yaw_degrees, new.is_round) != (old.size, old.yaw_degrees, old.is_round) {
            twin.is_round = image.is_round;
            twin.size = image.size;
            twin.yaw_degrees = image.yaw_degrees;
        }
        if new.gives != old.gives {
            twin.gives = image.gives;
        }
        twin
    }
}

impl Symmetry {
    pub const ALL: [Self; 8] = {
        use Symmetry::*;
        [Off, LeftRight, TopBottom, Quarters, Turns(2), Turns(3), Turns(4), Turns(6)]
    };

    fn images(self) -> Vec<SymmetryTransform> {
        let mirrored = |degrees| SymmetryTransform { is_mirrored: true, degrees };
        let turned = |degrees| SymmetryTransform { is_mirrored: false, degrees };
        match self {
            Self::Off => Vec::new(),
            Self::LeftRight => vec![mirrored(0.0)],
            Self::TopBottom => vec![mirrored(180.0)],
            Self::Quarters => vec![turned(180.0), mirrored(0.0), mirrored(180.0)],
            Self::Turns(count) => {
                (1..count).map(|it| turned(360.0 * f32::from(it) / f32::from(count))).collect()
            }
        }
    }

    /// The directions from the center in which one part ends and the next begins.
    pub fn seams(self) -> Vec<Vec2> {
        match self {
            Self::Off => Vec::new(),
            Self::LeftRight => vec![Vec2::Y, Vec2::NEG_Y],
            Self::TopBottom => vec![Vec2::X, Vec2::NEG_X],
            Self::Quarters => vec![Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y],
            Self::Turns(_) => {
                self.images().iter().map(|it| it.point(Vec2::Y)).chain([Vec2::Y]).collect()
            }
        }
    }

    /// The other pieces that stand where those with these `ids` have their images.
    pub fn twins(self, layout: &MapLayout, ids: &[PieceId]) -> Vec<PieceId> {
        let chosen = layout.pieces().iter().filter(|piece| ids.contains(&piece.id));
        let images = chosen.flat_map(|piece| self.images().into_iter().map(|it| it.of(piece)));
        let twins = images.filter_map(|image| Some(standing_on(layout, &image)?.id));
        Vec::from_iter(twins.filter(|id| !ids.contains(id)).collect::<BTreeSet<_>>())
    }

    /// Adds `piece` and its images. A marker moves there, and the other of a pair goes opposite.
    pub(super) fn place(self, layout: &mut MapLayout, piece: &Piece) -> PieceId {
        if !piece.role.is_repeatable() {
            let old: Vec<_> = layout.all(piece.role).map(|old| old.id).collect();
            layout.remove(&old);
        }
        let id = layout.add(piece.clone());
        if piece.role.is_pair() {
            let opposite = match self {
                Self::LeftRight | Self::TopBottom => self.images()[0].point(piece.at),
                _ => -piece.at,
            };
            layout.add(Piece { at: opposite, ..piece.clone() });
        }
        self.complete(layout, std::slice::from_ref(piece));
        id
    }

    /// Adds those images of `pieces` that are missing.
    pub(super) fn complete(self, layout: &mut MapLayout, pieces: &[Piece]) {
        for piece in pieces.iter().filter(|piece| piece.role.is_repeatable()) {
            for image in self.images().iter().map(|it| it.of(piece)) {
                if standing_on(layout, &image).is_none() {
                    layout.add(image);
                }
            }
        }
    }

    /// Changes the pieces with these `ids`, and their twins to match. Where two of them are each
    /// other's twins, the one nearer to the first leads.
    pub(super) fn revise(
        self,
        layout: &mut MapLayout,
        ids: &[PieceId],
        change: impl Fn(&mut Piece),
    ) {
        let before = layout.clone();
        let mut done = BTreeSet::new();
        let mut chosen: Vec<_> = ids.iter().filter_map(|&id| before.get(id)).collect();
        let first = chosen.first().map_or(Vec2::ZERO, |piece| piece.at);
        chosen.sort_by(|a, b| a.at.distance(first).total_cmp(&b.at.distance(first)));
        for old in chosen {
            if done.insert(old.id) {
                let mut new = old.clone();
                change(&mut new);
                layout.replace(&new);
                self.carry_twins(layout, &before, (old, &new), &mut done);
            }
        }
    }

    /// A piece on a mirror is its own twin. It splits as it leaves, and twins that meet there merge.
    fn carry_twins(
        self,
        layout: &mut MapLayout,
        before: &MapLayout,
        (old, new): (&Piece, &Piece),
        done: &mut BTreeSet<PieceId>,
    ) {
        let mut family = vec![new.clone()];
        for image in self.images() {
            let Some(twin) = standing_on(before, &image.of(old)) else { continue };
            let is_own = !done.insert(twin.id);
            let next = if is_own { image.of(new) } else { image.follow(twin, old, new) };
            let is_covered = family.iter().any(|it| it.coincides(&next));
            match (is_own, is_covered, new.role.is_repeatable()) {
                (true, true, _) | (true, _, false) => continue,
                (true, false, true) => _ = layout.add(next.clone()),
                (false, true, true) => _ = layout.remove(&[twin.id]),
                (false, ..) => layout.replace(&next),
            }
            family.push(next);
        }
    }
}

fn standing_on<'a>(layout: &'a MapLayout, image: &Piece) -> Option<&'a Piece> {
    layout.pieces().iter().find(|piece| piece.coincides(image))
}
