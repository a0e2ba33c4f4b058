//! Every way into the room: its code, its ticket, and its link as text and as a QR code.

use bankshot_gfx::{Color, Rect};
use bankshot_ui::{Button, Ui, tr};
use bankshot_widgets::{CutWithGap, sheet_for};
use glam::{Vec2, vec2};
use qrcode::{EcLevel, QrCode};

use super::InviteInfo;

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
        let copied = self.has_copied().then(|| tr!("invite-copied"));
        if ui.button(area, button.showing(copied.as_deref())) {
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
    pub(crate) fn frame(
        &mut self,
        ui: &mut Ui<'_>,
        invite_info: InviteInfo<'_>,
        is_locked: bool,
    ) -> bool {
        ui.page("invite", |ui| {
            let theme = ui.theme;
            let (mut area, is_done) = sheet_for(ui, &tr!("invite-title"), vec2(1020.0, 420.0));
            let square = area.cut_left(area.height().min(area.width() * 0.45));
            let square = Rect::centered(square.center(), Vec2::splat(square.width()));
            area.cut_left(2.0 * theme.padding);
            let gap = ((area.height() - 164.0 - 2.0 * theme.button) / 3.0).min(40.0);
            let (help, color) = match is_locked {
                true => (tr!("invite-locked"), theme.gold),
                false => (invite_info.audience().1, theme.muted),
            };
            if let Some((status, color)) = invite_info.status(ui) {
                ui.fitted(&status, area.cut_top(24.0), theme.body.color(color));
            }
            ui.fitted(&help, area.take_top(24.0, gap), theme.body.color(color));

            ui.label(&tr!("invite-code"), area.cut_top(20.0), theme.caption);
            let line = area.take_top(52.0, gap);
            match invite_info.code {
                Some(code) => {
                    let color = theme.accent.alpha(invite_info.code_opacity());
                    ui.fitted(&code.to_string(), line, theme.title.color(color))
                }
                None if invite_info.reachability.is_some() => ui.label("…", line, theme.title),
                None => ui.label(&tr!("invite-no-code"), line, theme.body.color(theme.muted)),
            };
            if let Some(ticket) = invite_info.ticket {
                let (caption, link) = match invite_info.site.and_then(|site| site.link(ticket)) {
                    Some(link) => (tr!("invite-web-link"), link),
                    None => (tr!("invite-link"), ticket.link()),
                };
                self.encode(link);
                let (name, text) = (tr!("invite-copy-link"), &self.link);
                let place = captioned(ui, &mut area, &caption, text);
                self.copy_link.draw(ui, place, Button::new(&name).shortcut('L'), text);
                area.cut_top(gap);
                let (name, text) = (tr!("invite-copy-ticket"), ticket.to_string());
                let place = captioned(ui, &mut area, &tr!("invite-ticket"), &text);
                self.copy_ticket.draw(ui, place, Button::new(&name).shortcut('C'), &text);
            }
            match (invite_info.ticket, &self.symbol) {
                (Some(_), Some(symbol)) => draw_symbol(ui, symbol, square),
                (Some(_), None) => {
                    ui.label(&tr!("invite-too-long"), square, theme.small.centered());
                }
                (None, _) => ui.spinner(square.center(), 22.0),
            }
            is_done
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
    ui.label(caption, area.take_top(20.0, 2.0), theme.caption);
    let mut line = area.cut_top(theme.button);
    let button = line.take_right(180.0, theme.gap);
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
