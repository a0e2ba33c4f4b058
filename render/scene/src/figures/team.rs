//! How a team is shown.

use bankshot_content::{Content, ContentKind};
use bankshot_gfx::Color;
use bankshot_rules::Team;
use bankshot_ui::content_text;

pub fn team_color(content: &Content, team: Team) -> Color {
    content.tuning.teams[team.index()].color.into()
}

/// In the player's language.
pub fn team_name(content: &Content, team: Team) -> String {
    let field = ["first-team", "second-team"][team.index()];
    content_text(
        ContentKind::Tuning,
        content.tuning.id(),
        field,
        &content.tuning.teams[team.index()].name,
    )
}
