//! Waiting for a connection, with a way out.

use bankshot_gfx::Rect;
use bankshot_session::SessionPlan;
use bankshot_ui::{Button, Ui, tr};
use bankshot_widgets::{CutWithGap, dialog, sentence};

use super::RoomRole;
use crate::{RoomKind, Transition};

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
        RoomRole::Guest => cancellable(ui, &tr!("wait-join"), &tr!("wait-join-detail")),
    }
}

/// `rest` is the rest of the match, if it can be played offline.
pub(crate) fn reconnecting(
    ui: &mut Ui<'_>,
    attempt: usize,
    of: usize,
    rest: Option<SessionPlan>,
) -> Option<Transition> {
    ui.page("reconnecting", |ui| {
        let detail = tr!("wait-reconnect-detail", attempt = attempt, of = of);
        let buttons = wait(ui, &tr!("wait-reconnect"), &detail);
        ways_out(ui, buttons, rest)
    })
}

pub(crate) fn migrating(ui: &mut Ui<'_>) -> Option<Transition> {
    ui.page("migrating", |ui| {
        let buttons = wait(ui, &tr!("wait-migrate"), &tr!("wait-migrate-detail"));
        ways_out(ui, buttons, None)
    })
}

/// The host is gone for good, and the `rest` of the match can be played offline.
pub(crate) fn stranded(ui: &mut Ui<'_>, why: &str, rest: SessionPlan) -> Option<Transition> {
    ui.page("stranded", |ui| {
        let mut area = dialog(ui, 460.0, 270.0);
        let buttons = area.cut_bottom(ui.theme.button);
        let style = ui.theme.body.centered().wrap(area.width());
        let heading = ui.theme.heading.centered().color(ui.theme.danger);
        ui.label(&tr!("disconnected"), area.cut_top(40.0), heading);
        ui.label(&tr!("wait-stranded"), area.cut_bottom(52.0), style);
        ui.label(&sentence(why), area, ui.theme.small.centered().wrap(area.width()));
        ways_out(ui, buttons, Some(rest))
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
    let mut area = dialog(ui, 460.0, 270.0);
    ui.spinner(area.take_top(60.0, ui.theme.gap).center(), 22.0);
    ui.label(title, area.cut_top(34.0), ui.theme.heading.centered());
    ui.fitted(detail, area.cut_top(26.0), ui.theme.body.centered().color(ui.theme.muted));
    area.cut_bottom(ui.theme.button)
}

fn ways_out(ui: &mut Ui<'_>, mut area: Rect, rest: Option<SessionPlan>) -> Option<Transition> {
    let is_meant = ui.page_seconds() > LEAVE_AFTER_SECONDS;
    let leave = if rest.is_some() { area.cut_left(160.0) } else { area.inset(110.0, 0.0) };
    let text = tr!("wait-play-on");
    let play_on = Button::new(&text).primary(true).enabled(is_meant);
    if let Some(rest) = rest
        && ui.button(area.cut_right(232.0), play_on)
    {
        return Some(Transition::Enter(Box::new(rest), RoomKind::Match));
    }
    (ui.button(leave, Button::new(&tr!("leave")).enabled(is_meant)) || ui.take_back())
        .then_some(Transition::Leave)
}
