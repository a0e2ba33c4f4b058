//! How an orb moves for show, and what an appearance may change about that.

use std::ops::RangeInclusive;

use super::burst::{BurstOverrides, LASTS};
use crate::{BurstEffect, toml_tables};

const STRETCH: RangeInclusive<f32> = 0.0..=0.5;
const KICK: RangeInclusive<f32> = 0.0..=0.6;
const WAKE: RangeInclusive<f32> = 0.0..=4.0;
const SPIN: RangeInclusive<i16> = -120..=120;

toml_tables! {
    #[derive(Clone, Copy, Debug)]
    pub struct OrbMotion {
        /// How much longer the body is at top speed, as a share of its length.
        pub stretch: f32 = number_or("stretch", STRETCH, 0.0),
        /// How far firing throws the body back, in its radii.
        pub kick: f32 = number_or("kick", KICK, 0.14),
        /// The length of the streak behind it at top speed.
        pub wake: f32 = number_or("wake", WAKE, 1.4),
        /// The body's turns in a minute, counterclockwise.
        pub spin: i16 = whole_or("spin", SPIN, 0),
    }

    /// Where an appearance departs from the effects file.
    #[derive(Clone, Copy, Debug)]
    pub struct AnimationOverrides {
        /// How much longer the body is at top speed, as a share of its length.
        stretch: Option<f32> = optional_number("stretch", STRETCH),
        /// How far firing throws the body back, in its radii.
        kick: Option<f32> = optional_number("kick", KICK),
        /// The length of the streak behind it at top speed.
        wake: Option<f32> = optional_number("wake", WAKE),
        /// The body's turns in a minute, counterclockwise.
        spin: Option<i16> = optional("spin", |value| value.whole(SPIN)),
        /// The seconds for which it blinks when it is hit.
        blink: Option<f32> = optional_number("blink", LASTS),
        /// The seconds that its recoil lasts.
        recoil: Option<f32> = optional_number("recoil", LASTS),
        /// The burst as it fires.
        fire: BurstOverrides = section("fire", BurstOverrides::read),
        /// The burst as it is hit.
        hit: BurstOverrides = section("hit", BurstOverrides::read),
        /// The burst as it dies.
        kill: BurstOverrides = section("kill", BurstOverrides::read),
        /// The burst as it appears.
        spawn: BurstOverrides = section("spawn", BurstOverrides::read),
    }
}

/// Every animation of one appearance.
#[derive(Clone, Copy, Debug)]
pub struct Animations {
    pub motion: OrbMotion,
    pub blink_seconds: f32,
    pub recoil_seconds: f32,
    pub fire: BurstEffect,
    pub hit: BurstEffect,
    /// Its own death.
    pub kill: BurstEffect,
    pub spawn: BurstEffect,
}

impl AnimationOverrides {
    pub(super) fn over(&self, usual: Animations) -> Animations {
        Animations {
            motion: OrbMotion {
                stretch: self.stretch.unwrap_or(usual.motion.stretch),
                kick: self.kick.unwrap_or(usual.motion.kick),
                wake: self.wake.unwrap_or(usual.motion.wake),
                spin: self.spin.unwrap_or(usual.motion.spin),
            },
            blink_seconds: self.blink.unwrap_or(usual.blink_seconds),
            recoil_seconds: self.recoil.unwrap_or(usual.recoil_seconds),
            fire: self.fire.over(usual.fire),
            hit: self.hit.over(usual.hit),
            kill: self.kill.over(usual.kill),
            spawn: self.spawn.over(usual.spawn),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Content, ContentKind, SourceFile, Sources};

    fn with_animations(table: &str) -> (Content, Vec<crate::Problem>) {
        let text = format!("body = 'circle'\npalette = 'aqua'\n[animations]\n{table}");
        let mut sources = Sources::shipped();
        sources.lay(SourceFile::new(ContentKind::Appearance, "own", &text)).unwrap();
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
