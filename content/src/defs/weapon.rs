use glam::Vec2;

use crate::{
    Color, Id, Kind, Sound,
    fields::{Definition, Fields, Value},
    ticks,
};

#[derive(Clone, Debug)]
pub struct Weapon {
    pub name: String,
    pub rounds: u8,
    /// The time that each spent round takes to come back.
    pub reload_ticks: u32,
    pub between_shots_ticks: u32,
    pub speed: f32,
    pub damage: u16,
    pub bounces: u8,
    pub at_bounce_limit: AtBounceLimit,
    pub life_ticks: u32,
    pub radius: f32,
    pub pellets: u8,
    /// The angle from the first pellet to the last.
    pub spread_degrees: f32,
    /// The speed that a hit adds to its victim, along the shot.
    pub knockback: f32,
    /// The color of its pickup.
    pub color: Color,
    /// The boxes that the orb holds, as `(center, size)` in meters, facing +x.
    pub shape: Vec<(Vec2, Vec2)>,
    pub fire_sound: Id<Sound>,
}

/// What a shot does once its bounces are spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtBounceLimit {
    /// It flies on, and ends on the next wall.
    NextWall,
    /// It ends right at its last bounce.
    LastBounce,
}

impl Definition for Weapon {
    const KIND: Kind = Kind::Weapon;

    fn read(fields: &mut Fields<'_>) -> Self {
        const ENDINGS: &[(&str, AtBounceLimit)] =
            &[("next-wall", AtBounceLimit::NextWall), ("last-bounce", AtBounceLimit::LastBounce)];
        const PLAIN_BARREL: (Vec2, Vec2) = (Vec2::new(0.55, 0.0), Vec2::new(0.55, 0.2));
        let usual_sound = fields.look_up("fire-blaster");
        Self {
            name: fields.name(),
            rounds: fields.whole("rounds", 1..=60),
            reload_ticks: ticks(fields.number("reload", 0.02..=60.0)),
            between_shots_ticks: ticks(fields.number_or("between_shots", 0.0..=60.0, 0.0)),
            speed: fields.number("speed", 0.5..=1000.0),
            damage: fields.whole("damage", 0..=10_000),
            bounces: fields.whole("bounces", 0..=200),
            at_bounce_limit: (fields.optional("ends_at", |ending| ending.choice(ENDINGS)))
                .unwrap_or(AtBounceLimit::NextWall),
            life_ticks: ticks(fields.number("life", 0.02..=60.0)),
            // A shot starts at its shooter's center, so it must fit wherever an orb does.
            radius: fields.number_or("radius", 0.01..=0.44, 0.15),
            pellets: fields.whole_or("pellets", 1..=32, 1),
            spread_degrees: fields.number_or("spread", 0.0..=360.0, 0.0),
            knockback: fields.number_or("knockback", 0.0..=40.0, 0.0),
            color: fields.color_or("color", Color::WHITE),
            shape: (fields.optional("shape", |list| list.list(1..=8, read_box)))
                .unwrap_or(vec![PLAIN_BARREL]),
            fire_sound: fields
                .optional("fire_sound", Value::id)
                .or(usual_sound)
                .unwrap_or_default(),
        }
    }
}

fn read_box(value: Value<'_>) -> Option<(Vec2, Vec2)> {
    value.table(|part| {
        let center = part.required("center", |center| center.pair(-1.5..=1.5));
        center.zip(part.required("size", |size| size.pair(0.02..=1.5)))
    })
}
