//! Waiting for a connection, with a way out.

use bankshot_gfx::Rect;
use bankshot_ui::{Button, Ui, tr};
use bankshot_widgets::{CutWithGap, dialog};
use glam::Vec2;

use super::RoomRole;
use crate::Transition;

/// Someone who is still firing as the connection drops must not leave by accident.
const LEAVE_AFTER_SECONDS: f32 = 1.0;

pub(crate) fn searching(ui: &mut Ui<'_>) -> Option<Transition> {
    cancellable(ui, &tr!("wait-search"), &tr!("wait-search-detail"))
}

pub(crate) fn entering(ui: &mut Ui<'_>, role: RoomRole) -> Option<Transition> {
    match role {
        // Practice begins within a frame or two, so a dialog would only flicker.
        RoomRole::Alone => None,
        RoomRole::Host => cancellable(ui, &tr!("wait-open"), &tr!("wait-open-detail")),
        RoomRole::Guest | RoomRole::StandIn => {
            cancellable(ui, &tr!("wait-join"), &tr!("wait-join-detail"))
        }
    }
}

pub(crate) fn reconnecting(ui: &mut Ui<'_>) -> Option<Transition> {
    ui.page("reconnecting", |ui| {
        let buttons = wait(ui, &tr!("wait-reconnect"), &tr!("wait-reconnect-detail"));
        leave_button(ui, buttons)
    })
}

pub(crate) fn migrating(ui: &mut Ui<'_>) -> Option<Transition> {
    ui.page("migrating", |ui| {
        let buttons = wait(ui, &tr!("wait-migrate"), &tr!("wait-migrate-detail"));
        leave_button(ui, buttons)
    })
}

fn cancellable(ui: &mut Ui<'_>, title: &str, detail: &str) -> Option<Transition> {
    ui.page(title, |ui| {
        let button = wait(ui, title, detail).inset(110.0, 0.0);
        (ui.button(button, Button::new(&tr!("cancel"))) || ui.take_back())
            .then_some(Transition::Leave)
    })
}

/// Draws the dialog, and returns the room for its buttons.
fn wait(ui: &mut Ui<'_>, title: &str, detail: &str) -> Rect {
    ui.dim_world();
    let mut area = dialog(ui, 460.0, 244.0 + ui.line_height(26.0));
    ui.spinner(area.take_top(60.0, ui.theme.gap).center(), 22.0);
    ui.label(title, area.cut_top(34.0), ui.theme.heading.centered());
    ui.fitted(
        detail,
        area.cut_top(ui.line_height(26.0)),
        ui.theme.body.centered().color(ui.theme.muted),
    );
    area.cut_bottom(ui.theme.button)
}

fn leave_button(ui: &mut Ui<'_>, area: Rect) -> Option<Transition> {
    // The focus rests beside the button, where a space or an Enter that was meant for chat does nothing.
    ui.interact("waiting", area.translated(Vec2::Y * -area.height()).inset(110.0, 0.0));
    let is_meant = ui.page_seconds() > LEAVE_AFTER_SECONDS;
    (ui.button(area.inset(110.0, 0.0), Button::new(&tr!("leave")).enabled(is_meant))
        || ui.take_back())
    .then_some(Transition::Leave)
}
