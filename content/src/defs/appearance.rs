use glam::Vec2;

use crate::{AnimationOverrides, Color, ContentKind, Id, toml_tables};

toml_tables! {
    /// How an orb looks. It changes nothing about how it plays.
    #[derive(Clone, Debug)]
    pub struct Appearance in ContentKind::Appearance {
        pub name: String = name(),
        /// The id of its outline, in `bodies/`.
        pub body: Id<OrbBody> = id("body"),
        /// What it wears.
        pub ornament: Option<Ornament> = optional("ornament", |value| value.choice(ORNAMENTS)),
        /// The palette that a player gets unless another has it already.
        pub palette: Id<Palette> = id("palette"),
        /// Where its motion and bursts depart from the effects file.
        pub animations: AnimationOverrides = section("animations", AnimationOverrides::read),
    }

    #[derive(Clone, Debug)]
    pub struct OrbBody in ContentKind::Body {
        /// A polygon's corners in orb radii, facing +x. A circle has none.
        pub outline: Vec<Vec2> = optional_list("outline", 3..=24, |at| at.pair(-1.3..=1.3)),
    }

    #[derive(Clone, Debug)]
    pub struct Palette in ContentKind::Palette {
        pub name: String = name(),
        /// The color of the body, the name and the shots.
        pub color: Color = color("color"),
        /// The color of the core and the ornament.
        pub accent: Color = color_or("accent", Color::WHITE),
        /// Those who can tell it from every other palette that names them.
        pub safe_for: Vec<ColorBlindness> =
            optional_list("safe_for", 0..=BLINDNESSES.len(), |kind| kind.choice(BLINDNESSES)),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ornament {
    Fins,
    Halo,
    Horns,
    Spikes,
    Tail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorBlindness {
    RedGreen,
    BlueYellow,
}

const ORNAMENTS: &[(&str, Ornament)] = &[
    ("fins", Ornament::Fins),
    ("halo", Ornament::Halo),
    ("horns", Ornament::Horns),
    ("spikes", Ornament::Spikes),
    ("tail", Ornament::Tail),
];
const BLINDNESSES: &[(&str, ColorBlindness)] =
    &[("red-green", ColorBlindness::RedGreen), ("blue-yellow", ColorBlindness::BlueYellow)];
