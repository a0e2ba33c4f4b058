//! The look of a room's members.

use bankshot_content::Content;
use bankshot_gfx::Color;
use bankshot_rules::{Member, Team};

use super::OrbLook;

impl OrbLook {
    pub fn of(member: &Member) -> Self {
        Self { appearance: member.appearance, palette: member.palette, team: member.team }
    }
}

/// The color of a member's orb, name and shots: their team's if they have one, else their palette's.
pub fn member_color(content: &Content, member: &Member) -> Color {
    OrbLook::of(member).color(content)
}

pub fn team_color(content: &Content, team: Team) -> Color {
    content.tuning.teams[team.index()].color.into()
}
