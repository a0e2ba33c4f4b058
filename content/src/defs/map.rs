use std::ops::{Range, RangeInclusive};

use glam::Vec2;

use crate::{
    Color, ContentKind, Definition, FieldValue, Id, MAX_SEATS, ObjectKind, PowerUp, Problem,
    SourceFile, Sources, TableReader, Weapon, defs::MAX_OBJECT_KINDS, fields::read,
    problem::suggest,
};

const MAX_SIDE: f32 = 500.0;
const MAX_WALLS: usize = 2000;
const MAX_SPAWNS: usize = 256;
const MAX_PICKUPS: usize = 64;
/// The largest arena in which orbs can still be made out when all of it is shown.
const LARGEST_SHOWN_WHOLE: Vec2 = Vec2::new(56.0, 32.0);

#[derive(Clone, Debug, Default)]
pub struct Map {
    pub name: String,
    /// The floor inside the outer walls, centered on the origin.
    pub size: Vec2,
    pub seats: usize,
    pub walls: Vec<Wall>,
    pub spawns: Vec<MapPoint>,
    pub pickups: Vec<PickupSpot>,
    pub markers: Vec<MapMarkers>,
    pub colors: MapColors,
    pub camera: CameraMode,
}

/// A turned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall {
    pub center: Vec2,
    /// Full width and height, before turning.
    pub size: Vec2,
    pub yaw_degrees: f32,
}

/// A point, and where its file gives it.
#[derive(Clone, Debug, Default)]
pub struct MapPoint {
    pub at: Vec2,
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct PickupSpot {
    pub spot: MapPoint,
    /// Each time the spot fills, it draws one item from all that these offer.
    pub gives: Vec<PickupOffer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PickupOffer {
    AnyPowerUp,
    AnyWeapon,
    Only(Item),
}

/// Something to pick up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    PowerUp(Id<PowerUp>),
    Weapon(Id<Weapon>),
}

/// Where a map puts the objects of one kind, and how large they are there.
#[derive(Clone, Debug)]
pub struct MapMarkers {
    pub kind: Id<ObjectKind>,
    /// One, or the first team's and the second's. With none, the rules choose.
    pub spots: Vec<MapPoint>,
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MapColors {
    pub floor: Color,
    pub grid: Color,
    /// The glowing edge of every wall.
    pub wall: Color,
    /// What the walls and the grid turn to toward the middle of the map.
    pub accent: Color,
    pub pattern: FloorPattern,
}

/// The shape of the grid's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FloorPattern {
    #[default]
    Squares,
    Diamonds,
    Triangles,
    Hexagons,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CameraMode {
    #[default]
    Whole,
    Follow,
}

impl Definition for Map {
    const KIND: ContentKind = ContentKind::Map;

    fn read(fields: &mut TableReader<'_>) -> Self {
        let name = fields.name();
        // The largest stand-in for a bad size, so that no spawn is blamed for lying outside it.
        let size = fields.required("size", |size| size.pair(Self::SIDES));
        let size = size.unwrap_or(Vec2::splat(MAX_SIDE));
        let walls = fields.optional_list("walls", 0..=MAX_WALLS, Wall::read);
        let spawns = fields.required("spawns", |list| {
            list.list(2..=MAX_SPAWNS, |spawn| {
                spawn.table(|spawn| spawn.required("at", MapPoint::read))
            })
        });
        let spawns = spawns.unwrap_or_default();
        let seats = fields.optional("seats", |seats| seats.whole(2..=MAX_SEATS as u8));
        let pickups = fields.optional_list("pickups", 0..=MAX_PICKUPS, PickupSpot::read);
        let camera = fields.optional("camera", |camera| {
            camera.choice(&[("whole", CameraMode::Whole), ("follow", CameraMode::Follow)])
        });
        let fits = size.cmple(LARGEST_SHOWN_WHOLE).all();
        Self {
            name,
            size,
            seats: seats.map_or(spawns.len().min(MAX_SEATS), usize::from),
            walls,
            spawns,
            pickups,
            colors: fields.section("colors", MapColors::read),
            camera: camera.unwrap_or(if fits { CameraMode::Whole } else { CameraMode::Follow }),
            markers: fields.tables_named_after(MAX_OBJECT_KINDS, MapMarkers::read),
        }
    }
}

impl MapMarkers {
    fn read(kind: Id<ObjectKind>, object: &ObjectKind, fields: &mut TableReader<'_>) -> Self {
        let spots = fields.optional("at", |at| match object.markers {
            0 => at.reject("a map cannot place this object", "remove `at`"),
            1 => Some(vec![MapPoint::read(at)?]),
            count => at.list(count..=count, MapPoint::read).filter(|spots| spots.len() == count),
        });
        let radius = fields.number_or("radius", object.radii.clone(), object.radius);
        Self { kind, spots: spots.unwrap_or_default(), radius }
    }
}

impl FloorPattern {
    /// Each with its word in a file.
    pub const ALL: [(&str, Self); 4] = [
        ("squares", Self::Squares),
        ("diamonds", Self::Diamonds),
        ("triangles", Self::Triangles),
        ("hexagons", Self::Hexagons),
    ];
}

impl Map {
    pub const SIDES: RangeInclusive<f32> = 4.0..=MAX_SIDE;

    /// Reads one file, which may name the items in `sources`.
    pub fn parse(file: &SourceFile, sources: &Sources) -> (Self, Vec<Problem>) {
        read(file, sources)
    }

    /// Four walls and nothing else, for show.
    pub fn bare(size: Vec2, colors: MapColors) -> Self {
        Self { size, colors, ..Self::default() }
    }

    pub fn markers_of(&self, kind: Id<ObjectKind>) -> Option<&MapMarkers> {
        self.markers.iter().find(|markers| markers.kind == kind)
    }
}

impl MapColors {
    fn read(fields: &mut TableReader<'_>) -> Self {
        let pattern = |value: FieldValue<'_>| value.choice(&FloorPattern::ALL);
        let wall = fields.color_or("wall", Color::rgb(0x3c_82ff));
        Self {
            floor: fields.color_or("floor", Color::rgb(0x0a_0c1e)),
            grid: fields.color_or("grid", Color::rgb(0x22_3070)),
            wall,
            accent: fields.color_or("accent", wall),
            pattern: fields.optional("pattern", pattern).unwrap_or_default(),
        }
    }
}

impl Wall {
    fn read(value: FieldValue<'_>) -> Option<Self> {
        value.table(|wall| {
            let center = wall.required("center", |center| center.pair(-MAX_SIDE..=MAX_SIDE));
            let size = wall.required("size", |size| size.pair(0.01..=2.0 * MAX_SIDE));
            let yaw_degrees = wall.optional("yaw", FieldValue::degrees).unwrap_or(0.0);
            Some(Self { center: center?, size: size?, yaw_degrees })
        })
    }
}

impl MapPoint {
    fn read(value: FieldValue<'_>) -> Option<Self> {
        Some(Self { at: value.pair(-MAX_SIDE..=MAX_SIDE)?, span: value.span() })
    }
}

impl PickupSpot {
    fn read(value: FieldValue<'_>) -> Option<Self> {
        value.table(|pickup| {
            let spot = pickup.required("at", MapPoint::read);
            let gives = pickup.optional("gives", |list| list.list(1..=32, PickupOffer::read));
            Some(Self { spot: spot?, gives: gives.unwrap_or(vec![PickupOffer::AnyPowerUp]) })
        })
    }
}

impl PickupOffer {
    fn read(value: FieldValue<'_>) -> Option<Self> {
        let word = value.text()?;
        let item = (value.look_up(word).map(Item::PowerUp))
            .or_else(|| value.look_up(word).map(Item::Weapon));
        match (item, ContentKind::from_folder(word.trim())) {
            (Some(item), _) => Some(Self::Only(item)),
            (None, Some(ContentKind::PowerUp)) => Some(Self::AnyPowerUp),
            (None, Some(ContentKind::Weapon)) => Some(Self::AnyWeapon),
            _ => {
                let known = [ContentKind::PowerUp, ContentKind::Weapon]
                    .into_iter()
                    .flat_map(|kind| value.known_ids(kind).chain([kind.folder()]));
                value.reject(format!("unknown power-up or weapon `{word}`"), suggest(word, known))
            }
        }
    }
}
