use std::ops::RangeInclusive;

use super::burst::{LASTS, RIPPLE};
use crate::{
    Animations, Appearance, BurstEffect, ContentKind, Definition, OrbMotion, SwarmLooks,
    TableReader, toml_tables,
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
        pub blink: f32 = number("blink", DURATION),
        pub recoil: f32 = number("recoil", DURATION),
        pub shake: f32 = number("shake", DURATION),
        pub points: f32 = number("points", DURATION),
        pub call_out: f32 = number("call_out", DURATION),
        pub feed_line: f32 = number("feed_line", DURATION),
        pub score_punch: f32 = number("score_punch", DURATION),
        pub hit_marker: f32 = number("hit_marker", DURATION),
        /// The red flash of a magazine that is fired while empty.
        pub dry_fire: f32 = number("dry_fire", DURATION),
        /// The ring that closes on your own orb when it appears.
        pub beacon: f32 = number("beacon", DURATION),
        /// The path of the shot that killed you.
        pub fatal_path: f32 = number("fatal_path", DURATION),
        /// The word that ends the countdown.
        pub go: f32 = number("go", DURATION),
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
        let [hit, kill, spawn] =
            ["hit", "kill", "spawn"].map(|key| fields.section(key, BurstEffect::read));
        let mut burst_or =
            |key, usual| fields.optional_section(key, BurstEffect::read).unwrap_or(usual);
        Self {
            parry: burst_or("parry", hit),
            blast: burst_or("blast", kill),
            harmless_blast: burst_or("harmless_blast", spawn),
            capture: burst_or("capture", kill),
            fire: fields.section("fire", BurstEffect::read),
            bounce: fields.section("bounce", BurstEffect::read),
            fizzle: fields.section("fizzle", BurstEffect::read),
            hit,
            kill,
            spawn,
            swarm: fields.section("swarm", |swarm| SwarmLooks::read(swarm, hit)),
            pickup: fields.section("pickup", BurstEffect::read),
            seconds: fields.section("seconds", EffectSeconds::read),
            orb: fields.section("orb", OrbMotion::read),
            floor: fields.section("floor", FloorWarp::read),
        }
    }
}
