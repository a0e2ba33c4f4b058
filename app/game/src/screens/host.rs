//! Asking who may see a new room.

use bankshot_discovery::HostingOptions;
use bankshot_link::Visibility;
use bankshot_setup::RoomPurpose;
use bankshot_ui::{Button, Ui, tr};
use bankshot_widgets::{CutWithGap, sheet_for};
use glam::vec2;

use crate::{GameState, RoomKind, Screen, Transition};

pub(super) struct HostScreen;

impl Screen for HostScreen {
    fn frame(&mut self, ui: &mut Ui<'_>, state: &mut GameState) -> Option<Transition> {
        let is_direct = state.settings.allows_direct() && state.setup.platform.is_native();
        let last = state.settings.chosen().visibility;
        let public = if is_direct { tr!("host-public-direct") } else { tr!("host-public-detail") };
        let mut choices = vec![
            (Visibility::Private, tr!("host-private"), tr!("host-private-detail")),
            (Visibility::Local, tr!("host-local"), tr!("host-local-detail")),
            (Visibility::Public, tr!("host-public"), public),
        ];
        choices.retain(|it| it.0 != Visibility::Local || state.setup.platform.is_native());
        ui.dim_world();
        ui.page("host", |ui| {
            let theme = ui.theme;
            if let Some((_, name, _)) = choices.iter().find(|(choice, ..)| *choice == last) {
                ui.prefer_focus(name);
            }
            let height = if ui.is_upright() { 86.0 } else { 68.0 };
            let body =
                vec2(580.0, ui.line_height(24.0) + choices.len() as f32 * (height + theme.gap));
            let (mut area, is_back) = sheet_for(ui, &tr!("host-title"), body);
            let question = area.take_top(ui.line_height(24.0), theme.gap);
            ui.fitted(&tr!("host-question"), question, theme.body.color(theme.muted));
            let mut action = is_back.then_some(Transition::Leave);
            for (visibility, name, detail) in choices {
                if ui.button(area.take_top(height, theme.gap), Button::new(&name).detail(&detail)) {
                    state.settings.change(|chosen| chosen.visibility = visibility);
                    let net = state.setup.net.options(None);
                    let options = HostingOptions { net, visibility, ..HostingOptions::default() };
                    let plan = state.host(RoomPurpose::Hosting, options);
                    action = Some(Transition::enter(plan, RoomKind::Match));
                }
            }
            action
        })
    }
}
