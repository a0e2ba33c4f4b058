//! Asking for the name under which a lobby's settings are saved.

use bankshot_rules::clean_text;
use bankshot_ui::{Button, FieldEvent, TextField, Ui, tr};
use bankshot_widgets::{CutWithGap, sheet_for};
use glam::vec2;

const MAX_NAME_CHARS: usize = 34;

pub(super) struct HouseRulesDialog(TextField);

pub(super) enum HouseRulesAnswer {
    Save(String),
    Back,
}

impl HouseRulesDialog {
    pub(super) fn new() -> Self {
        Self(TextField::new("", MAX_NAME_CHARS))
    }

    pub(super) fn frame(&mut self, ui: &mut Ui<'_>) -> Option<HouseRulesAnswer> {
        ui.page("house rules", |ui| {
            let theme = ui.theme;
            let help_height = if ui.is_upright() { 110.0 } else { 56.0 };
            let body = vec2(640.0, help_height + theme.button + theme.gap);
            let (mut area, is_back) = sheet_for(ui, &tr!("share-rules-title"), body);
            let mut line = area.take_bottom(theme.button, theme.gap);
            ui.label(
                &tr!("share-rules-help"),
                area,
                theme.body.color(theme.muted).wrap(area.width()),
            );

            let save = line.take_right(130.0, theme.gap);
            let event = ui.text_field(line, &tr!("share-rules-name"), &mut self.0);
            let name = clean_text(self.0.text(), MAX_NAME_CHARS);
            let text = tr!("editor-save");
            let is_pressed =
                ui.button(save, Button::new(&text).primary(true).enabled(!name.is_empty()));
            if !name.is_empty() && (is_pressed || event == Some(FieldEvent::Submitted)) {
                return Some(HouseRulesAnswer::Save(name));
            }
            is_back.then_some(HouseRulesAnswer::Back)
        })
    }
}
