//! How sticks, thumbs and rumble feel. Each player's own content decides it, never a host's.

use crate::toml_tables;

toml_tables! {
    /// Every key is optional, so that a tuning file need not know of them.
    #[derive(Clone, Copy, Debug)]
    pub struct InputTuning {
        /// How a stick's aim is drawn toward an enemy in plain sight.
        pub assist: AimAssistTuning = section("aim_assist", AimAssistTuning::read),
        /// The sticks of a touch screen.
        pub touch: TouchSticks = section("touch", TouchSticks::read),
        /// How a pad rumbles.
        pub rumbles: EventRumbles = section("rumble", EventRumbles::read),
    }

    #[derive(Clone, Copy, Debug)]
    pub struct AimAssistTuning {
        /// How many degrees off a target an aim can be, and still be bent.
        pub cone_degrees: f32 = number_or("cone", 1.0..=45.0, 12.0),
        /// The share of a small error that is taken away.
        pub pull: f32 = number_or("pull", 0.0..=0.9, 0.5),
    }

    #[derive(Clone, Copy, Debug)]
    pub struct TouchSticks {
        /// In logical pixels.
        pub radius: f32 = number_or("radius", 30.0..=200.0, 72.0),
        /// The share of its radius that counts as rest.
        pub dead_zone: f32 = number_or("dead_zone", 0.0..=0.9, 0.15),
        /// A thumb that is lifted more than this many radii out does not fire.
        pub abort: f32 = number_or("abort", 1.2..=10.0, 2.4),
    }

    #[derive(Clone, Copy, Debug)]
    pub struct EventRumbles {
        /// As you fire.
        pub fire: Rumble = section("fire", Rumble::read),
        /// As you are hit.
        pub hurt: Rumble = section("hurt", Rumble::read),
        /// As you kill.
        pub kill: Rumble = section("kill", Rumble::read),
        /// As you die.
        pub death: Rumble = section("death", Rumble::read),
    }

    /// The strength of each of a pad's motors, from 0 to 1.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Rumble {
        /// The strength of the heavy motor.
        pub low: f32 = number_or("low", 0.0..=1.0, 0.0),
        /// The strength of the light motor.
        pub high: f32 = number_or("high", 0.0..=1.0, 0.0),
        /// The seconds that it lasts.
        pub seconds: f32 = number_or("lasts", 0.05..=2.0, 0.1),
    }
}
