//! The QR code that makes a phone a controller for this screen.

use bankshot_client::View;
use bankshot_gfx::Rect;
use bankshot_ui::{Button, Ui, tr};
use bankshot_widgets::{CopyButton, CutWithGap, sheet_for};
use glam::vec2;

use super::{InviteInfo, qr_code::QrPicture};
use crate::text_color;

#[derive(Default)]
pub(crate) struct PhonesPanel {
    picture: QrPicture,
    copy_link: CopyButton,
}

impl PhonesPanel {
    /// Returns whether the player is done with it.
    pub(crate) fn frame(&mut self, ui: &mut Ui<'_>, view: &View, invite: &InviteInfo) -> bool {
        ui.page("phones", |ui| {
            let theme = ui.theme;
            let body = vec2(900.0, if ui.is_upright() { 700.0 } else { 420.0 });
            let (mut area, is_done) = sheet_for(ui, &tr!("phones-title"), body);
            let link = link(view, invite);
            let words = match (&invite.site, &invite.ticket, &link) {
                (None, ..) => tr!("phones-no-site"),
                (_, Some(_), None) if !invite.is_connecting() => tr!("phones-no-relay"),
                _ => {
                    let square = match ui.is_upright() {
                        true => area.take_top(area.height() * 0.5, theme.gap),
                        false => area.take_left(area.height(), 2.0 * theme.padding),
                    };
                    match &link {
                        Some(link) => self.picture.draw(ui, link, square),
                        None => ui.spinner(square.center(), 22.0),
                    }
                    tr!("phones-help")
                }
            };
            let style = theme.body.wrap(area.width());
            let height = ui.measure(&words, style).y;
            ui.label(&words, area.take_top(height, theme.gap), style);
            if let Some((status, color)) = invite.status(ui) {
                ui.fitted(&status, area.take_top(24.0, theme.gap), theme.body.color(color));
            }
            if let Some(link) = &link {
                let place = area.take_bottom(theme.button, theme.gap);
                let text = tr!("invite-copy-link");
                ui.unpreferred(|ui| self.copy_link.draw(ui, place, Button::new(&text), link));
            }
            let phones = view.room.members.iter().filter(|it| it.screen_of == Some(view.me));
            for member in phones.take((area.height() / 28.0) as usize) {
                let mut line = area.cut_top(28.0);
                ui.check_mark(line.cut_left(24.0).center(), theme.good);
                ui.label(&member.name, line, theme.strong.color(text_color(view, member)));
            }
            is_done
        })
    }

    /// The code alone, for a corner of the lobby. Returns whether it was pressed.
    pub(super) fn tile(
        &mut self,
        ui: &mut Ui<'_>,
        view: &View,
        invite: &InviteInfo,
        mut area: Rect,
    ) -> bool {
        let response = ui.interact("phones", area);
        ui.widget_plate(area, response);
        ui.fitted(&tr!("phones-tile"), area.cut_bottom(22.0), ui.theme.small.centered());
        if let Some(link) = link(view, invite) {
            self.picture.draw(ui, &link, area.inset(3.0, 3.0));
        }
        response.is_activated
    }
}

fn link(view: &View, invite: &InviteInfo) -> Option<String> {
    invite.site.as_ref()?.controller_link(invite.ticket.as_ref()?, view.me)
}
