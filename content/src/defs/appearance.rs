use glam::Vec2;

use crate::{
    AnimationOverrides, Color, ContentKind, Id,
    fields::{Definition, FieldValue, TableReader},
};

/// How an orb looks. It changes nothing about how it plays.
#[derive(Clone, Debug)]
pub struct Appearance {
    pub name: String,
    pub body: Id<OrbBody>,
    pub ornament: Option<Ornament>,
    /// The palette that a player gets unless another has it already.
    pub palette: Id<Palette>,
    pub animations: AnimationOverrides,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ornament {
    Fins,
    Halo,
    Horns,
    Spikes,
    Tail,
}

#[derive(Clone, Debug)]
pub struct OrbBody {
    /// A polygon's corners in orb radii, facing +x. A circle has none.
    pub outline: Vec<Vec2>,
}

#[derive(Clone, Debug)]
pub struct Palette {
    pub name: String,
    /// The color of the body, the name and the shots.
    pub color: Color,
    /// The color of the core and the ornament.
    pub accent: Color,
    /// Those who can tell it from every other palette that names them.
    pub safe_for: Vec<ColorBlindness>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorBlindness {
    RedGreen,
    BlueYellow,
}

impl Definition for Appearance {
    const KIND: ContentKind = ContentKind::Appearance;

    fn read(fields: &mut TableReader<'_>) -> Self {
        const ORNAMENTS: &[(&str, Ornament)] = &[
            ("fins", Ornament::Fins),
            ("halo", Ornament::Halo),
            ("horns", Ornament::Horns),
            ("spikes", Ornament::Spikes),
            ("tail", Ornament::Tail),
        ];
        Self {
            name: fields.name(),
            body: fields.required("body", FieldValue::id).unwrap_or_default(),
            ornament: fields.optional("ornament", |value| value.choice(ORNAMENTS)),
            palette: fields.required("palette", FieldValue::id).unwrap_or_default(),
            animations: fields.section("animations", AnimationOverrides::read),
        }
    }
}

impl Definition for OrbBody {
    const KIND: ContentKind = ContentKind::Body;

    fn read(fields: &mut TableReader<'_>) -> Self {
        let outline =
            fields.optional("outline", |list| list.list(3..=24, |at| at.pair(-1.3..=1.3)));
        Self { outline: outline.unwrap_or_default() }
    }
}

impl Definition for Palette {
    const KIND: ContentKind = ContentKind::Palette;

    fn read(fields: &mut TableReader<'_>) -> Self {
        const KINDS: &[(&str, ColorBlindness)] =
            &[("red-green", ColorBlindness::RedGreen), ("blue-yellow", ColorBlindness::BlueYellow)];
        let safe_for = |list: FieldValue<'_>| list.list(0..=KINDS.len(), |kind| kind.choice(KINDS));
        Self {
            name: fields.name(),
            color: fields.required("color", FieldValue::color).unwrap_or_default(),
            accent: fields.color_or("accent", Color::WHITE),
            safe_for: fields.optional("safe_for", safe_for).unwrap_or_default(),
        }
    }
}
