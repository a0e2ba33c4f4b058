use std::ops::RangeInclusive;

use glam::Vec2;

use crate::{Color, ContentKind, Definition, FieldValue, Id, Sound, TableReader, toml_tables};

/// Every map is searched for the markers of each kind, so there cannot be thousands.
pub(crate) const MAX_OBJECT_KINDS: usize = 64;

/// A thing that a mode is played with, such as a hill, a flag or a ball. Its id is also the name
/// of the table with which a map places it.
#[derive(Clone, Debug)]
pub struct ObjectKind {
    pub name: String,
    /// How many a map places: none, one, or one for each team.
    pub markers: usize,
    /// A pair that a map does not place is not put on spawns that are closer together than this.
    pub min_distance: f32,
    /// Its radius where a map gives none, and those that a map may give.
    pub radius: f32,
    pub radii: RangeInclusive<f32>,
    pub look: ObjectLook,
    /// For one that belongs to no team.
    pub color: Color,
    /// The lines of an icon, each through several points, in units of the radius.
    pub strokes: Vec<Vec<Vec2>>,
    /// The letter that chooses it in the editor.
    pub editor_key: Option<char>,
    /// With none, it stays where its rule puts it, and everything passes through it.
    pub physics: Option<ObjectPhysics>,
    sounds: [Option<Id<Sound>>; ObjectAction::ALL.len()],
    captions: Vec<(&'static str, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectLook {
    Zone,
    Portal,
    Net,
    Ball,
    Icon,
}

toml_tables! {
    /// How a solid object rolls. Speeds are meters a second.
    #[derive(Clone, Copy, Debug)]
    pub struct ObjectPhysics {
        /// The share of its speed that it loses in a second.
        pub drag: f32 = number_or("drag", 0.0..=10.0, 0.5),
        /// In meters a second.
        pub top_speed: f32 = number_or("top_speed", 1.0..=60.0, 20.0),
        /// The share of its speed with which it comes off an orb.
        pub rebound: f32 = number_or("rebound", 0.0..=2.0, 0.5),
        /// The speed that it gains from a hit that would kill an orb.
        pub kick: f32 = number_or("kick", 0.0..=60.0, 9.0),
    }
}

/// What can happen to an object, in any mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectAction {
    Taken,
    Dropped,
    Returned,
    /// A side got a point for holding it.
    Scored,
    Captured,
    /// It was knocked, or came off a wall.
    Bumped,
}

impl ObjectAction {
    pub const ALL: [Self; 6] =
        [Self::Taken, Self::Dropped, Self::Returned, Self::Scored, Self::Captured, Self::Bumped];

    /// Its key under `[sounds]` and `[captions]`.
    pub fn key(self) -> &'static str {
        ["taken", "dropped", "returned", "scored", "captured", "bumped"][self as usize]
    }
}

/// The keys under `[captions]` that are not actions.
const OTHER_CAPTIONS: [&str; 10] = [
    "ours",
    "theirs",
    "held",
    "held_by_you",
    "contested",
    "carried_by_you",
    "carried_by_ally",
    "carried_by_enemy",
    "report",
    "editor_hint",
];

const LOOKS: [(&str, ObjectLook); 5] = [
    ("zone", ObjectLook::Zone),
    ("portal", ObjectLook::Portal),
    ("net", ObjectLook::Net),
    ("ball", ObjectLook::Ball),
    ("icon", ObjectLook::Icon),
];

impl ObjectKind {
    pub fn sound(&self, action: ObjectAction) -> Option<Id<Sound>> {
        self.sounds[action as usize]
    }

    /// The text that the file gives for this key under `[captions]`.
    pub fn caption(&self, key: &str) -> Option<&str> {
        self.captions.iter().find(|(known, _)| *known == key).map(|(_, text)| text.as_str())
    }
}

impl Definition for ObjectKind {
    const KIND: ContentKind = ContentKind::Object;

    fn read(fields: &mut TableReader<'_>) -> Self {
        let smallest = fields.about("The least `radius`, here and in a map.").number_or(
            "min_radius",
            0.2..=50.0,
            0.5,
        );
        let radii = smallest
            ..=fields.about("The greatest `radius`, here and in a map.").number_or(
                "max_radius",
                smallest..=50.0,
                smallest.max(20.0),
            );
        let stroke = |points: FieldValue<'_>| points.list(2..=32, |point| point.pair(-4.0..=4.0));
        let editor_key = fields
            .about("The letter that chooses it in the editor.")
            .optional("editor_key", |key| key.line(1)?.chars().next());
        let usual_look = if fields.has("strokes") { ObjectLook::Icon } else { ObjectLook::Zone };
        let look = fields
            .about("With none, `icon` if it has `strokes`, and else `zone`.")
            .optional("look", |look| look.choice(&LOOKS))
            .unwrap_or(usual_look);
        fields.about("The lines of an icon, each through several points, in units of the radius.");
        let strokes = match look {
            ObjectLook::Icon => fields.required("strokes", |list| list.list(1..=16, stroke)),
            _ => fields.optional("strokes", |list| {
                list.reject("only an icon has `strokes`", "set `look = \"icon\"`")
            }),
        };
        Self {
            name: fields.name(),
            markers: fields
                .about("How many a map places: none, one, or one for each team.")
                .whole_or("markers", 0..=2_u8, 1)
                .into(),
            min_distance: fields
                .about("The least distance between a pair that a map does not place.")
                .number_or("min_distance", 0.0..=500.0, 0.0),
            radius: fields
                .about("In meters, where a map gives none.")
                .number("radius", radii.clone()),
            radii,
            look,
            color: fields.about("For one that belongs to no team.").color_or("color", Color::WHITE),
            strokes: strokes.unwrap_or_default(),
            editor_key: editor_key.map(|key| key.to_ascii_uppercase()),
            physics: fields
                .about("Makes it solid, so that it rolls and is knocked about.")
                .optional_section("physics", ObjectPhysics::read),
            sounds: fields.about("A sound for each thing that can happen to it.").section(
                "sounds",
                |sounds| {
                    ObjectAction::ALL.map(|action| {
                        sounds.about("The id of a sound.").optional(action.key(), FieldValue::id)
                    })
                },
            ),
            captions: fields.about("What is shown about it, and when.").section(
                "captions",
                |captions| {
                    let keys = ObjectAction::ALL.map(ObjectAction::key).into_iter();
                    let read = |key| {
                        Some((
                            key,
                            captions
                                .about("One line of text.")
                                .optional(key, |text| text.line(120))?,
                        ))
                    };
                    keys.chain(OTHER_CAPTIONS).filter_map(read).collect()
                },
            ),
        }
    }
}
