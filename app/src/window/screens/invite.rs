//! Every way into the room: its code, its ticket, and its link as text and as a QR code.

use bankshot_render::{
    Color, Rect,
    ui::{Button, Ui},
};
use glam::vec2;
use qrcode::{EcLevel, QrCode};

use super::{Door, dialog, row};

/// The blank border that a scanner needs, in modules.
const QUIET_ZONE: usize = 4;
const COPIED_SECONDS: f32 = 2.5;

/// A button that copies text, and then says for a while that it has.
#[derive(Default)]
pub(super) struct CopyButton {
    seconds_left: f32,
}

impl CopyButton {
    pub(super) fn has_copied(&self) -> bool {
        self.seconds_left > 0.0
    }

    pub(super) fn draw(&mut self, ui: &mut Ui<'_>, area: Rect, button: Button<'_>, text: &str) {
        self.seconds_left -= ui.seconds();
        if ui.button(area, button.showing(self.has_copied().then_some("Copied"))) {
            ui.clipboard().set(text);
            self.seconds_left = COPIED_SECONDS;
        }
    }
}

#[derive(Default)]
pub(crate) struct InvitePanel {
    /// Encoding takes longer than a frame should, so it is done once for each link.
    link: String,
    symbol: Option<QrCode>,
    copy_link: CopyButton,
    copy_ticket: CopyButton,
}

impl InvitePanel {
    /// Returns whether the player is done with it.
    pub(crate) fn frame(&mut self, ui: &mut Ui<'_>, door: Door<'_>, is_locked: bool) -> bool {
        ui.page("invite", |ui| {
            let theme = ui.theme;
            let mut area = dialog(ui, 1060.0, 536.0);
            let square = area.cut_left(area.height());
            area.cut_left(2.0 * theme.padding);
            ui.label("Invite friends", row(&mut area, 32.0, 2.0), theme.heading);
            let (help, color) = match is_locked {
                true => ("The room is locked, so nobody new can join.", theme.gold),
                false => ("Any one of these lets a friend in.", theme.muted),
            };
            ui.label(help, row(&mut area, 24.0, 24.0), theme.body.color(color));
            let back = area.cut_bottom(48.0).cut_right(170.0);

            ui.label("ROOM CODE", area.cut_top(20.0), theme.caption);
            let line = row(&mut area, 56.0, 24.0);
            match door.code {
                Some(code) => ui.label(&code.to_string(), line, theme.title.color(theme.accent)),
                None => ui.label("The host can read it out.", line, theme.body.color(theme.muted)),
            };
            if let Some(ticket) = door.ticket {
                self.encode(ticket.link());
                let link = Button::new("Copy link").shortcut('L');
                let place = captioned(ui, &mut area, "LINK", &self.link);
                self.copy_link.draw(ui, place, link, &self.link);
                let (text, button) = (ticket.to_string(), Button::new("Copy ticket").shortcut('C'));
                let place = captioned(ui, &mut area, "TICKET", &text);
                self.copy_ticket.draw(ui, place, button, &text);
            }
            match (door.ticket, &self.symbol) {
                (Some(_), Some(symbol)) => draw_symbol(ui, symbol, square),
                (Some(_), None) => {
                    ui.label("The link is too long for a QR code.", square, theme.small.centered());
                }
                (None, _) => ui.spinner(square.center(), 22.0),
            }
            ui.button(back, Button::new("Back")) || ui.take_back()
        })
    }

    fn encode(&mut self, link: String) {
        if link != self.link {
            // A screen has no smudges to correct, and the least correction gives the largest modules.
            self.symbol = QrCode::with_error_correction_level(&link, EcLevel::L).ok();
            self.link = link;
        }
    }
}

/// Shows `text` in a row cut from `area`, and returns the place for its button.
fn captioned(ui: &mut Ui<'_>, area: &mut Rect, caption: &str, text: &str) -> Rect {
    let theme = ui.theme;
    ui.label(caption, row(area, 20.0, 4.0), theme.caption);
    let mut line = row(area, 48.0, 24.0);
    let button = line.cut_right(170.0);
    line.cut_right(theme.gap);
    ui.plate(line, theme.well, theme.outline, 0.0);
    ui.label(text, line.inset(theme.gap, 0.0), theme.small.color(theme.text));
    button
}

fn draw_symbol(ui: &mut Ui<'_>, symbol: &QrCode, square: Rect) {
    ui.fill(square, Color::WHITE);
    let width = symbol.width();
    let module = square.width() / (width + 2 * QUIET_ZONE) as f32;
    let corner = |x, y| square.min + (vec2(x as f32, y as f32) + QUIET_ZONE as f32) * module;
    for (y, modules) in symbol.to_colors().chunks(width).enumerate() {
        let mut x = 0;
        for run in modules.chunk_by(PartialEq::eq) {
            if run[0] == qrcode::Color::Dark {
                let bar = Rect { min: corner(x, y), max: corner(x + run.len(), y + 1) };
                ui.gradient(bar, Color::BLACK, Color::BLACK);
            }
            x += run.len();
        }
    }
}
