//! How much work the picture gets.

use std::{fmt, str::FromStr};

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
    const ALL: [Self; 3] = [Self::Low, Self::Medium, Self::High];

    fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        }
    }
}

/// What a player can choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum QualitySetting {
    /// The quality and the resolution follow the frame rate.
    #[default]
    Auto,
    Fixed(Quality),
}

impl QualitySetting {
    pub const ALL: [Self; 4] = [
        Self::Auto,
        Self::Fixed(Quality::Low),
        Self::Fixed(Quality::Medium),
        Self::Fixed(Quality::High),
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Fixed(quality) => quality.name(),
        }
    }
}

/// How the world is drawn. The interface always has every pixel of the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WorldDetail {
    pub quality: Quality,
    /// A window with more pixels on its shorter side gets a stretched picture.
    pub max_lines: Option<u32>,
}

impl WorldDetail {
    /// The world's pixels for each of the window's, along a side.
    pub fn scale(self, (width, height): (u32, u32)) -> f32 {
        self.max_lines.map_or(1.0, |lines| (lines as f32 / width.min(height) as f32).min(1.0))
    }
}

impl From<Quality> for WorldDetail {
    fn from(quality: Quality) -> Self {
        Self { quality, max_lines: None }
    }
}

impl fmt::Display for Quality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Display for QualitySetting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{typed}` is not a quality; choose {choices}")]
pub struct UnknownQuality {
    typed: String,
    choices: &'static str,
}

impl FromStr for Quality {
    type Err = UnknownQuality;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let known = Self::ALL.into_iter().find(|quality| quality.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| UnknownQuality { typed: name.into(), choices: "low, medium or high" })
    }
}

impl FromStr for QualitySetting {
    type Err = UnknownQuality;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let known = Self::ALL.into_iter().find(|setting| setting.name().eq_ignore_ascii_case(name));
        let choices = "auto, low, medium or high";
        known.ok_or_else(|| UnknownQuality { typed: name.into(), choices })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_parse_back_and_a_wrong_one_lists_the_choices() {
        for setting in QualitySetting::ALL {
            assert_eq!(setting.to_string().parse(), Ok(setting));
        }
        let error = "ultra".parse::<QualitySetting>().unwrap_err();
        assert_eq!(error.to_string(), "`ultra` is not a quality; choose auto, low, medium or high");
    }

    #[test]
    fn a_limit_on_lines_holds_for_the_shorter_side_and_never_enlarges() {
        let detail = WorldDetail { quality: Quality::Low, max_lines: Some(720) };
        let scales = [(2560, 1440), (1440, 2560), (800, 600)].map(|size| detail.scale(size));
        assert_eq!(scales, [0.5, 0.5, 1.0]);
    }
}
