use std::ops::{Range, RangeInclusive};

use glam::Vec2;

use super::pieces::MAX_SIDE;
use crate::{
    Color, ContentKind, Definition, FieldValue, FloorZone, Id, MAX_MOVERS, MAX_SEATS, ObjectKind,
    PowerUp, Problem, SourceFile, Sources, TableReader, Teleporter, Wall, Weapon,
    defs::MAX_OBJECT_KINDS, fields::read, problem::suggest,
};

const MAX_WALLS: usize = 2000;
const MAX_SPAWNS: usize = 256;
const MAX_PICKUPS: usize = 64;
const MAX_TELEPORTERS: usize = 16;
const MAX_ZONES: usize = 64;
/// The largest arena in which orbs can still be made out when all of it is shown.
const LARGEST_SHOWN_WHOLE: Vec2 = Vec2::new(56.0, 32.0);

#[derive(Clone, Debug, Default)]
pub struct Map {
    pub name: String,
    /// The floor inside the outer walls, centered on the origin.
    pub size: Vec2,
    pub seats: usize,
    /// The fewest and the most players that it suits.
    pub players: [usize; 2],
    pub walls: Vec<Wall>,
    pub teleporters: Vec<Teleporter>,
    /// Where two overlap, the later one counts.
    pub zones: Vec<FloorZone>,
    pub spawns: Vec<Spawn>,
    pub pickups: Vec<PickupSpot>,
    pub markers: Vec<MapMarkers>,
    pub colors: MapColors,
    pub camera: CameraMode,
    pub unread: UnreadParts,
}

/// What a file's mistakes have kept out of its map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct UnreadParts {
    pub size: bool,
    /// The key of each entry's list, and its index there.
    pub entries: Vec<(&'static str, usize)>,
}

#[derive(Clone, Debug)]
pub struct Spawn {
    pub spot: MapPoint,
    /// In a match with teams, only the team with this index enters here.
    pub team: Option<usize>,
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
        fields.about("The width and height inside the outer walls, in meters.");
        let given_size = fields.required("size", |size| size.pair(Self::SIDES));
        // The largest stand-in for a bad size, so that no spawn is blamed for lying outside it.
        let size = given_size.unwrap_or(Vec2::splat(MAX_SIDE));
        let mut unread = UnreadParts { size: given_size.is_none(), entries: Vec::new() };

        fields.about("Boxes and discs that stand in the arena.");
        let walls = fields.optional_list("walls", 0..=MAX_WALLS, unread.note("walls", Wall::read));
        if let Some(extra) = walls.iter().filter(|wall| wall.motion.is_some()).nth(MAX_MOVERS) {
            let message = format!("the map is over the limit of {MAX_MOVERS} walls that move");
            fields.report(extra.span.clone(), &message, "remove some");
        }
        fields.about("Where orbs appear.");
        let read = unread.note("spawns", Spawn::read);
        let spawns = fields.required("spawns", |list| list.list(2..=MAX_SPAWNS, read));
        let spawns = spawns.unwrap_or_default();
        fields.about("How many can play. With none, one for each spawn.");
        let seats = fields.optional("seats", |seats| seats.whole(2..=MAX_SEATS as u8));
        let seats = seats.map_or(spawns.len().min(MAX_SEATS), usize::from);
        fields.about("Spots that fill with power-ups or weapons.");
        let read = unread.note("pickups", PickupSpot::read);
        let pickups = fields.optional_list("pickups", 0..=MAX_PICKUPS, read);
        fields.about("With none, `whole` up to 56 by 32 m, and `follow` beyond.");
        let camera = fields.optional("camera", |camera| {
            camera.choice(&[("whole", CameraMode::Whole), ("follow", CameraMode::Follow)])
        });
        let fits = size.cmple(LARGEST_SHOWN_WHOLE).all();
        fields.about("The fewest and the most players that it suits.");
        let players = fields.optional("players", |players| read_players(players, seats));
        fields.about("Pairs of discs, of which each leads to the other.");
        let read = unread.note("teleporters", Teleporter::read);
        let teleporters = fields.optional_list("teleporters", 0..=MAX_TELEPORTERS, read);
        fields.about("Parts of the floor that differ from the rest.");
        let read = unread.note("zones", FloorZone::read);
        let zones = fields.optional_list("zones", 0..=MAX_ZONES, read);
        let colors = fields.about("The map's theme.").section("colors", MapColors::read);
        fields.about("The markers of the object with this id.");
        let markers = fields.tables_named_after(MAX_OBJECT_KINDS, MapMarkers::read);
        Self {
            name,
            size,
            seats,
            players: players.unwrap_or([1, seats]),
            walls,
            teleporters,
            zones,
            spawns,
            pickups,
            colors,
            camera: camera.unwrap_or(if fits { CameraMode::Whole } else { CameraMode::Follow }),
            markers,
            unread,
        }
    }
}

impl UnreadParts {
    /// `read`, for the entries of the list at `key` in turn.
    fn note<'a, T>(
        &mut self,
        key: &'static str,
        read: fn(FieldValue<'a>) -> Option<T>,
    ) -> impl FnMut(FieldValue<'a>) -> Option<T> {
        let mut index = 0;
        move |entry| {
            let piece = read(entry);
            if piece.is_none() {
                self.entries.push((key, index));
            }
            index += 1;
            piece
        }
    }
}

fn read_players(value: FieldValue<'_>, seats: usize) -> Option<[usize; 2]> {
    match value.list(2..=2, |count| count.whole(1..=MAX_SEATS as u8))?[..] {
        [fewest, _] if usize::from(fewest) > seats => {
            value.reject(format!("the map has only {seats} seats"), "add `spawns`, or set `seats`")
        }
        [fewest, most] if fewest <= most => Some([fewest.into(), most.into()]),
        [most, fewest] => {
            value.reject("`players` gives the fewest first", format!("write [{fewest}, {most}]"))
        }
        _ => None,
    }
}

impl MapMarkers {
    fn read(kind: Id<ObjectKind>, object: &ObjectKind, fields: &mut TableReader<'_>) -> Self {
        let spots =
            fields.about("Its place, or the first team's and the second's.").optional("at", |at| {
                match object.markers {
                    0 => at.reject("a map cannot place this object", "remove `at`"),
                    1 => Some(vec![MapPoint::read(at)?]),
                    count => {
                        at.list(count..=count, MapPoint::read).filter(|spots| spots.len() == count)
                    }
                }
            });
        let radius = fields.about("Its size on this map, in meters.").number_or(
            "radius",
            object.radii.clone(),
            object.radius,
        );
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

    /// Whether it is a good arena for this many.
    pub fn suits(&self, players: usize) -> bool {
        (self.players[0]..=self.players[1].min(self.seats)).contains(&players)
    }

    pub fn markers_of(&self, kind: Id<ObjectKind>) -> Option<&MapMarkers> {
        self.markers.iter().find(|markers| markers.kind == kind)
    }
}

impl MapColors {
    fn read(fields: &mut TableReader<'_>) -> Self {
        let pattern = |value: FieldValue<'_>| value.choice(&FloorPattern::ALL);
        let wall =
            fields.about("The glowing edge of every wall.").color_or("wall", Color::rgb(0x3c_82ff));
        Self {
            floor: fields.about("The floor's color.").color_or("floor", Color::rgb(0x0a_0c1e)),
            grid: fields.about("The grid's color.").color_or("grid", Color::rgb(0x22_3070)),
            wall,
            accent: fields
                .about("What walls and grid turn to toward the middle. With none, `wall`.")
                .optional("accent", FieldValue::color)
                .unwrap_or(wall),
            pattern: fields
                .about("The shape of the grid's cells. With none, `squares`.")
                .optional("pattern", pattern)
                .unwrap_or_default(),
        }
    }
}

impl Spawn {
    fn read(value: FieldValue<'_>) -> Option<Self> {
        value.table(|spawn| {
            let spot =
                spawn.about("Its place, in meters from the center.").required("at", MapPoint::read);
            let number = spawn
                .about("In a team mode, only this team enters here.")
                .optional("team", |team| team.whole(1..=2_u8));
            Some(Self { spot: spot?, team: number.map(|number| usize::from(number) - 1) })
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
            let spot = pickup
                .about("Its place, in meters from the center.")
                .required("at", MapPoint::read);
            let gives = pickup
                .about("Ids of power-ups and weapons, or `powerups` or `weapons` for any.")
                .optional("gives", |list| list.list(1..=32, PickupOffer::read));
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
