//! What each kind of weapon has that the others lack.

use crate::{ActionTimeline, Id, Sound, TableReader, toml_tables};

/// The farthest throw, in meters.
pub(crate) const MAX_THROW: f32 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WeaponKind {
    Firearm,
    Charged(ChargedWeapon),
    Melee(MeleeWeapon),
    Throwable(ThrowableWeapon),
}

impl WeaponKind {
    /// Whether it launches shots for the stepper to sweep.
    pub fn flies(&self) -> bool {
        matches!(self, Self::Firearm | Self::Charged(_))
    }

    pub fn throwable(&self) -> Option<&ThrowableWeapon> {
        if let Self::Throwable(throwable) = self { Some(throwable) } else { None }
    }
}

toml_tables! {
    /// Drawn while Fire is held. Its damage and knockback go with its speed.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct ChargedWeapon {
        /// The speed of a charged shot that is let go at once.
        pub least_speed: f32 = number("least_speed", 0.5..=1000.0),
        /// Charging it. The wind-up is the time to a full charge, and waits there for the release.
        pub draw: ActionTimeline =
            section("draw", |draw| ActionTimeline::read(draw, [0.9, 0.05, 0.1])),
        /// Seconds for which a spent shot is seen in the wall.
        pub sticks: f32 = number_or("sticks", 0.0..=10.0, 1.5),
        /// Plays while it is charged.
        pub draw_sound: Option<Id<Sound>> = optional_id("draw_sound"),
    }
}

/// Swung: which way the stick points picks the swing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeleeWeapon {
    pub slash: MeleeSwing,
    pub lunge: MeleeSwing,
    pub sweep: MeleeSwing,
    pub parries: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeleeSwing {
    pub action: ActionTimeline,
    /// From the orb's center.
    pub reach: f32,
    pub arc_degrees: f32,
}

/// Lobbed over walls, to blow up where it lands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ThrowableWeapon {
    pub range: f32,
    pub flight_ticks: u32,
    /// From the throw to the blast.
    pub fuse_ticks: u32,
    pub blast_radius: f32,
    /// Arrows that come within this many meters of it drop. At zero none do.
    pub stops_arrows: f32,
    pub slows: Option<SlowEffect>,
    pub throw: ActionTimeline,
    pub blast_sound: Option<Id<Sound>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SlowEffect {
    pub time_scale: f32,
    pub ticks: u32,
}

pub(super) type ReadKind = fn(&mut TableReader<'_>) -> WeaponKind;

pub(super) const KINDS: &[(&str, ReadKind)] = &[
    ("firearm", |_| WeaponKind::Firearm),
    ("charged", |fields| WeaponKind::Charged(ChargedWeapon::read(fields))),
    ("melee", |fields| WeaponKind::Melee(MeleeWeapon::read(fields))),
    ("throwable", |fields| WeaponKind::Throwable(ThrowableWeapon::read(fields))),
];

impl MeleeWeapon {
    fn read(fields: &mut TableReader<'_>) -> Self {
        let [slash, lunge, sweep] = ["slash", "lunge", "sweep"].map(|key| {
            fields.about("A swing of a melee weapon. Where the stick points picks which.");
            fields.section(key, |swing| MeleeSwing {
                action: ActionTimeline::read(swing, [0.07, 0.12, 0.2]),
                reach: swing.about("In meters from the orb's center.").number_or(
                    "reach",
                    0.5..=8.0,
                    1.7,
                ),
                arc_degrees: swing.about("The degrees that it covers.").number_or(
                    "arc",
                    1.0..=360.0,
                    140.0,
                ),
            })
        });
        Self {
            slash,
            lunge,
            sweep,
            parries: fields.about("Whether a swing sends shots back.").flag_or("parries", true),
        }
    }
}

impl ThrowableWeapon {
    fn read(fields: &mut TableReader<'_>) -> Self {
        let fuse_ticks = fields.about("From the throw to the blast.").ticks("fuse", 0.1..=10.0);
        let read_slowing = |slows: &mut TableReader<'_>| SlowEffect {
            time_scale: slows
                .about("The share of its pace that an orb keeps.")
                .number("time_scale", 0.01..=1.0),
            ticks: slows.about("How long it is slowed.").ticks("lasts", 0.1..=60.0),
        };
        Self {
            range: fields.about("The farthest throw, in meters.").number("range", 1.0..=MAX_THROW),
            flight_ticks: fields
                .about("How long it is in the air.")
                .ticks_or("flight", 0.1..=10.0, 0.5)
                .min(fuse_ticks),
            fuse_ticks,
            blast_radius: fields
                .about("The radius of the blast, in meters.")
                .number("blast", 0.5..=20.0),
            stops_arrows: fields
                .about("Arrows that come within this many meters of it drop.")
                .number_or("stops_arrows", 0.0..=10.0, 0.0),
            slows: fields
                .about("The blast slows the orbs in it.")
                .optional_section("slows", read_slowing),
            throw: fields
                .about("Throwing it.")
                .section("throw", |throw| ActionTimeline::read(throw, [0.1, 0.05, 0.15])),
            blast_sound: fields.about("Plays as it blows up.").optional_id("blast_sound"),
        }
    }
}
