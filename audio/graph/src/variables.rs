//! What differs between two plays of one graph: the event's values, and chance.

use std::str::FromStr;

use fundsp::shared::Shared;

macro_rules! variables {
    ($($(#[$about:meta])* $variable:ident: $name:literal, $max:literal, $step:literal;)*) => {
        /// A value of the event, the match or the note that a graph can name.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Variable { $($(#[$about])* $variable),* }

        impl Variable {
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$variable),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variable => $name),* }
            }

            /// Values are held between 0 and this, so a graph can be checked at both ends
            /// beforehand.
            pub fn max(self) -> f32 {
                match self { $(Self::$variable => $max),* }
            }

            /// The smallest change that is worth hearing.
            pub fn step(self) -> f32 {
                match self { $(Self::$variable => $step),* }
            }
        }
    };
}

variables! {
    /// How often the shot has bounced.
    Bounces: "bounces", 10.0, 1.0;
    /// How full the magazine is.
    Fill: "fill", 1.0, 0.05;
    /// Whole seconds left on the clock.
    Seconds: "seconds", 10.0, 1.0;
    /// 1 when the event is about you, your shot or your side.
    Own: "own", 1.0, 1.0;
    /// 1 when it is about a teammate, or their shot.
    Ally: "ally", 1.0, 1.0;
    /// How many kills of the same shot came before this one.
    Combo: "combo", 15.0, 1.0;
    /// Which of a blade's swings: 0 is the slash, 1 the lunge and 2 the sweep.
    Swing: "swing", 2.0, 1.0;
    /// Your shade: 0 is black, 1 white and 2 red.
    Shade: "shade", 2.0, 1.0;
    /// How much has lately happened around you.
    Action: "action", 1.0, 0.1;
    /// The share of the match that has gone by.
    Clock: "clock", 1.0, 0.1;
    /// How near the mode is to its crisis.
    Tension: "tension", 1.0, 0.1;
    /// How fast you move, as a share of your top speed.
    Speed: "speed", 1.0, 0.1;
    /// How far a bow is drawn.
    Charge: "charge", 1.0, 0.1;
    /// The share of your health that is left.
    Health: "health", 1.0, 0.1;
    /// How near the most pressing ricochet is to hitting you.
    Danger: "danger", 1.0, 0.1;
    /// 1 while you are dead.
    Dead: "dead", 1.0, 1.0;
    /// 1 while one more point or round would end the match.
    MatchPoint: "match_point", 1.0, 1.0;
    /// 1 while the final shot is shown.
    FinalShot: "final_shot", 1.0, 1.0;
    /// 1 until a loop's release begins, or a note's written length ends.
    Held: "held", 1.0, 1.0;
    /// The bar of the piece, counted from 0.
    Bar: "bar", 255.0, 1.0;
    /// The note's pitch, as a MIDI number.
    Note: "note", 127.0, 1.0;
    /// The note's written length in seconds.
    Gate: "gate", 26.0, 0.05;
    /// The length of a beat in seconds.
    Beat: "beat", 1.5, 0.05;
}

impl Variable {
    /// Those about the listener, which every sound gets.
    pub const OF_THE_LISTENER: [Self; 7] = [
        Self::Speed,
        Self::Charge,
        Self::Health,
        Self::Danger,
        Self::Dead,
        Self::MatchPoint,
        Self::FinalShot,
    ];

    /// Whether the game changes it from frame to frame, so that `var` has something to follow.
    pub fn is_live(self) -> bool {
        let of_the_match = [Self::Action, Self::Clock, Self::Tension, Self::Seconds, Self::Shade];
        Self::OF_THE_LISTENER.contains(&self) || of_the_match.contains(&self)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the variables are {}", Variable::ALL.map(Variable::name).join(", "))]
pub struct UnknownVariable;

impl FromStr for Variable {
    type Err = UnknownVariable;

    fn from_str(name: &str) -> Result<Self, UnknownVariable> {
        Self::ALL.into_iter().find(|variable| variable.name() == name).ok_or(UnknownVariable)
    }
}

/// What a graph's sound depends on, besides its text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct GraphInputs {
    pub(super) variables: [bool; Variable::ALL.len()],
    pub chance: bool,
    /// With an `if`, a mistake may show only for some values of the variables.
    pub has_branches: bool,
}

impl GraphInputs {
    pub fn variables(self) -> impl Iterator<Item = Variable> {
        Variable::ALL.into_iter().filter(move |&variable| self.variables[variable as usize])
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

    /// As [`with`](Self::with), to the variable's nearest step.
    #[must_use]
    pub fn with_rounded(self, variable: Variable, value: f32) -> Self {
        self.with(variable, (value / variable.step()).round() * variable.step())
    }

    /// With each at its nearest step, so that few different sounds follow from them.
    #[must_use]
    pub fn rounded(self) -> Self {
        Variable::ALL.into_iter().fold(self, |all, it| all.with_rounded(it, self.get(it)))
    }

    /// With the values that `other` has for `variables`.
    #[must_use]
    pub fn with_those_of(self, other: Self, variables: &[Variable]) -> Self {
        variables.iter().fold(self, |all, &variable| all.with(variable, other.get(variable)))
    }

    pub fn get(self, variable: Variable) -> f32 {
        self.0[variable as usize]
    }
}

/// The variables that a built graph goes on reading while it plays, through `var` or `.value()`.
/// Clones share them, and setting one neither locks nor allocates.
#[derive(Clone, Default)]
pub struct LiveVariables(Vec<(Variable, Shared)>);

impl LiveVariables {
    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        self.0.iter().map(|&(variable, _)| variable)
    }

    /// Does nothing if the graph does not follow `variable`.
    pub fn set(&self, variable: Variable, value: f32) {
        if let Some(shared) = self.find(variable) {
            shared.set_value(Variables::default().with(variable, value).get(variable));
        }
    }

    /// Takes from `variables` those that the game keeps changing.
    pub fn follow_game(&self, variables: Variables) {
        for (variable, shared) in self.0.iter().filter(|(variable, _)| variable.is_live()) {
            shared.set_value(variables.get(*variable));
        }
    }

    pub(super) fn open(&mut self, variable: Variable, value: f32) -> Shared {
        if let Some(shared) = self.find(variable) {
            return shared.clone();
        }
        let shared = Shared::new(value);
        self.0.push((variable, shared.clone()));
        shared
    }

    fn find(&self, variable: Variable) -> Option<&Shared> {
        self.0.iter().find(|(known, _)| *known == variable).map(|(_, shared)| shared)
    }
}

/// The source of a graph's random numbers. The fixed kinds let a check try the extremes.
#[derive(Debug, Clone)]
pub enum Randomness {
    Random(fastrand::Rng),
    Lowest,
    Highest,
}

impl Randomness {
    pub fn seeded(seed: u64) -> Self {
        Self::Random(fastrand::Rng::with_seed(seed))
    }

    /// A number from 0 to 1.
    pub(super) fn random(&mut self) -> f64 {
        match self {
            Self::Random(rng) => rng.f64(),
            Self::Lowest => 0.0,
            Self::Highest => 1.0,
        }
    }
}
