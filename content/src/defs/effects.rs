use crate::{
    Kind,
    fields::{Definition, Fields},
};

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
    pub seconds: EffectSeconds,
}

/// A flash, a ring and a spray of sparks. Any of them may be left out.
#[derive(Clone, Copy, Debug)]
pub struct Burst {
    pub seconds: f32,
    pub flash_radius: f32,
    pub ring_radius: f32,
    /// How far its light spreads over the floor.
    pub light_radius: f32,
    pub sparks: u8,
    /// How far the fastest spark flies.
    pub spark_reach: f32,
    /// How far the screen shakes, in meters, for a player who is involved.
    pub shake: f32,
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
}

impl Definition for Effects {
    const KIND: Kind = Kind::Effects;

    fn read(fields: &mut Fields<'_>) -> Self {
        Self {
            fire: fields.section("fire", Burst::read),
            bounce: fields.section("bounce", Burst::read),
            fizzle: fields.section("fizzle", Burst::read),
            hit: fields.section("hit", Burst::read),
            kill: fields.section("kill", Burst::read),
            spawn: fields.section("spawn", Burst::read),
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
                }
            }),
        }
    }
}

impl Burst {
    fn read(fields: &mut Fields<'_>) -> Self {
        Self {
            seconds: fields.number("lasts", 0.01..=5.0),
            flash_radius: fields.number_or("flash", 0.0..=2.0, 0.0),
            ring_radius: fields.number_or("ring", 0.0..=5.0, 0.0),
            light_radius: fields.number_or("light", 0.0..=8.0, 0.0),
            sparks: fields.whole_or("sparks", 0..=100, 0),
            spark_reach: fields.number_or("spark_reach", 0.0..=10.0, 1.0),
            shake: fields.number_or("shake", 0.0..=0.5, 0.0),
        }
    }
}
