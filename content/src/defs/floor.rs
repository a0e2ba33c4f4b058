use crate::{Color, ContentKind, Id, Sound, toml_tables};

toml_tables! {
    /// What a zone of the floor does to the orbs on it.
    #[derive(Clone, Debug)]
    pub struct FloorKind in ContentKind::Floor {
        pub name: String = name(),
        /// The share of its acceleration that an orb keeps.
        pub grip: f32 = number_or("grip", 0.02..=1.0, 1.0),
        /// The speed at which it carries an orb along its zone's own x axis.
        pub carry_speed: f32 = number_or("carries", 0.0..=20.0, 0.0),
        /// Its pattern. With none, `frost`.
        pub look: FloorLook = optional("look", |look| look.choice(LOOKS)).unwrap_or(FloorLook::Frost),
        /// Its pattern's color.
        pub color: Color = color_or("color", Color::WHITE),
        /// Plays for an orb that comes onto it.
        pub sound: Option<Id<Sound>> = optional_id("sound"),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloorLook {
    Frost,
    Arrows,
}

const LOOKS: &[(&str, FloorLook)] = &[("frost", FloorLook::Frost), ("arrows", FloorLook::Arrows)];
