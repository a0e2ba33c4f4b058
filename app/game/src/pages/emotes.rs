//! The emotes as buttons, for those with no key for them.

use bankshot_rules::{Emote, RoomRequest};
use bankshot_scene::emote_text;
use bankshot_ui::{Button, Ui, tr};
use bankshot_widgets::{grid, sheet_for};
use glam::vec2;

use super::MenuChoice;

pub(crate) fn emotes(ui: &mut Ui<'_>) -> Option<MenuChoice> {
    ui.page("emotes", |ui| {
        let (area, is_done) = sheet_for(ui, &tr!("pause-emote"), vec2(700.0, ui.line_height(80.0)));
        let mut choice = is_done.then_some(MenuChoice::Back);
        let across = Emote::ALL.len().div_ceil(if ui.is_upright() { 2 } else { 1 });
        for (emote, place) in
            Emote::ALL.into_iter().zip(grid(area, Emote::ALL.len(), across, ui.theme.gap))
        {
            if ui.button(place, Button::new(&emote_text(emote))) {
                choice = Some(MenuChoice::RequestAndResume(RoomRequest::Emote(emote)));
            }
        }
        choice
    })
}
