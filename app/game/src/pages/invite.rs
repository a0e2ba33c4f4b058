//! Every way into the room: its code, its ticket, and its link as text and as a QR code.

use bankshot_client::View;
use bankshot_discovery::{InviteState, Reachability, RoomCode};
use bankshot_gfx::{Color, Rect};
use bankshot_link::{Ticket, Visibility};
use bankshot_setup::{WebBuildUrl, WebPage};
use bankshot_ui::{Button, Ui, tr};
use bankshot_widgets::{CopyButton, CutWithGap, beside_back, confirm, sheet_for};
use glam::vec2;

use super::{MenuChoice, RoomMenu, RoomRole, qr_code::QrPicture};

const BUTTON_WIDTH: f32 = 180.0;
const SHARE_WIDTH: f32 = 130.0;
/// What is left of a link beside its buttons must be this wide to be worth showing.
const LEAST_TEXT_WIDTH: f32 = 90.0;

/// How the player came into the room, and how others can.
pub(crate) struct InviteInfo {
    pub(crate) role: RoomRole,
    pub(crate) ticket: Option<Ticket>,
    pub(crate) code: Option<RoomCode>,
    pub(crate) site: Option<WebBuildUrl>,
    /// The page, if its system has one.
    pub(crate) share_sheet: Option<&'static dyn WebPage>,
    /// Only the host has it.
    pub(crate) own: Option<InviteState>,
}

impl InviteInfo {
    /// One that opens in any browser.
    pub(super) fn web_link(&self) -> Option<String> {
        self.site.as_ref()?.link(self.ticket.as_ref()?)
    }

    pub(super) fn is_connecting(&self) -> bool {
        self.own.as_ref().is_some_and(|own| own.reachability == Reachability::Connecting)
    }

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
    picture: QrPicture,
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
            let body = vec2(1020.0, if ui.is_upright() { 800.0 } else { 420.0 });
            let (mut area, is_done) = sheet_for(ui, &tr!("invite-title"), body);
            let mut choice = is_done.then_some(MenuChoice::Back);
            if view.is_leader() {
                let place = match ui.is_upright() {
                    true => area.take_bottom(theme.button, theme.gap),
                    false => beside_back(ui, area, BUTTON_WIDTH),
                };
                if ui.unpreferred(|ui| ui.button(place, Button::new(&tr!("invite-replace")))) {
                    choice = Some(MenuChoice::Open(RoomMenu::ConfirmNewInvite));
                }
            }
            let words = 140.0 + ui.line_height(24.0) + 2.0 * theme.button;
            let square = match ui.is_upright() {
                true => area.take_top(area.height() - words - 2.0 * theme.gap, theme.gap / 2.0),
                false => {
                    area.take_left(area.height().min(area.width() * 0.45), 2.0 * theme.padding)
                }
            };
            let gap = ((area.height() - words) / 3.0).min(40.0);
            let (help, color) = match view.room.is_locked {
                true => (tr!("invite-locked"), theme.gold),
                false => (invite.audience().1, theme.muted),
            };
            if let Some((status, color)) = invite.status(ui) {
                ui.fitted(&status, area.cut_top(24.0), theme.body.color(color));
            }
            ui.fitted(&help, area.take_top(ui.line_height(24.0), gap), theme.body.color(color));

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
            let Some(ticket) = &invite.ticket else {
                ui.spinner(square.center(), 22.0);
                return choice;
            };
            let link = invite.web_link().unwrap_or_else(|| ticket.link());
            self.link_row(ui, &mut area, invite, &link);
            area.cut_top(gap);
            let (name, text) = (tr!("invite-copy-ticket"), ticket.to_string());
            ui.label(&tr!("invite-ticket"), area.take_top(20.0, 2.0), theme.caption);
            let place = beside_text(ui, area.cut_top(theme.button), &text);
            self.copy_ticket.draw(ui, place, Button::new(&name).shortcut('C'), &text);
            self.picture.draw(ui, &link, square);
            choice
        })
    }

    fn link_row(&mut self, ui: &mut Ui<'_>, area: &mut Rect, invite: &InviteInfo, link: &str) {
        let theme = ui.theme;
        let mut top = area.take_top(20.0, 2.0);
        let is_for_web = invite.web_link().is_some();
        let caption = if is_for_web { tr!("invite-web-link") } else { tr!("invite-link") };
        top.cut_left(ui.label(&caption, top, theme.caption).width() + theme.gap);
        if invite.site.is_none() {
            ui.fitted(&tr!("invite-no-site"), top, theme.small.right());
        }
        let mut line = area.cut_top(theme.button);
        if let Some(page) = invite.share_sheet {
            let place = line.take_right(SHARE_WIDTH, theme.gap);
            if ui.button(place, Button::new(&tr!("invite-share")).primary(true)) {
                page.share(link);
            }
        }
        let place = beside_text(ui, line, link);
        self.copy_link.draw(ui, place, Button::new(&tr!("invite-copy-link")).shortcut('L'), link);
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

/// Shows `text` in `line`, and returns the place for its button.
fn beside_text(ui: &mut Ui<'_>, mut line: Rect, text: &str) -> Rect {
    let theme = ui.theme;
    if line.width() < BUTTON_WIDTH + LEAST_TEXT_WIDTH {
        return line;
    }
    let button = line.take_right(BUTTON_WIDTH, theme.gap);
    ui.plate(line, theme.well, theme.outline, 0.0);
    ui.label(text, line.inset(theme.gap, 0.0), theme.small.color(theme.text));
    button
}
