//! Every way into the room: its code, its ticket, and its link as text and as a QR code.

use bankshot_client::View;
use bankshot_discovery::{InviteState, Reachability, RoomCode};
use bankshot_gfx::{Color, Rect};
use bankshot_link::{Ticket, Visibility};
use bankshot_setup::WebBuildUrl;
use bankshot_ui::{Button, Ui, tr};
use bankshot_widgets::{CopyButton, CutWithGap, beside_back, confirm, sheet_for};
use glam::{Vec2, vec2};
use qrcode::{EcLevel, QrCode};

use super::{MenuChoice, RoomMenu, RoomRole};

/// The blank border that a scanner needs, in modules.
const QUIET_ZONE: usize = 4;
const BUTTON_WIDTH: f32 = 180.0;

/// How the player came into the room, and how others can.
pub(crate) struct InviteInfo {
    pub(crate) role: RoomRole,
    pub(crate) ticket: Option<Ticket>,
    pub(crate) code: Option<RoomCode>,
    pub(crate) site: Option<WebBuildUrl>,
    /// Only the host has it.
    pub(crate) own: Option<InviteState>,
}

impl InviteInfo {
    /// How far the room can be reached just now, in plain words.
    pub(super) fn status(&self, ui: &Ui<'_>) -> Option<(String, Color)> {
        let own = self.own.as_ref()?;
        Some(match own.reachability {
            Reachability::Online if own.is_ready => (tr!("reach-online"), ui.theme.good),
            Reachability::Online | Reachability::Connecting => {
                (tr!("reach-connecting"), ui.theme.gold)
            }
            Reachability::NoRelay => (tr!("reach-no-relay"), ui.theme.danger),
            Reachability::LocalNetwork => (tr!("reach-lan"), ui.theme.muted),
            Reachability::ThisMachine => (tr!("reach-loopback"), ui.theme.muted),
        })
    }

    /// What kind of room it is, and who may come in.
    pub(super) fn audience(&self) -> (String, String) {
        match self.own.as_ref().map(|own| own.visibility) {
            Some(Visibility::Private) => (tr!("lobby-private"), tr!("invite-help-private")),
            Some(Visibility::Local) => (tr!("lobby-local"), tr!("invite-help-local")),
            Some(Visibility::Public) => (tr!("lobby-public"), tr!("invite-help-public")),
            None => (tr!("lobby-ticket"), tr!("invite-help")),
        }
    }

    /// The code is faint until it answers.
    pub(super) fn code_opacity(&self) -> f32 {
        if self.own.as_ref().is_none_or(|own| own.is_ready) { 1.0 } else { 0.35 }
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
    pub(crate) fn frame(
        &mut self,
        ui: &mut Ui<'_>,
        view: &View,
        invite: &InviteInfo,
    ) -> Option<MenuChoice> {
        ui.page("invite", |ui| {
            let theme = ui.theme;
            let (mut area, is_done) = sheet_for(ui, &tr!("invite-title"), vec2(1020.0, 420.0));
            let mut choice = is_done.then_some(MenuChoice::Back);
            if view.is_leader() {
                let place = beside_back(ui, area, BUTTON_WIDTH);
                if ui.unpreferred(|ui| ui.button(place, Button::new(&tr!("invite-replace")))) {
                    choice = Some(MenuChoice::Open(RoomMenu::ConfirmNewInvite));
                }
            }
            let square = area.cut_left(area.height().min(area.width() * 0.45));
            let square = Rect::centered(square.center(), Vec2::splat(square.width()));
            area.cut_left(2.0 * theme.padding);
            let gap = ((area.height() - 164.0 - 2.0 * theme.button) / 3.0).min(40.0);
            let (help, color) = match view.room.is_locked {
                true => (tr!("invite-locked"), theme.gold),
                false => (invite.audience().1, theme.muted),
            };
            if let Some((status, color)) = invite.status(ui) {
                ui.fitted(&status, area.cut_top(24.0), theme.body.color(color));
            }
            ui.fitted(&help, area.take_top(24.0, gap), theme.body.color(color));

            ui.label(&tr!("invite-code"), area.cut_top(20.0), theme.caption);
            let line = area.take_top(52.0, gap);
            match &invite.code {
                Some(code) => {
                    let color = theme.accent.alpha(invite.code_opacity());
                    ui.fitted(&code.to_string(), line, theme.title.color(color))
                }
                None if invite.own.is_some() => ui.label("…", line, theme.title),
                None => ui.fitted(&tr!("invite-no-code"), line, theme.body.color(theme.muted)),
            };
            if let Some(ticket) = &invite.ticket {
                let web_link = invite.site.as_ref().and_then(|site| site.link(ticket));
                let caption =
                    if web_link.is_some() { tr!("invite-web-link") } else { tr!("invite-link") };
                self.encode(web_link.unwrap_or_else(|| ticket.link()));
                let (name, text) = (tr!("invite-copy-link"), &self.link);
                let place = captioned(ui, &mut area, &caption, text);
                self.copy_link.draw(ui, place, Button::new(&name).shortcut('L'), text);
                area.cut_top(gap);
                let (name, text) = (tr!("invite-copy-ticket"), ticket.to_string());
                let place = captioned(ui, &mut area, &tr!("invite-ticket"), &text);
                self.copy_ticket.draw(ui, place, Button::new(&name).shortcut('C'), &text);
            }
            match (&invite.ticket, &self.symbol) {
                (Some(_), Some(symbol)) => draw_symbol(ui, symbol, square),
                (Some(_), None) => {
                    ui.label(&tr!("invite-too-long"), square, theme.small.centered());
                }
                (None, _) => ui.spinner(square.center(), 22.0),
            }
            choice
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

/// It closes by itself if the player is no longer the leader.
pub(crate) fn confirm_new_invite(ui: &mut Ui<'_>, view: &View) -> Option<MenuChoice> {
    if !view.is_leader() {
        return Some(MenuChoice::Back);
    }
    ui.page("confirm new invite", |ui| {
        let question = [(tr!("invite-replace-question"), ui.theme.text)];
        let answer =
            confirm(ui, &question, &tr!("invite-replace-consequence"), &tr!("invite-replace"))?;
        Some(if answer { MenuChoice::ReplaceInvite } else { MenuChoice::Back })
    })
}

/// Shows `text` in a row cut from `area`, and returns the place for its button.
fn captioned(ui: &mut Ui<'_>, area: &mut Rect, caption: &str, text: &str) -> Rect {
    let theme = ui.theme;
    ui.label(caption, area.take_top(20.0, 2.0), theme.caption);
    let mut line = area.cut_top(theme.button);
    let button = line.take_right(BUTTON_WIDTH, theme.gap);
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
