//! The stepper: the one function that sweeps a shot through the arena.
//!
//! A [`Flight`] is a chain of straight stretches. Each is worked out from its own start, and a flight
//! is asked for ages counted from its launch. So it takes exactly the same path whether it is swept a
//! tick at a time (host, prediction) or all at once (aim preview, bots, `trace`).

mod behaviors;
mod flight;
mod leg;
mod path;

pub use self::{
    behaviors::{STEERING_TICKS, Steering, hit_radius},
    flight::Flight,
    leg::{FlightEnd, FlightLeg, LegEnd},
    path::{MAX_PATH_POINTS, ShotPath},
};
