use std::ops::RangeInclusive;

use crate::{
    Kind, OrbMotion, SwarmLooks,
    fields::{Definition, Fields},
};

pub(super) const LASTS: RangeInclusive<f32> = 0.01..=5.0;
pub(super) const FLASH: RangeInclusive<f32> = 0.0..=2.0;
pub(super) const RING: RangeInclusive<f32> = 0.0..=5.0;
pub(super) const LIGHT: RangeInclusive<f32> = 0.0..=8.0;
pub(super) const RIPPLE: RangeInclusive<f32> = 0.0..=0.8;
pub(super) const SPARKS: RangeInclusive<u8> = 0..=100;
pub(super) const SHARDS: RangeInclusive<u8> = 0..=24;
pub(super) const SPARK_REACH: RangeInclusive<f32> = 0.0..=10.0;

/// How events are shown. The rules never read it, so its times are seconds and not ticks.
#[derive(Clone, Copy, Debug)]
pub struct Effects {
    pub fire: Burst,
    pub bounce: Burst,
    /// A shot that ends without hitting anyone.
    pub fizzle: Burst,
    pub hit: Burst,
    pub kill: Burst,
    pub spawn: Burst,
    pub pickup: Burst,
    pub parry: Burst,
    /// Its ring is as large as the weapon's blast.
    pub blast: Burst,
    pub harmless_blast: Burst,
    pub capture: Burst,
    pub seconds: EffectSeconds,
    pub orb: OrbMotion,
    pub floor: FloorWarp,
    pub swarm: SwarmLooks,
}

/// How far what moves over the grid bends it, in meters.
#[derive(Clone, Copy, Debug)]
pub struct FloorWarp {
    /// An orb draws it in.
    pub orb_pull: f32,
    /// A shot parts it.
    pub shot_push: f32,
}

/// A flash, a ring and a spray of sparks. Any of them may be left out.
#[derive(Clone, Copy, Debug)]
pub struct Burst {
    pub seconds: f32,
    pub flash_radius: f32,
    pub ring_radius: f32,
    /// How far its light spreads over the floor.
    pub light_radius: f32,
    /// How far the wave that runs out with the light pushes the grid.
    pub ripple: f32,
    pub sparks: u8,
    /// Tumbling triangles.
    pub shards: u8,
    /// How far the fastest spark flies.
    pub spark_reach: f32,
    /// How far the screen shakes, in meters, for a player who is involved.
    pub shake: f32,
    /// How far red and blue part at the window's sides, in meters.
    pub aberration: f32,
    /// The seconds for which an offline match halts.
    pub hit_stop: f32,
}

/// How long the other animations last.
#[derive(Clone, Copy, Debug)]
pub struct EffectSeconds {
    pub blink: f32,
    pub recoil: f32,
    pub shake: f32,
    pub points: f32,
    pub call_out: f32,
    pub feed_line: f32,
    pub score_punch: f32,
    pub hit_marker: f32,
    /// The red flash of a magazine that is fired while empty.
    pub dry_fire: f32,
    /// The ring that closes on your own orb when it appears.
    pub beacon: f32,
    /// The path of the shot that killed you.
    pub fatal_path: f32,
    /// The word that ends the countdown.
    pub go: f32,
    pub aberration: f32,
}

impl Definition for Effects {
    const KIND: Kind = Kind::Effects;

    fn read(fields: &mut Fields<'_>) -> Self {
        let [hit, kill, spawn] =
            ["hit", "kill", "spawn"].map(|key| fields.section(key, Burst::read));
        let mut burst_or = |key, usual| {
            fields
                .optional(key, |burst| burst.table(|burst| Some(Burst::read(burst))))
                .unwrap_or(usual)
        };
        Self {
            parry: burst_or("parry", hit),
            blast: burst_or("blast", kill),
            harmless_blast: burst_or("harmless_blast", spawn),
            capture: burst_or("capture", kill),
            fire: fields.section("fire", Burst::read),
            bounce: fields.section("bounce", Burst::read),
            fizzle: fields.section("fizzle", Burst::read),
            hit,
            kill,
            spawn,
            swarm: fields.section("swarm", |swarm| SwarmLooks::read(swarm, hit)),
            pickup: fields.section("pickup", Burst::read),
            seconds: fields.section("seconds", |seconds| {
                let mut lasts = |key| seconds.number(key, 0.01..=30.0);
                EffectSeconds {
                    blink: lasts("blink"),
                    recoil: lasts("recoil"),
                    shake: lasts("shake"),
                    points: lasts("points"),
                    call_out: lasts("call_out"),
                    feed_line: lasts("feed_line"),
                    score_punch: lasts("score_punch"),
                    hit_marker: lasts("hit_marker"),
                    dry_fire: lasts("dry_fire"),
                    beacon: lasts("beacon"),
                    fatal_path: lasts("fatal_path"),
                    go: lasts("go"),
                    aberration: seconds.number_or("aberration", LASTS, 0.3),
                }
            }),
            orb: fields.section("orb", OrbMotion::read),
            floor: fields.section("floor", |floor| FloorWarp {
                orb_pull: floor.number_or("orb_pull", RIPPLE, 0.0),
                shot_push: floor.number_or("shot_push", RIPPLE, 0.0),
            }),
        }
    }
}

impl Burst {
    pub(super) fn read(fields: &mut Fields<'_>) -> Self {
        Self {
            seconds: fields.number("lasts", LASTS),
            flash_radius: fields.number_or("flash", FLASH, 0.0),
            ring_radius: fields.number_or("ring", RING, 0.0),
            light_radius: fields.number_or("light", LIGHT, 0.0),
            ripple: fields.number_or("ripple", RIPPLE, 0.0),
            sparks: fields.whole_or("sparks", SPARKS, 0),
            shards: fields.whole_or("shards", SHARDS, 0),
            spark_reach: fields.number_or("spark_reach", SPARK_REACH, 1.0),
            shake: fields.number_or("shake", 0.0..=0.5, 0.0),
            aberration: fields.number_or("aberration", 0.0..=0.5, 0.0),
            hit_stop: fields.number_or("hit_stop", 0.0..=0.25, 0.0),
        }
    }
}
