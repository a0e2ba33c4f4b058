//! How sticks, thumbs and rumble feel. Each player's own content decides it, never a host's.

use crate::fields::TableReader;

#[derive(Clone, Copy, Debug)]
pub struct InputTuning {
    pub assist: AimAssistTuning,
    pub touch: TouchSticks,
    pub rumbles: EventRumbles,
}

#[derive(Clone, Copy, Debug)]
pub struct AimAssistTuning {
    /// How far off a target an aim can be, and still be bent.
    pub cone_degrees: f32,
    /// The share of a small error that is taken away.
    pub pull: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct TouchSticks {
    /// In logical pixels. The other two are in radii.
    pub radius: f32,
    pub dead_zone: f32,
    /// A thumb that is lifted farther out than this does not fire.
    pub abort: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct EventRumbles {
    pub fire: Rumble,
    pub hurt: Rumble,
    pub kill: Rumble,
    pub death: Rumble,
}

/// The strength of each of a pad's motors, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rumble {
    pub low: f32,
    pub high: f32,
    pub seconds: f32,
}

impl InputTuning {
    /// Every key is optional, so that a tuning file need not know of them.
    pub(super) fn read(fields: &mut TableReader<'_>) -> Self {
        Self {
            assist: fields.section("aim_assist", |assist| AimAssistTuning {
                cone_degrees: assist.number_or("cone", 1.0..=45.0, 12.0),
                pull: assist.number_or("pull", 0.0..=0.9, 0.5),
            }),
            touch: fields.section("touch", |touch| TouchSticks {
                radius: touch.number_or("radius", 30.0..=200.0, 72.0),
                dead_zone: touch.number_or("dead_zone", 0.0..=0.9, 0.15),
                abort: touch.number_or("abort", 1.2..=10.0, 2.4),
            }),
            rumbles: fields.section("rumble", |rumbles| {
                let mut read = |key| rumbles.section(key, Rumble::read);
                EventRumbles {
                    fire: read("fire"),
                    hurt: read("hurt"),
                    kill: read("kill"),
                    death: read("death"),
                }
            }),
        }
    }
}

impl Rumble {
    fn read(fields: &mut TableReader<'_>) -> Self {
        Self {
            low: fields.number_or("low", 0.0..=1.0, 0.0),
            high: fields.number_or("high", 0.0..=1.0, 0.0),
            seconds: fields.number_or("lasts", 0.05..=2.0, 0.1),
        }
    }
}
