//! How an orb moves for show, and what an appearance may change about that.

use std::ops::RangeInclusive;

use super::effects::{FLASH, LASTS, LIGHT, RING, RIPPLE, SHARDS, SPARK_REACH, SPARKS};
use crate::{Appearance, Burst, Effects, fields::Fields};

const STRETCH: RangeInclusive<f32> = 0.0..=0.5;
const KICK: RangeInclusive<f32> = 0.0..=0.6;
const WAKE: RangeInclusive<f32> = 0.0..=4.0;
const SPIN: RangeInclusive<i16> = -120..=120;

#[derive(Clone, Copy, Debug)]
pub struct OrbMotion {
    /// How much longer the body is at top speed, as a share of its length.
    pub stretch: f32,
    /// How far firing throws the body back, in its radii.
    pub kick: f32,
    /// The length of the streak behind it at top speed.
    pub wake: f32,
    /// The body's turns in a minute, counterclockwise.
    pub spin: i16,
}

/// Every animation of one appearance.
#[derive(Clone, Copy, Debug)]
pub struct Animations {
    pub motion: OrbMotion,
    pub blink_seconds: f32,
    pub recoil_seconds: f32,
    pub fire: Burst,
    pub hit: Burst,
    /// Its own death.
    pub kill: Burst,
    pub spawn: Burst,
}

/// Where an appearance departs from the effects file.
#[derive(Clone, Copy, Debug)]
pub struct Overrides {
    stretch: Option<f32>,
    kick: Option<f32>,
    wake: Option<f32>,
    spin: Option<i16>,
    blink: Option<f32>,
    recoil: Option<f32>,
    fire: BurstOverrides,
    hit: BurstOverrides,
    kill: BurstOverrides,
    spawn: BurstOverrides,
}

/// It has no shake, aberration or hit-stop, since a look must not disturb other people's screens.
#[derive(Clone, Copy, Debug)]
struct BurstOverrides {
    lasts: Option<f32>,
    flash: Option<f32>,
    ring: Option<f32>,
    light: Option<f32>,
    ripple: Option<f32>,
    sparks: Option<u8>,
    shards: Option<u8>,
    spark_reach: Option<f32>,
}

impl Effects {
    pub fn animations_of(&self, appearance: &Appearance) -> Animations {
        let own = &appearance.animations;
        Animations {
            motion: OrbMotion {
                stretch: own.stretch.unwrap_or(self.orb.stretch),
                kick: own.kick.unwrap_or(self.orb.kick),
                wake: own.wake.unwrap_or(self.orb.wake),
                spin: own.spin.unwrap_or(self.orb.spin),
            },
            blink_seconds: own.blink.unwrap_or(self.seconds.blink),
            recoil_seconds: own.recoil.unwrap_or(self.seconds.recoil),
            fire: own.fire.over(self.fire),
            hit: own.hit.over(self.hit),
            kill: own.kill.over(self.kill),
            spawn: own.spawn.over(self.spawn),
        }
    }
}

impl OrbMotion {
    pub(super) fn read(fields: &mut Fields<'_>) -> Self {
        Self {
            stretch: fields.number_or("stretch", STRETCH, 0.0),
            kick: fields.number_or("kick", KICK, 0.14),
            wake: fields.number_or("wake", WAKE, 1.4),
            spin: fields.whole_or("spin", SPIN, 0),
        }
    }
}

impl Overrides {
    pub(super) fn read(fields: &mut Fields<'_>) -> Self {
        Self {
            stretch: number(fields, "stretch", STRETCH),
            kick: number(fields, "kick", KICK),
            wake: number(fields, "wake", WAKE),
            spin: fields.optional("spin", |value| value.whole(SPIN)),
            blink: number(fields, "blink", LASTS),
            recoil: number(fields, "recoil", LASTS),
            fire: fields.section("fire", BurstOverrides::read),
            hit: fields.section("hit", BurstOverrides::read),
            kill: fields.section("kill", BurstOverrides::read),
            spawn: fields.section("spawn", BurstOverrides::read),
        }
    }
}

impl BurstOverrides {
    fn read(fields: &mut Fields<'_>) -> Self {
        Self {
            lasts: number(fields, "lasts", LASTS),
            flash: number(fields, "flash", FLASH),
            ring: number(fields, "ring", RING),
            light: number(fields, "light", LIGHT),
            ripple: number(fields, "ripple", RIPPLE),
            sparks: fields.optional("sparks", |value| value.whole(SPARKS)),
            shards: fields.optional("shards", |value| value.whole(SHARDS)),
            spark_reach: number(fields, "spark_reach", SPARK_REACH),
        }
    }

    fn over(self, usual: Burst) -> Burst {
        Burst {
            seconds: self.lasts.unwrap_or(usual.seconds),
            flash_radius: self.flash.unwrap_or(usual.flash_radius),
            ring_radius: self.ring.unwrap_or(usual.ring_radius),
            light_radius: self.light.unwrap_or(usual.light_radius),
            ripple: self.ripple.unwrap_or(usual.ripple),
            sparks: self.sparks.unwrap_or(usual.sparks),
            shards: self.shards.unwrap_or(usual.shards),
            spark_reach: self.spark_reach.unwrap_or(usual.spark_reach),
            ..usual
        }
    }
}

fn number(fields: &mut Fields<'_>, key: &'static str, range: RangeInclusive<f32>) -> Option<f32> {
    fields.optional(key, |value| value.number(range))
}

#[cfg(test)]
mod tests {
    use crate::{Content, Kind, SourceFile, Sources};

    fn with_animations(table: &str) -> (Content, Vec<crate::Problem>) {
        let text = format!("body = 'circle'\npalette = 'aqua'\n[animations]\n{table}");
        let mut sources = Sources::shipped();
        sources.lay(SourceFile::new(Kind::Appearance, "own", &text)).unwrap();
        Content::parse(sources)
    }

    #[test]
    fn an_appearance_changes_only_what_it_names() {
        let (content, problems) = with_animations("spin = -9\nkill = { shards = 3 }");
        assert_eq!(problems, []);
        let (usual, own) = (&content.effects, content.appearances.find("own").unwrap());
        let own = usual.animations_of(&content.appearances[own]);
        assert_eq!((own.motion.spin, own.kill.shards), (-9, 3));
        assert_eq!((own.motion.kick, own.kill.sparks), (usual.orb.kick, usual.kill.sparks));
    }

    #[test]
    fn an_appearance_cannot_shake_or_halt_the_screen() {
        let (_, problems) = with_animations("kill = { shake = 0.5, hit_stop = 0.2 }");
        assert_eq!(problems.len(), 2, "{problems:?}");
    }
}
