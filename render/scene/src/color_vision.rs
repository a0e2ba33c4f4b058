//! Palettes for the color-blind.

use std::{fmt, str::FromStr, sync::Arc};

use bankshot_client::View;
use bankshot_content::{ColorBlindness, Content, Id, Palette};

/// Which colors the player has trouble telling apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColorVision {
    #[default]
    Typical,
    RedGreen,
    BlueYellow,
}

impl ColorVision {
    pub const ALL: [Self; 3] = [Self::Typical, Self::RedGreen, Self::BlueYellow];

    pub fn name(self) -> &'static str {
        match self {
            Self::Typical => "typical",
            Self::RedGreen => "red-green",
            Self::BlueYellow => "blue-yellow",
        }
    }

    /// The palettes that are made for this kind of color vision.
    fn safe_palettes(self, content: &Content) -> Vec<Id<Palette>> {
        let blindness = match self {
            Self::Typical => return Vec::new(),
            Self::RedGreen => ColorBlindness::RedGreen,
            Self::BlueYellow => ColorBlindness::BlueYellow,
        };
        let palettes = &content.palettes;
        palettes.ids().filter(|&id| palettes[id].safe_for.contains(&blindness)).collect()
    }

    /// Deals out the safe palettes, on this screen only. They are few, so in a full room the
    /// others share them, but nobody shares yours.
    pub fn recolor(self, mut view: View) -> View {
        let mut others = self.safe_palettes(view.content());
        if others.len() < 2 {
            return view;
        }
        let mut ours = Vec::new();
        for (_, &player) in view.couch().filled().take(others.len() - 1) {
            let wish = view.room.member(player).map(|member| member.palette);
            let own = others.iter().position(|&id| Some(id) == wish).unwrap_or(0);
            ours.push((player, others.remove(own)));
        }
        for member in &mut Arc::make_mut(&mut view.room).members {
            let dealt = others[member.id.0 as usize % others.len()];
            member.palette = ours.iter().find(|own| own.0 == member.id).map_or(dealt, |own| own.1);
        }
        view
    }
}

impl fmt::Display for ColorVision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a kind of color vision; choose typical, red-green or blue-yellow")]
pub struct UnknownColorVision(String);

impl FromStr for ColorVision {
    type Err = UnknownColorVision;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let known = Self::ALL.into_iter().find(|vision| vision.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| UnknownColorVision(name.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use glam::{Mat3, Vec3};

    use super::*;

    // Machado, Oliveira and Fernandes (2009), at full severity, by rows.
    const PROTANOPIA: [f32; 9] = [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052];
    const DEUTERANOPIA: [f32; 9] = [0.367, 0.861, -0.228, 0.28, 0.673, 0.047, -0.012, 0.043, 0.969];
    const TRITANOPIA: [f32; 9] = [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304];
    /// As a distance between colors whose channels run to 255.
    const PLAINLY_DIFFERENT: f32 = 80.0;

    fn seen(color: bankshot_content::Color, eye: [f32; 9]) -> Vec3 {
        let linear = (Vec3::from(color.0.map(f32::from)) / 255.0).powf(2.2);
        let seen = Mat3::from_cols_array(&eye).transpose() * linear;
        255.0 * seen.clamp(Vec3::ZERO, Vec3::ONE).powf(2.2f32.recip())
    }

    #[test]
    fn the_safe_palettes_and_the_teams_look_different_to_those_they_are_for() {
        let content = Content::shipped();
        for (vision, eye) in [
            (ColorVision::RedGreen, PROTANOPIA),
            (ColorVision::RedGreen, DEUTERANOPIA),
            (ColorVision::BlueYellow, TRITANOPIA),
        ] {
            let safe = vision.safe_palettes(&content);
            let safe: Vec<_> = safe.into_iter().map(|id| content.palettes[id].color).collect();
            assert!(safe.len() >= 6);
            for set in [safe, content.tuning.teams.iter().map(|team| team.color).collect()] {
                for (index, &one) in set.iter().enumerate() {
                    for &other in &set[..index] {
                        let distance = seen(one, eye).distance(seen(other, eye));
                        assert!(distance > PLAINLY_DIFFERENT, "{vision}: {one:?} {other:?}");
                    }
                }
            }
        }
    }
}
