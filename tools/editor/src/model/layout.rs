//! A map as the editor changes it: one list of pieces.

use std::collections::BTreeMap;

use bankshot_content::{
    Content, FloorZone, Map, MapColors, MapMarkers, MapPoint, PickupSpot, Spawn, Teleporter,
    UnreadParts,
};
use glam::Vec2;

use super::{Piece, PieceId, PieceKind};

const LEAST_SPAWNS: usize = 2;
/// The sides of a wall that is placed with a click.
const CLICKED_WALL_SIDE: f32 = 1.5;
const CLICKED_ZONE_SIDE: f32 = 4.0;
const TELEPORTER_RADIUS: f32 = 1.0;
/// For a map whose size cannot be read.
const FITTED_MARGIN: f32 = 2.0;
const LEAST_FITTED_SIZE: Vec2 = Vec2::new(30.0, 17.0);

#[derive(Clone, Debug, PartialEq)]
pub struct MapLayout {
    pub name: String,
    pub size: Vec2,
    pub colors: MapColors,
    /// The fewest and the most that it suits.
    pub players: [usize; 2],
    /// By role, and then as the file lists them.
    pub(super) pieces: Vec<Piece>,
    /// What a new piece of each kind is like.
    templates: BTreeMap<PieceKind, Piece>,
    next_id: u32,
    unread: UnreadParts,
}

impl MapLayout {
    pub(super) fn of(map: &Map, content: &Content) -> Self {
        let template = |kind, radius: f32| Piece::new(kind, Vec2::ZERO, Vec2::splat(2.0 * radius));
        let mut templates = vec![
            template(PieceKind::Wall, CLICKED_WALL_SIDE / 2.0),
            template(PieceKind::Spawn, content.tuning.orb.radius),
            template(PieceKind::Pickup, content.tuning.pickup_radius),
            Piece {
                radii: Some(Teleporter::RADII),
                ..template(PieceKind::Teleporter, TELEPORTER_RADIUS)
            },
            template(PieceKind::Zone, CLICKED_ZONE_SIDE / 2.0),
        ];
        for (id, object) in content.objects.iter() {
            let radius = map.markers_of(id).map_or(object.radius, |markers| markers.radius);
            let radii = Some(object.radii.clone());
            templates.push(Piece { radii, ..template(PieceKind::marker(id, content), radius) });
        }
        let mut layout = Self {
            name: map.name.clone(),
            size: map.size,
            colors: map.colors,
            players: map.players,
            pieces: Vec::new(),
            templates: templates.into_iter().map(|piece| (piece.role, piece)).collect(),
            next_id: 0,
            unread: map.unread.clone(),
        };

        let new_piece = |role, spot: &MapPoint| layout.new_piece(role, spot.at);
        let walls = map.walls.iter().map(|wall| Piece {
            material: wall.material,
            motion: wall.motion,
            ..Piece::with_outline(PieceKind::Wall, wall.outline)
        });
        let spawns = (map.spawns.iter())
            .map(|it| Piece { team: it.team, ..new_piece(PieceKind::Spawn, &it.spot) });
        let teleporters =
            map.teleporters.iter().map(|&Teleporter { at: [entry, exit], radius, .. }| Piece {
                size: Vec2::splat(2.0 * radius),
                to_exit: exit - entry,
                ..layout.new_piece(PieceKind::Teleporter, entry)
            });
        let zones = (map.zones.iter()).map(|it| Piece {
            floor: Some(it.floor),
            ..Piece::with_outline(PieceKind::Zone, it.outline)
        });
        let pickups = (map.pickups.iter())
            .map(|it| Piece { gives: it.gives.clone(), ..new_piece(PieceKind::Pickup, &it.spot) });
        let markers = map.markers.iter().flat_map(|markers| {
            let role = PieceKind::marker(markers.kind, content);
            markers.spots.iter().map(move |spot| new_piece(role, spot))
        });
        let pieces: Vec<_> = walls
            .chain(spawns)
            .chain(pickups)
            .chain(teleporters)
            .chain(zones)
            .chain(markers)
            .collect();
        for piece in pieces {
            layout.add(piece);
        }
        if map.unread.size {
            layout.size = layout.size_to_fit();
        }
        layout
    }

    fn size_to_fit(&self) -> Vec2 {
        let farthest = self.pieces.iter().map(|piece| piece.at.abs()).fold(Vec2::ZERO, Vec2::max);
        (2.0 * (farthest + FITTED_MARGIN))
            .ceil()
            .clamp(LEAST_FITTED_SIZE, Vec2::splat(*Map::SIDES.end()))
    }

    /// Where in the list at `key` each of its pieces is written. An unreadable entry has no piece.
    pub(super) fn entry_indices(&self, key: &'static str) -> impl Iterator<Item = usize> {
        (0..).filter(move |&index| !self.unread.entries.contains(&(key, index)))
    }

    /// Names its pieces as `other` does, from whose text it was read.
    pub(super) fn with_ids_of(mut self, other: &Self) -> Self {
        // Mending a list can bring more of it to light.
        if self.pieces.len() != other.pieces.len() {
            return self;
        }
        for (piece, same) in self.pieces.iter_mut().zip(&other.pieces) {
            piece.id = same.id;
        }
        Self { next_id: other.next_id, ..self }
    }

    /// As much of a map as it takes to draw it and to fly shots through it.
    pub fn map(&self) -> Map {
        let mut map = Map::bare(self.size, self.colors);
        let spot = |piece: &Piece| MapPoint { at: piece.at, span: 0..0 };
        let pickup = |piece: &Piece| PickupSpot { spot: spot(piece), gives: piece.gives.clone() };
        map.walls = self.all(PieceKind::Wall).map(Piece::wall).collect();
        map.spawns =
            self.all(PieceKind::Spawn).map(|it| Spawn { spot: spot(it), team: it.team }).collect();
        let teleporter = |it: &Piece| Teleporter {
            at: [it.at, it.at + it.to_exit],
            radius: it.radius(),
            span: 0..0,
        };
        map.teleporters = self.all(PieceKind::Teleporter).map(teleporter).collect();
        let zone = |it: &Piece| Some(FloorZone { outline: it.outline(), floor: it.floor? });
        map.zones = self.all(PieceKind::Zone).filter_map(zone).collect();
        map.pickups = self.all(PieceKind::Pickup).map(pickup).collect();
        for &kind in self.templates.keys() {
            if let PieceKind::Marker { object, .. } = kind {
                let spots = self.all(kind).map(spot).collect();
                map.markers.push(MapMarkers { kind: object, spots, radius: self.radius(kind) });
            }
        }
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

    /// A marker's, which a file may give without placing it.
    pub(super) fn radius(&self, role: PieceKind) -> f32 {
        self.all(role).next().unwrap_or(&self.templates[&role]).radius()
    }

    pub(super) fn new_piece(&self, role: PieceKind, at: Vec2) -> Piece {
        Piece { at, ..self.templates[&role].clone() }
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

    /// Puts `piece` in the place of the one with its id. A pair of markers has one size.
    pub(super) fn replace(&mut self, piece: &Piece) {
        for old in &mut self.pieces {
            if old.id == piece.id {
                old.clone_from(piece);
            } else if old.role == piece.role && piece.role.is_pair() {
                old.size = piece.size;
            }
        }
    }

    /// One of a pair takes the other with it. Returns whether all could go: the last two spawns stay.
    pub(super) fn remove(&mut self, ids: &[PieceId]) -> bool {
        let kinds = ids.iter().filter_map(|&id| Some(self.get(id)?.role));
        let pairs: Vec<_> = kinds.filter(|kind| kind.is_pair()).collect();
        let removed = self.all(PieceKind::Spawn).filter(|spawn| ids.contains(&spawn.id)).count();
        let shortfall = (LEAST_SPAWNS + removed).saturating_sub(self.all(PieceKind::Spawn).count());
        let mut to_spare = shortfall;
        self.pieces.retain(|piece| match piece.role {
            kind if pairs.contains(&kind) => false,
            PieceKind::Spawn if ids.contains(&piece.id) && to_spare > 0 => {
                to_spare -= 1;
                true
            }
            _ => !ids.contains(&piece.id),
        });
        shortfall == 0
    }
}
