//! What differs between two plays of one graph: the event's values, and chance.

/// A value of the event that a graph can name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Variable {
    /// How often the shot has bounced.
    Bounces,
    /// How full the magazine is, from 0 to 1.
    Fill,
    /// Whole seconds left on the clock.
    Seconds,
    /// 1 when the event is about you, your shot or your side, otherwise 0.
    Own,
}

impl Variable {
    pub const ALL: [Self; 4] = [Self::Bounces, Self::Fill, Self::Seconds, Self::Own];

    pub fn name(self) -> &'static str {
        match self {
            Self::Bounces => "bounces",
            Self::Fill => "fill",
            Self::Seconds => "seconds",
            Self::Own => "own",
        }
    }

    /// Values are held between 0 and this, so a graph can be checked at both ends beforehand.
    pub fn max(self) -> f32 {
        match self {
            Self::Bounces | Self::Seconds => 10.0,
            Self::Fill | Self::Own => 1.0,
        }
    }
}

/// A value for every [`Variable`]. Those that an event does not set are 0.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Variables([f32; Variable::ALL.len()]);

impl Variables {
    pub fn highest() -> Self {
        Self(Variable::ALL.map(Variable::max))
    }

    #[must_use]
    pub fn with(mut self, variable: Variable, value: f32) -> Self {
        let value = if value.is_nan() { 0.0 } else { value };
        self.0[variable as usize] = value.clamp(0.0, variable.max());
        self
    }

    pub fn get(self, variable: Variable) -> f32 {
        self.0[variable as usize]
    }
}

/// The source of a graph's random numbers. The loaded kinds let a check try the extremes.
#[derive(Debug, Clone)]
pub enum Dice {
    Fair(fastrand::Rng),
    Lowest,
    Highest,
}

impl Dice {
    pub fn seeded(seed: u64) -> Self {
        Self::Fair(fastrand::Rng::with_seed(seed))
    }

    /// A number from 0 to 1.
    pub(super) fn roll(&mut self) -> f64 {
        match self {
            Self::Fair(rng) => rng.f64(),
            Self::Lowest => 0.0,
            Self::Highest => 1.0,
        }
    }
}
