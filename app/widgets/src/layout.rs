//! The frames that pages stand in, and ways to share out the room inside them.

use bankshot_gfx::Rect;
use bankshot_rules::clean_text;
use bankshot_ui::{Button, Ui, tr};
use glam::{Vec2, vec2};

use crate::message::MAX_MESSAGE_CHARS;

const TALLEST_SHEET: f32 = 640.0;
const BACK_WIDTH: f32 = 130.0;

/// The stage, less its margins.
pub fn page_area(ui: &Ui<'_>) -> Rect {
    if ui.is_compact() { ui.stage().inset(12.0, 8.0) } else { ui.stage().inset(24.0, 20.0) }
}

/// Cuts a row from the top of `area`, and the gap that follows it.
pub fn row(area: &mut Rect, height: f32, gap: f32) -> Rect {
    let row = area.cut_top(height);
    area.cut_top(gap);
    row
}

/// Splits `area` into columns of one width, with gaps between them.
pub fn columns(mut area: Rect, count: usize, gap: f32) -> impl Iterator<Item = Rect> {
    let width = (area.width() + gap) / count.max(1) as f32 - gap;
    (0..count).map(move |_| {
        let column = area.cut_left(width);
        area.cut_left(gap);
        column
    })
}

/// Splits `area` into two columns of one width.
pub fn halves(mut area: Rect, gap: f32) -> [Rect; 2] {
    let width = (area.width() - gap) / 2.0;
    [area.cut_left(width), area.cut_right(width)]
}

/// Draws a panel in the middle of the stage, no larger than fits, and returns the room inside it.
pub fn dialog(ui: &mut Ui<'_>, width: f32, height: f32) -> Rect {
    let size = vec2(width, height).min(page_area(ui).size());
    let inside = ui.panel(Rect::centered(ui.stage().center(), size));
    let margin = if ui.is_compact() { 0.0 } else { ui.theme.padding };
    inside.inset(margin, margin)
}

/// A tall dialog with a title and a Back button. Returns the room below them, and whether the
/// player wants to go back.
pub fn sheet(ui: &mut Ui<'_>, title: &str, width: f32) -> (Rect, bool) {
    sheet_for(ui, title, vec2(width, TALLEST_SHEET))
}

/// A [`sheet`] that is as tall as a body of this size needs, if the stage has room.
pub fn sheet_for(ui: &mut Ui<'_>, title: &str, body: Vec2) -> (Rect, bool) {
    let theme = ui.theme;
    let frame = theme.padding * if ui.is_compact() { 2.0 } else { 4.0 };
    let height = (body.y + theme.button + theme.gap + frame).min(TALLEST_SHEET);
    let mut area = dialog(ui, body.x, height);
    let mut top = row(&mut area, theme.button, theme.gap);
    let back = top.cut_right(BACK_WIDTH);
    ui.label(title, top, theme.heading);
    let is_pressed = ui.unpreferred(|ui| ui.button(back, Button::new(&tr!("back"))));
    (area, is_pressed || ui.take_back())
}

/// A problem in a box that is as tall as it needs, and stands on the bottom of `area` if it fits.
pub fn notice(ui: &mut Ui<'_>, area: Rect, title: &str, message: &str) {
    let theme = ui.theme;
    let style = theme.small.color(theme.text).wrap(area.width() - 2.0 * theme.padding);
    let height = ui.measure(message, style).y + 24.0 + 2.0 * theme.gap;
    let area = Rect::new(area.min.x, (area.max.y - height).max(area.min.y), area.width(), height);
    ui.plate(area, theme.panel.mix(theme.danger, 0.07).alpha(2.0), theme.danger, 0.4);
    let mut inside = area.inset(theme.padding, theme.gap);
    ui.fitted(title, inside.cut_top(22.0), theme.strong.color(theme.danger));
    ui.label(message, inside, style);
}

/// A problem that matters whatever the page.
pub fn banner(ui: &mut Ui<'_>, title: &str, message: &str) {
    let area = Rect::centered(ui.stage().center(), vec2(800.0, ui.stage().height() - 168.0));
    notice(ui, area, title, &clean_text(message, MAX_MESSAGE_CHARS));
}

/// A [`banner`] for the main menu, whose only free room is above its title.
pub fn top_banner(ui: &mut Ui<'_>, title: &str, message: &str) {
    let top = page_area(ui).at(0.5, 0.0) - Vec2::Y * 10.0;
    notice(
        ui,
        Rect::centered(top, vec2(800.0, 0.0)),
        title,
        &clean_text(message, MAX_MESSAGE_CHARS),
    );
}

/// The place for a toast over a page: the middle of its bottom edge, where none has a button.
pub fn toast_area(ui: &Ui<'_>) -> Rect {
    let line = page_area(ui).cut_bottom(ui.theme.button.max(52.0));
    let sides = if ui.is_compact() { (118.0, 290.0) } else { (292.0, 410.0) };
    Rect { min: line.min + Vec2::X * sides.0, max: line.max - Vec2::X * sides.1 }
}
