use std::ops::Deref;

use glam::Vec2;

use super::weapon_kind::KINDS;
use crate::{
    Color, ContentKind, Definition, FieldValue, Id, MAX_SHOTS_PER_LAUNCH, ShotBehaviors, Sound,
    TableReader, WeaponKind,
};

#[derive(Clone, Debug)]
pub struct Weapon {
    pub name: String,
    pub stats: WeaponStats,
    /// The color of its pickup.
    pub color: Color,
    /// The boxes that the orb holds, as `(center, size)` in meters, facing +x.
    pub shape: Vec<(Vec2, Vec2)>,
    pub fire_sound: Id<Sound>,
    pub bounce_sound: Option<Id<Sound>>,
}

impl Deref for Weapon {
    type Target = WeaponStats;

    fn deref(&self) -> &WeaponStats {
        &self.stats
    }
}

/// All of a weapon that the rules read. Cards change these: see [`Content::weapon_with`](crate::Content::weapon_with).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WeaponStats {
    pub kind: WeaponKind,
    /// The ammo in a full magazine. Zero for a melee weapon, which never runs out.
    pub rounds: u8,
    /// The time that each spent round takes to come back.
    pub reload_ticks: u32,
    pub between_shots_ticks: u32,
    /// Of a full charge. Zero for a kind that does not fly; likewise its bounces and life.
    pub speed: f32,
    pub damage: u16,
    pub bounces: u8,
    pub at_bounce_limit: AtBounceLimit,
    pub life_ticks: u32,
    pub radius: f32,
    pub pellets: u8,
    /// The angle from the first pellet to the last.
    pub spread_degrees: f32,
    /// They point evenly all round, and each fires every pellet.
    pub barrels: u8,
    /// The speed that a pull adds to the shooter, against the aim.
    pub recoil: f32,
    pub behaviors: ShotBehaviors,
    /// The speed that a hit adds to its victim, along the shot.
    pub knockback: f32,
    /// How long a hit stops both orbs.
    pub freeze_ticks: u32,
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
    const KIND: ContentKind = ContentKind::Weapon;

    fn read(fields: &mut TableReader<'_>) -> Self {
        const PLAIN_BARREL: (Vec2, Vec2) = (Vec2::new(0.55, 0.0), Vec2::new(0.55, 0.2));
        let usual_sound = fields.look_up("fire-blaster");
        let read_kind =
            fields.about("With none, `firearm`.").optional("kind", |kind| kind.choice(KINDS));
        if read_kind.is_none() && fields.has("kind") {
            fields.excuse_keys();
        }
        let kind = read_kind.map_or(WeaponKind::Firearm, |read| read(fields));
        let name = fields.name();
        let stats = WeaponStats {
            kind,
            rounds: 0,
            reload_ticks: 0,
            between_shots_ticks: fields
                .about("The least time from one pull to the next.")
                .ticks_or("between_shots", 0.0..=60.0, 0.0),
            speed: 0.0,
            damage: fields
                .about("For each pellet. An orb has 100 health.")
                .whole("damage", 0..=10_000),
            bounces: 0,
            at_bounce_limit: AtBounceLimit::NextWall,
            life_ticks: 0,
            // A shot starts at its shooter's center, so it must fit wherever an orb does.
            radius: fields.about("A shot's, in meters.").number_or("radius", 0.01..=0.44, 0.15),
            pellets: 1,
            spread_degrees: 0.0,
            barrels: 1,
            recoil: 0.0,
            behaviors: ShotBehaviors::default(),
            knockback: fields.about("The speed that a hit adds to its victim.").number_or(
                "knockback",
                0.0..=40.0,
                0.0,
            ),
            freeze_ticks: fields.about("How long a hit stops both orbs.").ticks_or(
                "freeze",
                0.0..=1.0,
                0.0,
            ),
        };
        let mut weapon = Self {
            name,
            stats,
            color: fields.about("Its pickup's color.").color_or("color", Color::WHITE),
            shape: (fields
                .about("The boxes that the orb holds, facing +x.")
                .optional("shape", |list| list.list(1..=8, read_box)))
            .unwrap_or(vec![PLAIN_BARREL]),
            fire_sound: fields
                .about("With none, `fire-blaster`.")
                .optional_id("fire_sound")
                .or(usual_sound)
                .unwrap_or_default(),
            bounce_sound: fields
                .about("With none, `bounce`.")
                .optional_id("bounce_sound")
                .or(fields.look_up("bounce")),
        };
        if !matches!(kind, WeaponKind::Melee(_)) {
            weapon.stats.rounds =
                fields.about("The ammo in a full magazine.").whole("rounds", 1..=60);
            weapon.stats.reload_ticks = fields
                .about("The time that each spent round takes to come back.")
                .ticks("reload", 0.02..=60.0);
        }
        if kind.flies() {
            weapon.stats.read_flight(fields);
        }
        weapon
    }
}

impl WeaponStats {
    fn read_flight(&mut self, fields: &mut TableReader<'_>) {
        const ENDINGS: &[(&str, AtBounceLimit)] =
            &[("next-wall", AtBounceLimit::NextWall), ("last-bounce", AtBounceLimit::LastBounce)];
        self.speed = fields.about("A shot's, in meters a second.").number("speed", 0.5..=1000.0);
        self.bounces = fields.about("How often a shot comes off a wall.").whole("bounces", 0..=200);
        self.at_bounce_limit = (fields
            .about("Where a shot ends once its bounces are spent. With none, `next-wall`.")
            .optional("ends_at", |ending| ending.choice(ENDINGS)))
        .unwrap_or(AtBounceLimit::NextWall);
        self.life_ticks = fields.about("How long a shot flies.").ticks("life", 0.02..=60.0);
        self.pellets =
            fields.about("The shots from one pull, fanned evenly.").whole_or("pellets", 1..=32, 1);
        self.spread_degrees = fields
            .about("The degrees from the first pellet to the last.")
            .number_or("spread", 0.0..=360.0, 0.0);
        self.barrels = fields
            .about("They point evenly all round, and each fires every pellet.")
            .whole_or("barrels", 1..=8, 1);
        self.recoil = fields
            .about("The speed that a pull adds to the shooter, backward.")
            .number_or("recoil", 0.0..=40.0, 0.0);
        self.behaviors = ShotBehaviors::read(fields);
        if u32::from(self.pellets) * u32::from(self.barrels) > MAX_SHOTS_PER_LAUNCH {
            let message = format!("one pull would be over {MAX_SHOTS_PER_LAUNCH} shots");
            fields.forbid("barrels", &message, "give it fewer `barrels` or `pellets`");
            self.barrels = 1;
        }
        if let Some(split) = &mut self.behaviors.split {
            split.times = split.times.min(self.bounces);
            if self.bounces == 0 {
                fields.forbid("split", "a shot splits only as it bounces", "give it `bounces`");
            }
        }
        if self.uncapped_shot_count() > MAX_SHOTS_PER_LAUNCH {
            let message = format!("one pull would split into over {MAX_SHOTS_PER_LAUNCH} shots");
            fields.forbid(
                "split",
                &message,
                "give `split` a lower `times`, such as 2, or a lower `into`",
            );
            self.behaviors.split = None;
        }
    }

    /// How many shots one pull ends up as.
    pub fn shot_count(&self) -> u8 {
        self.uncapped_shot_count() as u8
    }

    /// The same, before the limits have been applied.
    pub(crate) fn uncapped_shot_count(&self) -> u32 {
        let leaving = u32::from(self.pellets) * u32::from(self.barrels);
        self.behaviors.branches().saturating_mul(leaving)
    }

    /// The longest that one of its shots can last.
    pub fn longest_life_ticks(&self) -> u32 {
        self.life_ticks + self.behaviors.mine.map_or(0, |mine| mine.wait_ticks)
    }

    /// The radius and the sound of its blast, if it has one.
    pub fn blast(&self) -> Option<(f32, Option<Id<Sound>>)> {
        let thrown = self.kind.throwable().map(|it| (it.blast_radius, it.blast_sound));
        thrown.or(self.behaviors.burst.map(|burst| (burst.radius, burst.sound)))
    }
}

fn read_box(value: FieldValue<'_>) -> Option<(Vec2, Vec2)> {
    value.table(|part| {
        let center = part
            .about("In meters from the orb's center.")
            .required("center", |center| center.pair(-1.5..=1.5));
        center.zip(
            part.about("Its length and width, in meters.")
                .required("size", |size| size.pair(0.02..=1.5)),
        )
    })
}
