//! A map as the editor changes it: one list of pieces.

use bankshot_content::{Content, Map, MapColors, PickupSpot, Spot};
use glam::Vec2;

use super::{Piece, PieceId, PieceKind};

const LEAST_SPAWNS: usize = 2;
/// The sides of a wall that is placed with a click.
const CLICKED_WALL_SIDE: f32 = 1.5;

#[derive(Clone, Debug, PartialEq)]
pub struct MapLayout {
    pub name: String,
    pub size: Vec2,
    pub colors: MapColors,
    /// By role, and then as the file lists them.
    pub(super) pieces: Vec<Piece>,
    /// The width of a new piece of each role.
    widths: [f32; 5],
    next_id: u32,
}

impl MapLayout {
    pub(super) fn of(map: &Map, content: &Content) -> Self {
        let (orb, pickup) = (content.tuning.orb.radius, content.tuning.pickup_radius);
        let widths = [CLICKED_WALL_SIDE / 2.0, orb, pickup, map.hill.radius, map.portals.radius]
            .map(|it| 2.0 * it);
        let (name, size, colors) = (map.name.clone(), map.size, map.colors);
        let mut layout = Self { name, size, colors, pieces: Vec::new(), widths, next_id: 0 };

        let new_piece = |role, spot: &Spot| layout.new_piece(role, spot.at);
        let walls = map.walls.iter().map(|wall| Piece {
            yaw_degrees: wall.yaw_degrees,
            ..Piece::new(PieceKind::Wall, wall.center, wall.size)
        });
        let spawns = map.spawns.iter().map(|spot| new_piece(PieceKind::Spawn, spot));
        let pickups = (map.pickups.iter())
            .map(|it| Piece { gives: it.gives.clone(), ..new_piece(PieceKind::Pickup, &it.spot) });
        let hill = map.hill.spot.iter().map(|spot| new_piece(PieceKind::Hill, spot));
        let portals =
            map.portals.spots.iter().flatten().map(|spot| new_piece(PieceKind::Portal, spot));
        let pieces: Vec<_> =
            walls.chain(spawns).chain(pickups).chain(hill).chain(portals).collect();
        for piece in pieces {
            layout.add(piece);
        }
        layout
    }

    /// Names its pieces as `other` does, from whose text it was read.
    pub(super) fn with_ids_of(mut self, other: &Self) -> Self {
        self.pieces.iter_mut().zip(&other.pieces).for_each(|(piece, same)| piece.id = same.id);
        Self { next_id: other.next_id, ..self }
    }

    /// As much of a map as it takes to draw it and to fly shots through it.
    pub fn map(&self) -> Map {
        let mut map = Map::bare(self.size, self.colors);
        let spot = |piece: &Piece| Spot { at: piece.at, span: 0..0 };
        let pickup = |piece: &Piece| PickupSpot { spot: spot(piece), gives: piece.gives.clone() };
        map.walls = self.all(PieceKind::Wall).map(Piece::wall).collect();
        map.spawns = self.all(PieceKind::Spawn).map(spot).collect();
        map.pickups = self.all(PieceKind::Pickup).map(pickup).collect();
        map.hill.spot = self.all(PieceKind::Hill).next().map(spot);
        map.hill.radius = self.radius(PieceKind::Hill);
        map.portals.spots =
            self.all(PieceKind::Portal).map(spot).collect::<Vec<_>>().try_into().ok();
        map.portals.radius = self.radius(PieceKind::Portal);
        map
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn all(&self, role: PieceKind) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.role == role)
    }

    pub fn get(&self, id: PieceId) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.id == id)
    }

    /// The hill's or the portals', which a file may give without placing them.
    pub(super) fn radius(&self, role: PieceKind) -> f32 {
        self.all(role).next().map_or(self.widths[role as usize] / 2.0, Piece::radius)
    }

    pub(super) fn new_piece(&self, role: PieceKind, at: Vec2) -> Piece {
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
            } else if old.role == PieceKind::Portal && piece.role == PieceKind::Portal {
                old.size = piece.size;
            }
        }
    }

    /// One portal takes the other with it. Returns whether all could go: the last two spawns stay.
    pub(super) fn remove(&mut self, ids: &[PieceId]) -> bool {
        let takes_portals = self.all(PieceKind::Portal).any(|portal| ids.contains(&portal.id));
        let removed = self.all(PieceKind::Spawn).filter(|spawn| ids.contains(&spawn.id)).count();
        let shortfall = (LEAST_SPAWNS + removed).saturating_sub(self.all(PieceKind::Spawn).count());
        let mut to_spare = shortfall;
        self.pieces.retain(|piece| match piece.role {
            PieceKind::Portal => !takes_portals,
            PieceKind::Spawn if ids.contains(&piece.id) && to_spare > 0 => {
                to_spare -= 1;
                true
            }
            _ => !ids.contains(&piece.id),
        });
        shortfall == 0
    }
}
