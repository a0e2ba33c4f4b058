use super::burst::{LASTS, RIPPLE};
use crate::{
    Animations, Appearance, BurstEffect, ContentKind, OrbMotion, SwarmLooks,
    fields::{Definition, TableReader},
};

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

/// How far what moves over the grid bends it, in meters.
#[derive(Clone, Copy, Debug)]
pub struct FloorWarp {
    /// An orb draws it in.
    pub orb_pull: f32,
    /// A shot parts it.
    pub shot_push: f32,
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
        let mut burst_or = |key, usual| {
            fields
                .optional(key, |burst| burst.table(|burst| Some(BurstEffect::read(burst))))
                .unwrap_or(usual)
        };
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
