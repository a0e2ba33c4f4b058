//! What a node's arguments may be. fundsp trusts them: out of range they panic or give NaN.

use crate::limits::MAX_CHANNELS;
use crate::{Result, Span};

const MAX_HZ: f32 = 20_000.0;

pub(crate) const HZ: Parameter = range("hz", 0.0, MAX_HZ);
pub(crate) const CUTOFF: Parameter = range("hz", 1.0, MAX_HZ);
pub(crate) const FROM_HZ: Parameter = range("from", 0.001, MAX_HZ);
pub(crate) const TO_HZ: Parameter = range("to", 0.001, MAX_HZ);
pub(crate) const Q: Parameter = range("q", 0.01, 100.0);
pub(crate) const RESONANCE: Parameter = share("resonance");
pub(crate) const GAIN: Parameter = range("gain", 0.001, 100.0);
pub(crate) const LEVEL: Parameter = level("level");
pub(crate) const ATTACK: Parameter = time("attack");
pub(crate) const DECAY: Parameter = time("decay");
pub(crate) const RELEASE: Parameter = time("release");
pub(crate) const SECONDS: Parameter = time("seconds");
pub(crate) const CHANNELS: Parameter = range("channels", 1.0, MAX_CHANNELS as f32);
pub(crate) const DAMPING: Parameter = share("damping");
pub(crate) const METERS: Parameter = range("meters", 1.0, 30.0);
pub(crate) const REVERB_SECONDS: Parameter = range("seconds", 0.05, 30.0);
pub(crate) const SHORTEST: Parameter = time("shortest");
pub(crate) const LONGEST: Parameter = time("longest").at_least_the_previous();

#[derive(Clone, Copy)]
pub(crate) struct Parameter {
    pub name: &'static str,
    min: f32,
    max: f32,
    is_at_least_the_previous: bool,
}

pub(crate) const fn range(name: &'static str, min: f32, max: f32) -> Parameter {
    Parameter { name, min, max, is_at_least_the_previous: false }
}

pub(crate) const fn time(name: &'static str) -> Parameter {
    range(name, 0.0, 30.0)
}

pub(crate) const fn level(name: &'static str) -> Parameter {
    range(name, -1e6, 1e6)
}

pub(crate) const fn share(name: &'static str) -> Parameter {
    range(name, 0.0, 1.0)
}

impl Parameter {
    /// Makes it the upper end of a range that the argument before it begins.
    pub(crate) const fn at_least_the_previous(self) -> Self {
        Self { is_at_least_the_previous: true, ..self }
    }

    pub(crate) fn check(self, number: f64, previous: Option<f32>, span: Span) -> Result<f32> {
        let Self { name, mut min, max, .. } = self;
        if self.is_at_least_the_previous {
            min = previous.unwrap_or(min);
        }
        let number = number as f32;
        if (min..=max).contains(&number) {
            return Ok(number);
        }
        let message = format!("`{name}` is out of range: {number}");
        span.fail(message, format!("keep it from {min} to {max}"))
    }
}
