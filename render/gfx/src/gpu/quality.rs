//! The picture's quality setting.

use std::{fmt, str::FromStr};

/// How much work the picture gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    /// Straight to the window, with only the glow that each shape draws for itself.
    Low,
    /// High dynamic range, with bloom, tone mapping, a vignette and chromatic aberration.
    #[default]
    Medium,
    /// As medium, with finer and wider bloom.
    High,
}

impl Quality {
    pub const ALL: [Self; 3] = [Self::Low, Self::Medium, Self::High];

    pub fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        }
    }
}

impl fmt::Display for Quality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a quality; choose low, medium or high")]
pub struct UnknownQuality(String);

impl FromStr for Quality {
    type Err = UnknownQuality;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let known = Self::ALL.into_iter().find(|quality| quality.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| UnknownQuality(name.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_parse_back_and_a_wrong_one_lists_the_choices() {
        for quality in Quality::ALL {
            assert_eq!(quality.to_string().parse(), Ok(quality));
        }
        let error = "ultra".parse::<Quality>().unwrap_err();
        assert_eq!(error.to_string(), "`ultra` is not a quality; choose low, medium or high");
    }
}
