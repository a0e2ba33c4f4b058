//! A map as the editor changes it: one list of pieces.

use bankshot_content::{Content, Map, MapColors, PickupSpot, Spot};
use glam::Vec2;

use super::{Piece, PieceId, Role};

const LEAST_SPAWNS: usize = 2;
/// The sides of a wall that is placed with a click.
const POST: f32 = 1.5;

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub name: String,
    pub size: Vec2,
    pub colors: MapColors,
    /// By role, and then as the file lists them.
    pub(super) pieces: Vec<Piece>,
    /// The width of a new piece of each role.
    widths: [f32; 5],
    next_id: u32,
}

impl Layout {
    pub(super) fn of(map: &Map, content: &Content) -> Self {
        let (orb, pickup) = (content.tuning.orb.radius, content.tuning.pickup_radius);
        let widths =
            [POST / 2.0, orb, pickup, map.hill.radius, map.portals.radius].map(|it| 2.0 * it);
        let (name, size, colors) = (map.name.clone(), map.size, map.colors);
        let mut layout = Self { name, size, colors, pieces: Vec::new(), widths, next_id: 0 };

        let fresh = |role, spot: &Spot| layout.fresh(role, spot.at);
        let walls = map.walls.iter().map(|wall| Piece {
            yaw_degrees: wall.yaw_degrees,
            ..Piece::new(Role::Wall, wall.center, wall.size)
        });
        let spawns = map.spawns.iter().map(|spot| fresh(Role::Spawn, spot));
        let pickups = (map.pickups.iter())
            .map(|it| Piece { gives: it.gives.clone(), ..fresh(Role::Pickup, &it.spot) });
        let hill = map.hill.spot.iter().map(|spot| fresh(Role::Hill, spot));
        let portals = map.portals.spots.iter().flatten().map(|spot| fresh(Role::Portal, spot));
        let pieces: Vec<_> =
            walls.chain(spawns).chain(pickups).chain(hill).chain(portals).collect();
        for piece in pieces {
            layout.add(piece);
        }
        layout
    }

    /// Names its pieces as `other` does, from whose text it was read.
    pub(super) fn named_like(mut self, other: &Self) -> Self {
        self.pieces.iter_mut().zip(&other.pieces).for_each(|(piece, same)| piece.id = same.id);
        Self { next_id: other.next_id, ..self }
    }

    /// As much of a map as it takes to draw it and to fly shots through it.
    pub fn map(&self) -> Map {
        let mut map = Map::bare(self.size, self.colors);
        let spot = |piece: &Piece| Spot { at: piece.at, span: 0..0 };
        let pickup = |piece: &Piece| PickupSpot { spot: spot(piece), gives: piece.gives.clone() };
        map.walls = self.all(Role::Wall).map(Piece::wall).collect();
        map.spawns = self.all(Role::Spawn).map(spot).collect();
        map.pickups = self.all(Role::Pickup).map(pickup).collect();
        map.hill.spot = self.all(Role::Hill).next().map(spot);
        map.hill.radius = self.radius(Role::Hill);
        map.portals.spots = self.all(Role::Portal).map(spot).collect::<Vec<_>>().try_into().ok();
        map.portals.radius = self.radius(Role::Portal);
        map
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn all(&self, role: Role) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.role == role)
    }

    pub fn get(&self, id: PieceId) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.id == id)
    }

    /// The hill's or the portals', which a file may give without placing them.
    pub(super) fn radius(&self, role: Role) -> f32 {
        self.all(role).next().map_or(self.widths[role as usize] / 2.0, Piece::radius)
    }

    pub(super) fn fresh(&self, role: Role, at: Vec2) -> Piece {
        Piece::new(role, at, Vec2::splat(self.widths[role as usize]))
    }

    /// What a press at `point` means, when it may miss by `reach`. Of several, it is the smallest,
    /// so that nothing can hide anything.
    pub fn piece_at(&self, point: Vec2, reach: f32) -> Option<&Piece> {
        let rank = |piece: &Piece| (piece.distance(point) > 0.0, piece.size.element_product());
        let near = self.pieces.iter().rev().filter(|piece| piece.distance(point) <= reach);
        near.min_by(|a, b| rank(a).0.cmp(&rank(b).0).then(rank(a).1.total_cmp(&rank(b).1)))
    }

    pub(super) fn add(&mut self, piece: Piece) -> PieceId {
        let id = PieceId(self.next_id);
        self.next_id += 1;
        let place = self.pieces.partition_point(|other| other.role <= piece.role);
        self.pieces.insert(place, Piece { id, ..piece });
        id
    }

    /// Puts `piece` in the place of the one with its id. The two portals have one size.
    pub(super) fn replace(&mut self, piece: &Piece) {
        for old in &mut self.pieces {
            if old.id == piece.id {
                old.clone_from(piece);
            } else if old.role == Role::Portal && piece.role == Role::Portal {
                old.size = piece.size;
            }
        }
    }

    /// One portal takes the other with it. Returns whether all could go: the last two spawns stay.
    pub(super) fn remove(&mut self, ids: &[PieceId]) -> bool {
        let takes_portals = self.all(Role::Portal).any(|portal| ids.contains(&portal.id));
        let doomed = self.all(Role::Spawn).filter(|spawn| ids.contains(&spawn.id)).count();
        let shortfall = (LEAST_SPAWNS + doomed).saturating_sub(self.all(Role::Spawn).count());
        let mut to_spare = shortfall;
        self.pieces.retain(|piece| match piece.role {
            Role::Portal => !takes_portals,
            Role::Spawn if ids.contains(&piece.id) && to_spare > 0 => {
                to_spare -= 1;
                true
            }
            _ => !ids.contains(&piece.id),
        });
        shortfall == 0
    }
}
