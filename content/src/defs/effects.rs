use std::ops::RangeInclusive;

use super::burst::{LASTS, RIPPLE};
use crate::{
    Animations, Appearance, BurstEffect, Color, ContentKind, Definition, OrbMotion, TableReader,
    toml_tables,
};

const DURATION: RangeInclusive<f32> = 0.01..=30.0;

/// How events are shown. The rules never read it, so its times are seconds and not ticks.
#[derive(Clone, Copy, Debug)]
pub struct Effects {
    pub fire: BurstEffect,
    pub bounce: BurstEffect,
    /// A shot that ends without hitting anyone.
    pub fizzle: BurstEffect,
    pub hit: BurstEffect,
    pub kill: BurstEffect,
    pub spawn: BurstEffect,
    pub pickup: BurstEffect,
    pub parry: BurstEffect,
    /// Its ring is as large as the weapon's blast.
    pub blast: BurstEffect,
    pub harmless_blast: BurstEffect,
    pub capture: BurstEffect,
    pub seconds: EffectSeconds,
    pub orb: OrbMotion,
    pub floor: FloorWarp,
    pub swarm: SwarmLooks,
}

toml_tables! {
    /// How long the other animations last.
    #[derive(Clone, Copy, Debug)]
    pub struct EffectSeconds {
        /// The blink of an orb that is hit.
        pub blink: f32 = number("blink", DURATION),
        /// An orb's recoil.
        pub recoil: f32 = number("recoil", DURATION),
        /// The screen's shake.
        pub shake: f32 = number("shake", DURATION),
        /// The points that rise from a kill.
        pub points: f32 = number("points", DURATION),
        /// A call-out.
        pub call_out: f32 = number("call_out", DURATION),
        /// A line of the kill feed.
        pub feed_line: f32 = number("feed_line", DURATION),
        /// The swell of a score that changes.
        pub score_punch: f32 = number("score_punch", DURATION),
        /// The mark that shows that you hit.
        pub hit_marker: f32 = number("hit_marker", DURATION),
        /// The red flash of a magazine that is fired while empty.
        pub dry_fire: f32 = number("dry_fire", DURATION),
        /// The ring that closes on your own orb when it appears.
        pub beacon: f32 = number("beacon", DURATION),
        /// The path of the shot that killed you.
        pub fatal_path: f32 = number("fatal_path", DURATION),
        /// The word that ends the countdown.
        pub go: f32 = number("go", DURATION),
        /// The parting of red and blue.
        pub aberration: f32 = number_or("aberration", LASTS, 0.3),
    }

    /// How far what moves over the grid bends it, in meters.
    #[derive(Clone, Copy, Debug)]
    pub struct FloorWarp {
        /// An orb draws it in.
        pub orb_pull: f32 = number_or("orb_pull", RIPPLE, 0.0),
        /// A shot parts it.
        pub shot_push: f32 = number_or("shot_push", RIPPLE, 0.0),
    }
}

impl Effects {
    pub fn animations_of(&self, appearance: &Appearance) -> Animations {
        let Self { fire, hit, kill, spawn, .. } = *self;
        appearance.animations.over(Animations {
            motion: self.orb,
            blink_seconds: self.seconds.blink,
            recoil_seconds: self.seconds.recoil,
            fire,
            hit,
            kill,
            spawn,
        })
    }
}

impl Definition for Effects {
    const KIND: ContentKind = ContentKind::Effects;

    fn read(fields: &mut TableReader<'_>) -> Self {
        let hit = fields.about("A hit that an orb survives.").section("hit", BurstEffect::read);
        let kill = fields.about("A kill.").section("kill", BurstEffect::read);
        let spawn = fields.about("An orb that appears.").section("spawn", BurstEffect::read);
        let mut burst_or = |key, about, usual| {
            fields.about(about).optional_section(key, BurstEffect::read).unwrap_or(usual)
        };
        Self {
            parry: burst_or("parry", "A shot that is sent back.", hit),
            blast: burst_or("blast", "A blast. Its ring is as large as the weapon's.", kill),
            harmless_blast: burst_or("harmless_blast", "A blast that does no damage.", spawn),
            capture: burst_or("capture", "A capture or a goal.", kill),
            fire: fields.about("A shot as it leaves.").section("fire", BurstEffect::read),
            bounce: fields
                .about("A shot that comes off a wall.")
                .section("bounce", BurstEffect::read),
            fizzle: fields
                .about("A shot that ends without hitting anyone.")
                .section("fizzle", BurstEffect::read),
            hit,
            kill,
            spawn,
            swarm: fields
                .about("Drones and closing walls.")
                .section("swarm", |swarm| SwarmLooks::read(swarm, hit)),
            pickup: fields.about("A pickup that is taken.").section("pickup", BurstEffect::read),
            seconds: fields
                .about("The seconds that the other animations last.")
                .section("seconds", EffectSeconds::read),
            orb: fields.about("How an orb moves for show.").section("orb", OrbMotion::read),
            floor: fields
                .about("How far what moves over the grid bends it, in meters.")
                .section("floor", FloorWarp::read),
        }
    }
}

/// How drones and closing walls are shown. Times are seconds.
#[derive(Clone, Copy, Debug)]
pub struct SwarmLooks {
    pub kill: BurstEffect,
    /// A hit that a drone survives, or that its shield stops.
    pub dent: BurstEffect,
    /// An obstacle that goes.
    pub sink: BurstEffect,
    /// How much larger each kill of a combo is shown than its first, and the most that comes to.
    pub combo_rise: f32,
    pub top_rise: f32,
    pub combo_seconds: f32,
    /// How long a wave's name and hint stay up.
    pub wave_seconds: f32,
    /// How long an obstacle flashes before it sinks.
    pub sink_warning: f32,
    /// The color that the walls have taken once they are closed.
    pub heat: Color,
}

impl SwarmLooks {
    /// A burst that the file lacks is the `plain` one.
    pub(super) fn read(fields: &mut TableReader<'_>, plain: BurstEffect) -> Self {
        let mut burst = |key, about| {
            fields.about(about).optional_section(key, BurstEffect::read).unwrap_or(plain)
        };
        Self {
            kill: burst("kill", "A drone that is destroyed."),
            dent: burst("dent", "A hit that a drone survives, or that its shield stops."),
            sink: burst("sink", "An obstacle that goes."),
            combo_rise: fields.about("How much larger each kill of a combo is shown.").number_or(
                "combo_rise",
                0.0..=2.0,
                0.3,
            ),
            top_rise: fields.about("The most that this comes to.").number_or(
                "top_rise",
                1.0..=4.0,
                3.0,
            ),
            combo_seconds: fields.about("The seconds that a combo's count stays up.").number_or(
                "combo",
                0.1..=30.0,
                1.6,
            ),
            wave_seconds: fields
                .about("The seconds that a wave's name and hint stay up.")
                .number_or("wave", 0.1..=30.0, 4.5),
            sink_warning: fields
                .about("The seconds that an obstacle flashes before it sinks.")
                .number_or("sink_warning", 0.1..=30.0, 2.0),
            heat: fields
                .about("The color of the walls once they are closed.")
                .color_or("heat", Color::rgb(0xff_5a7a)),
        }
    }

    /// How many times as large this kill of a combo is shown as a single one.
    pub fn rise(&self, combo: u16) -> f32 {
        (1.0 + self.combo_rise * f32::from(combo.saturating_sub(1))).min(self.top_rise)
    }
}
