use std::ops::RangeInclusive;

use crate::toml_tables;

pub(super) const LASTS: RangeInclusive<f32> = 0.01..=5.0;
const FLASH: RangeInclusive<f32> = 0.0..=2.0;
const RING: RangeInclusive<f32> = 0.0..=5.0;
const LIGHT: RangeInclusive<f32> = 0.0..=8.0;
pub(super) const RIPPLE: RangeInclusive<f32> = 0.0..=0.8;
const SPARKS: RangeInclusive<u8> = 0..=100;
const SHARDS: RangeInclusive<u8> = 0..=24;
const SPARK_REACH: RangeInclusive<f32> = 0.0..=10.0;

toml_tables! {
    /// A flash, a ring and a spray of sparks. Any of them may be left out.
    #[derive(Clone, Copy, Debug)]
    pub struct BurstEffect {
        /// The seconds that it lasts.
        pub seconds: f32 = number("lasts", LASTS),
        /// The radius of the flash.
        pub flash_radius: f32 = number_or("flash", FLASH, 0.0),
        /// The radius that the ring grows to.
        pub ring_radius: f32 = number_or("ring", RING, 0.0),
        /// How far its light spreads over the floor.
        pub light_radius: f32 = number_or("light", LIGHT, 0.0),
        /// How far the wave that runs out with the light pushes the grid.
        pub ripple: f32 = number_or("ripple", RIPPLE, 0.0),
        /// How many sparks fly.
        pub sparks: u8 = whole_or("sparks", SPARKS, 0),
        /// How many triangles tumble.
        pub shards: u8 = whole_or("shards", SHARDS, 0),
        /// How far the fastest spark flies.
        pub spark_reach: f32 = number_or("spark_reach", SPARK_REACH, 1.0),
        /// How far the screen shakes, in meters, for a player who is involved.
        pub shake: f32 = number_or("shake", 0.0..=0.5, 0.0),
        /// How far red and blue part at the window's sides, in meters.
        pub aberration: f32 = number_or("aberration", 0.0..=0.5, 0.0),
        /// The seconds for which an offline match halts.
        pub hit_stop: f32 = number_or("hit_stop", 0.0..=0.25, 0.0),
    }

    /// It has no shake, aberration or hit-stop, since a look must not disturb other people's screens.
    #[derive(Clone, Copy, Debug)]
    pub(super) struct BurstOverrides {
        /// The seconds that it lasts.
        lasts: Option<f32> = optional_number("lasts", LASTS),
        /// The radius of the flash.
        flash: Option<f32> = optional_number("flash", FLASH),
        /// The radius that the ring grows to.
        ring: Option<f32> = optional_number("ring", RING),
        /// How far its light spreads over the floor.
        light: Option<f32> = optional_number("light", LIGHT),
        /// How far the wave that runs out with the light pushes the grid.
        ripple: Option<f32> = optional_number("ripple", RIPPLE),
        /// How many sparks fly.
        sparks: Option<u8> = optional("sparks", |value| value.whole(SPARKS)),
        /// How many triangles tumble.
        shards: Option<u8> = optional("shards", |value| value.whole(SHARDS)),
        /// How far the fastest spark flies.
        spark_reach: Option<f32> = optional_number("spark_reach", SPARK_REACH),
    }
}

impl BurstOverrides {
    pub(super) fn over(self, usual: BurstEffect) -> BurstEffect {
        BurstEffect {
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
