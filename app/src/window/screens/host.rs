//! Asking who may see a new room.

use bankshot_link::Visibility;
use bankshot_render::ui::{Button, Ui};

use super::{Action, dialog, row};

const CHOICES: [(Visibility, &str, &str); 3] = [
    (Visibility::Private, "Private", "Listed nowhere. Only its ticket or code lets anyone in"),
    (Visibility::Local, "Local network", "Listed for the people on your own network"),
    (Visibility::Public, "Public", "Listed for everyone, who can then learn your IP address"),
];

/// The focus starts on the `last` choice.
pub(crate) fn who_can_see(ui: &mut Ui<'_>, last: Visibility) -> Option<Action> {
    ui.dim_world();
    ui.page("host", |ui| {
        let theme = ui.theme;
        let mut area = dialog(ui, 540.0, 428.0);
        ui.label("Host a room", row(&mut area, 32.0, 2.0), theme.heading);
        let question = "Who can see it? Friends with its ticket can always join.";
        ui.label(question, row(&mut area, 24.0, theme.padding), theme.body.color(theme.muted));
        if let Some((_, name, _)) = CHOICES.into_iter().find(|&(choice, ..)| choice == last) {
            ui.prefer_focus(name);
        }
        let mut action = None;
        for (visibility, name, detail) in CHOICES {
            if ui.button(row(&mut area, 68.0, theme.gap), Button::new(name).detail(detail)) {
                action = Some(Action::Host(visibility));
            }
        }
        let back = area.cut_bottom(48.0).cut_left(140.0);
        action.or((ui.button(back, Button::new("Back")) || ui.take_back()).then_some(Action::Leave))
    })
}
