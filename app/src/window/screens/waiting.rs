//! Waiting for a connection, with a way out.

use bankshot_render::ui::{Button, Ui};

use super::{Action, Role, dialog, row};

/// Someone who is still firing as the connection drops must not leave by accident.
const LEAVE_AFTER_SECONDS: f32 = 1.0;

pub(crate) fn entering(ui: &mut Ui<'_>, role: Role) -> Option<Action> {
    match role {
        // Practice begins within a frame or two, so a dialog would only flicker.
        Role::Alone => None,
        Role::Host => {
            wait(ui, "Opening your room…", "Finding the ways for friends to reach you", "Cancel")
        }
        Role::Guest => wait(ui, "Joining…", "Looking for the host", "Cancel"),
    }
}

pub(crate) fn reconnecting(ui: &mut Ui<'_>, attempt: usize, of: usize) -> Option<Action> {
    wait(
        ui,
        "Reconnecting…",
        &format!("Attempt {attempt} of {of}. Your seat is being held."),
        "Leave",
    )
}

fn wait(ui: &mut Ui<'_>, title: &str, detail: &str, way_out: &str) -> Option<Action> {
    ui.page(title, |ui| {
        let theme = ui.theme;
        ui.canvas().set_world_brightness(theme.backdrop_brightness);
        let mut area = dialog(ui, 460.0, 270.0);
        ui.spinner(row(&mut area, 60.0, theme.gap).center(), 22.0);
        ui.label(title, area.cut_top(34.0), theme.heading.centered());
        ui.label(detail, area.cut_top(26.0), theme.body.centered().color(theme.muted));
        let button = area.cut_bottom(48.0).inset(110.0, 0.0);
        let way_out = Button::new(way_out).enabled(ui.page_seconds() > LEAVE_AFTER_SECONDS);
        (ui.button(button, way_out) || ui.take_back()).then_some(Action::Leave)
    })
}
