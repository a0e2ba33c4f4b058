//! The line over the arena while the player warms up.

use bankshot_client::View;
use bankshot_gfx::Rect;
use bankshot_rules::{Phase, RoomRequest};
use bankshot_ui::{Prompt, Ui, UiCommand, tr};
use glam::vec2;

pub(crate) fn is_warming_up(view: &View) -> bool {
    view.room.phase == Phase::Lobby
        && view.my_member().is_some_and(|me| me.is_seated && me.is_warming_up)
}

/// The menu's button leads back to the lobby.
pub(crate) fn warm_up(ui: &mut Ui<'_>, view: &View) -> Option<RoomRequest> {
    let (me, theme) = (view.my_member()?, ui.theme);
    let players = || view.room.present().filter(|person| person.is_seated);
    let ready = players().filter(|person| person.is_ready).count();
    let mut words =
        vec![(tr!("warm-up-ready", ready = ready, all = players().count()), theme.text)];
    let readiness = if me.is_ready { tr!("lobby-not-ready") } else { tr!("lobby-ready") };
    for (prompt, meaning) in [(Prompt::Ready, readiness), (Prompt::Pause, tr!("warm-up-back"))] {
        if let Some(key) = ui.prompt(prompt) {
            words.extend([
                ("·".to_owned(), theme.muted),
                (key, theme.accent),
                (meaning, theme.muted),
            ]);
        }
    }
    let size = vec2(ui.measure_phrases(&words, theme.body) + 2.0 * theme.padding, 32.0);
    let size = size.min(ui.page_area().size());
    let line = Rect::centered(ui.page_area().at(0.5, 1.0) - vec2(0.0, 96.0), size);
    ui.plate(line, theme.panel, if me.is_ready { theme.good } else { theme.outline }, 0.0);
    ui.phrases(&words, line, theme.body.centered());
    if ui.take_command(UiCommand::Ready) {
        return Some(RoomRequest::Ready(!me.is_ready));
    }
    (ui.take_back() || ui.take_command(UiCommand::Pause)).then_some(RoomRequest::WarmUp(false))
}
