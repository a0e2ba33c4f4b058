//! The menu that Esc opens in a room.

use bankshot_client::View;
use bankshot_render::ui::{Button, Ui};
use bankshot_rules::Phase;

use super::{Action, Menu, Role, dialog, legend, row};
use crate::window::{controls::MovementKeys, player::Player};

const ROW: f32 = 46.0;

pub(crate) enum PauseChoice {
    Resume,
    Open(Menu),
    EndMatch,
    Exit(Action),
}

pub(crate) fn pause(
    ui: &mut Ui<'_>,
    view: &View,
    role: Role,
    player: &mut Player,
    letters: MovementKeys,
) -> Option<PauseChoice> {
    ui.page("pause", |ui| {
        let (theme, gap) = (ui.theme, ui.theme.gap * 0.75);
        let is_playing = matches!(view.room.phase, Phase::Countdown | Phase::Play);
        let can_end = is_playing && view.is_leader();
        let mut buttons = vec![
            (role != Role::Alone, "People", PauseChoice::Open(Menu::People)),
            (role != Role::Alone, "Invite", PauseChoice::Open(Menu::Invite)),
            (can_end, "End match", PauseChoice::EndMatch),
            (true, "Leave", PauseChoice::Exit(Action::Leave)),
            (role == Role::Host, "Close room", PauseChoice::Exit(Action::CloseRoom)),
            (true, "Quit", PauseChoice::Exit(Action::Quit)),
        ];
        buttons.retain(|&(is_offered, ..)| is_offered);
        let rows = 2.0 + buttons.len() as f32;
        let mut area = dialog(ui, 600.0, 122.0 + rows * (ROW + gap));

        let (title, detail) = match (role, is_playing) {
            (Role::Alone, true) => ("Paused", "The match waits for you."),
            (Role::Alone, false) => ("Menu", "You are playing offline."),
            (_, true) => ("Menu", "The match goes on, and you can still be hit."),
            (Role::Host, false) => ("Menu", "If you leave, another player takes the room over."),
            (Role::Guest, false) => ("Menu", "The room stays open when you leave."),
        };
        ui.label(title, area.cut_top(32.0), theme.heading);
        ui.label(detail, row(&mut area, 26.0, 16.0), theme.body.color(theme.muted));
        legend(ui, area.cut_right(190.0), letters, role);
        area.cut_right(2.0 * theme.padding);

        let mut next_row = || row(&mut area, ROW, gap);
        let mut choice =
            ui.button(next_row(), Button::new("Resume")).then_some(PauseChoice::Resume);
        player.edit_quality(ui, next_row());
        for (_, text, meaning) in buttons {
            if ui.button(next_row(), Button::new(text)) {
                choice = Some(meaning);
            }
        }
        choice.or(ui.take_back().then_some(PauseChoice::Resume))
    })
}
