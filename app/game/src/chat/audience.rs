//! Whom the line being typed is for, and the switch that chooses.

use bankshot_client::View;
use bankshot_gfx::{Color, Rect};
use bankshot_rules::Team;
use bankshot_scene::team_color;
use bankshot_ui::{Interaction, Prompt, Ui, UiCommand, tr};

const SWITCH_WIDTH: f32 = 104.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    Everyone,
    Team,
}

impl Audience {
    /// The one whose control has just been pressed.
    pub(crate) fn asked_for(ui: &mut Ui<'_>) -> Option<Self> {
        if ui.take_command(UiCommand::Chat) {
            return Some(Self::Everyone);
        }
        ui.take_command(UiCommand::TeamChat).then_some(Self::Team)
    }

    pub(super) fn other(self) -> Self {
        if self == Self::Team { Self::Everyone } else { Self::Team }
    }
}

/// How a team's own chat is marked. Watchers are a team.
pub(super) struct TeamChannel {
    pub(super) name: String,
    pub(super) color: Color,
}

impl TeamChannel {
    pub(super) fn of(ui: &Ui<'_>, view: &View, team: Option<Team>) -> Self {
        match team {
            Some(team) => {
                Self { name: tr!("lobby-team"), color: team_color(view.content(), team).pale(0.2) }
            }
            None => Self { name: tr!("chat-watchers"), color: ui.theme.muted },
        }
    }

    /// Draws the switch in room that it cuts from the left of `line`.
    pub(super) fn switch(
        &self,
        ui: &mut Ui<'_>,
        line: &mut Rect,
        audience: Audience,
        shows_key: bool,
    ) -> Interaction {
        let theme = ui.theme;
        let key = if shows_key { ui.prompt(Prompt::SwitchAudience) } else { None };
        let key_width = key.as_ref().map_or(0.0, |key| ui.keycap_width(key) + 2.0);
        let area = line.cut_left(SWITCH_WIDTH + key_width);
        line.cut_left(4.0);
        let response = ui.unpreferred(|ui| ui.interact("chat audience", area));
        let (name, ink) = match audience {
            Audience::Everyone => {
                ui.widget_plate(area, response);
                (tr!("chat-everyone"), theme.text)
            }
            Audience::Team => {
                let edge = self.color.pale(response.highlight);
                ui.plate(area, self.color, edge, 0.6 * response.highlight);
                (self.name.clone(), theme.on_accent)
            }
        };
        let mut inside = area.inset(6.0, 0.0);
        if let Some(key) = key {
            ui.keycap(&key, &mut inside.cut_right(key_width), ink);
        }
        ui.fitted(&name, inside, theme.strong.centered().color(ink));
        response
    }
}
