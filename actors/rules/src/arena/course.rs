//! A straight stretch of a shot's flight, and what ends it.

use glam::Vec2;

use super::WallContact;
use crate::Tick;

#[derive(Clone, Copy, Debug)]
pub(crate) struct ShotCourse {
    pub(crate) from: Vec2,
    pub(crate) direction: Vec2,
    pub(crate) radius: f32,
    /// Nothing beyond this many meters matters.
    pub(crate) limit: f32,
    /// The tick of the launch, and the ticks since. With none, the walls stay as they are now.
    pub(crate) departure: Option<(Tick, f32)>,
    pub(crate) meters_per_tick: f32,
    /// The teleporter disc on whose rim it has just come out.
    pub(crate) inside_disc: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Obstacle {
    Wall(WallContact),
    /// The rim of a disc, which leads to the disc `exit`, `jump` away.
    Teleporter {
        distance: f32,
        jump: Vec2,
        exit: u8,
    },
}

impl Obstacle {
    /// As it is seen from this many meters farther back along the course.
    pub(super) fn farther_by(mut self, meters: f32) -> Self {
        let (Self::Wall(WallContact { distance, .. }) | Self::Teleporter { distance, .. }) =
            &mut self;
        *distance += meters;
        self
    }

    pub(crate) fn distance(&self) -> f32 {
        match *self {
            Self::Wall(WallContact { distance, .. }) | Self::Teleporter { distance, .. } => {
                distance
            }
        }
    }
}

/// The ticks of play at each point of a course.
#[derive(Clone, Copy, Debug)]
pub(super) struct CourseClock {
    pub(super) start: f64,
    pub(super) ticks_per_meter: f64,
}

impl CourseClock {
    pub(super) fn at(self, distance: f32) -> f64 {
        self.start + self.ticks_per_meter * f64::from(distance)
    }
}
