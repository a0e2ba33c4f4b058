//! The frames that pages stand in.

use bankshot_gfx::{Color, Rect};
use bankshot_ui::{Button, Ui, tr};
use glam::{Vec2, vec2};

use crate::layout::{CutWithGap, content_area, halves};

const TALLEST_SHEET: f32 = 640.0;
const BACK_WIDTH: f32 = 130.0;
const UPRIGHT_BACK_WIDTH: f32 = 96.0;
const QUESTION_WIDTH: f32 = 640.0;

/// Draws a panel in the middle of the page, no larger than fits, and returns the room inside it.
pub fn dialog(ui: &mut Ui<'_>, width: f32, height: f32) -> Rect {
    let size = vec2(width, height).min(content_area(ui).size());
    let inside = ui.panel(Rect::centered(ui.page_area().center(), size));
    let margin = if ui.is_compact() { 0.0 } else { ui.theme.padding };
    inside.inset(margin, margin)
}

/// A tall dialog with a title and a Back button. Returns the room below them, and whether the
/// player wants to go back.
pub fn sheet(ui: &mut Ui<'_>, title: &str, width: f32) -> (Rect, bool) {
    sheet_for(ui, title, vec2(width, content_area(ui).height()))
}

/// A [`sheet`] that is as tall as a body of this size needs, if the page has room.
pub fn sheet_for(ui: &mut Ui<'_>, title: &str, body: Vec2) -> (Rect, bool) {
    let theme = ui.theme;
    let frame = theme.padding * if ui.is_compact() { 2.0 } else { 4.0 };
    let tallest = if ui.is_upright() { f32::MAX } else { TALLEST_SHEET };
    let height = (body.y + theme.button + theme.gap + frame).min(tallest);
    let mut area = dialog(ui, body.x, height);
    let mut top = area.take_top(theme.button, theme.gap);
    let back = top.cut_right(if ui.is_upright() { UPRIGHT_BACK_WIDTH } else { BACK_WIDTH });
    ui.fitted(title, top, theme.heading);
    let is_pressed = ui.unpreferred(|ui| ui.button(back, Button::new(&tr!("back"))));
    (area, is_pressed || ui.take_back())
}

/// The place for one more button in the title row of the sheet that has this `body`.
pub fn beside_back(ui: &Ui<'_>, body: Rect, width: f32) -> Rect {
    let (gap, height) = (ui.theme.gap, ui.theme.button);
    Rect::new(body.max.x - BACK_WIDTH - gap - width, body.min.y - gap - height, width, height)
}

/// Asks whether to do `action`, with the focus on Cancel. Returns the answer, once there is one.
pub fn confirm(
    ui: &mut Ui<'_>,
    question: &[(String, Color)],
    consequence: &str,
    action: &str,
) -> Option<bool> {
    let theme = ui.theme;
    let frame = theme.padding * if ui.is_compact() { 2.0 } else { 4.0 };
    let style =
        theme.body.color(theme.muted).wrap(QUESTION_WIDTH.min(content_area(ui).width()) - frame);
    let text_height = ui.measure(consequence, style).y;
    let height = frame + 34.0 + text_height + theme.button + 3.0 * theme.gap;
    let mut area = dialog(ui, QUESTION_WIDTH, height);
    ui.phrases(question, area.take_top(34.0, theme.gap), theme.heading);
    ui.label(consequence, area.cut_top(text_height), style);
    let [yes, no] = halves(area.cut_bottom(theme.button), theme.gap);
    let is_cancelled = ui.button(no, Button::new(&tr!("cancel")).primary(true));
    let is_confirmed = ui.button(yes, Button::new(action));
    (is_confirmed || is_cancelled || ui.take_back()).then_some(is_confirmed)
}
