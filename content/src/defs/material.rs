use crate::{Color, ContentKind, Id, Sound, toml_tables};

toml_tables! {
    /// What a wall is made of.
    #[derive(Clone, Debug)]
    pub struct Material in ContentKind::Material {
        pub name: String = name(),
        pub physics: MaterialPhysics = flattened(MaterialPhysics::read),
        /// Its pattern. With none, `plain`.
        pub look: MaterialLook = optional("look", |look| look.choice(&LOOKS)).unwrap_or_default(),
        /// With none, it takes the color of the map's walls.
        pub color: Option<Color> = optional("color", |color| color.color()),
        /// Plays for a shot that strikes it, in place of the weapon's own.
        pub bounce_sound: Option<Id<Sound>> = optional_id("bounce_sound"),
        /// Plays for an orb that runs into it, or through it.
        pub orb_sound: Option<Id<Sound>> = optional_id("orb_sound"),
    }

    /// All of a material that the rules read.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct MaterialPhysics {
        /// What becomes of a shot that meets it. With none, `bounce`.
        pub shots: ShotResponse =
            optional("shots", |word| word.choice(&SHOT_RESPONSES)).unwrap_or(ShotResponse::Bounce),
        /// What becomes of an orb that meets it. With none, `stop`.
        pub stops_orbs: bool =
            optional("orbs", |word| word.choice(&[("stop", true), ("pass", false)])).unwrap_or(true),
        /// A factor on the speed of a shot that bounces off it.
        pub shot_speed: f32 = number_or("shot_speed", 0.25..=4.0, 1.0),
        /// The speed at which it throws off an orb that touches it.
        pub fling: f32 = number_or("fling", 0.0..=60.0, 0.0),
        /// Shots break it.
        pub breaks: Option<Breakage> = optional_section("breaks", Breakage::read),
    }

    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Breakage {
        /// How many hits break it.
        pub hits: u8 = whole("hits", 1..=100),
        /// From the last hit until the wall is gone. The news reaches a far player in that time.
        pub crumble_ticks: u32 = ticks_or("crumbles", 0.1..=5.0, 0.25),
        /// The least seconds that it stays away. With none, it is gone for the rest of the match.
        pub return_ticks: Option<u32> = optional_number("returns", 2.0..=3600.0).map(crate::ticks),
        /// Plays as it breaks.
        pub sound: Option<Id<Sound>> = optional_id("sound"),
        /// Plays as it comes back.
        pub return_sound: Option<Id<Sound>> = optional_id("return_sound"),
    }
}

impl MaterialPhysics {
    pub const SOLID: Self = Self {
        shots: ShotResponse::Bounce,
        stops_orbs: true,
        shot_speed: 1.0,
        fling: 0.0,
        breaks: None,
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShotResponse {
    Bounce,
    Pass,
    Swallow,
}

const SHOT_RESPONSES: [(&str, ShotResponse); 3] = [
    ("bounce", ShotResponse::Bounce),
    ("pass", ShotResponse::Pass),
    ("swallow", ShotResponse::Swallow),
];

/// A pattern, by which a material is told from the others without its color.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MaterialLook {
    #[default]
    Plain,
    Rings,
    Glints,
    Dots,
    Tufts,
    Bricks,
}

const LOOKS: [(&str, MaterialLook); 6] = [
    ("plain", MaterialLook::Plain),
    ("rings", MaterialLook::Rings),
    ("glints", MaterialLook::Glints),
    ("dots", MaterialLook::Dots),
    ("tufts", MaterialLook::Tufts),
    ("bricks", MaterialLook::Bricks),
];
