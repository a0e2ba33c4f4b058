//! The page on which a new sound is started.

use bankshot_content::SourceFile;
use bankshot_storage::files::numbered_names;
use bankshot_ui::{Button, TextField, Ui, tr};
use bankshot_widgets::{CutWithGap, grid, sheet_for};
use clap::ValueEnum;
use glam::vec2;

use super::library::key_of;
use super::state::StudioState;
use crate::{Preset, preset::name_problem};

const MAX_NAME_CHARS: usize = 40;
const HINT_HEIGHT: f32 = 44.0;

pub(super) struct PresetDialog {
    name: TextField,
}

impl PresetDialog {
    pub(super) fn new() -> Self {
        Self { name: TextField::new("", MAX_NAME_CHARS) }
    }

    /// Returns whether it is done.
    pub(super) fn draw(&mut self, ui: &mut Ui<'_>, state: &mut StudioState) -> bool {
        let theme = ui.theme;
        let height = theme.row + HINT_HEIGHT + 3.0 * (theme.button + theme.gap) + theme.gap;
        let (mut area, is_back) = sheet_for(ui, &tr!("studio-new-title"), vec2(620.0, height));
        let field = area.take_top(theme.row, theme.gap / 2.0);
        ui.unpreferred(|ui| ui.text_field(field, &tr!("studio-name"), &mut self.name));

        let name = Vec::from_iter(self.name.text().split_whitespace()).join("-").to_lowercase();
        let is_usable = name.is_empty() || name_problem(&Preset::Laser.file(&name)).is_none();
        let (hint, ink) = if is_usable {
            (tr!("studio-name-hint"), theme.muted)
        } else {
            (tr!("studio-bad-name"), theme.danger)
        };
        let place = area.take_top(HINT_HEIGHT, theme.gap / 2.0);
        ui.label(&hint, place, theme.small.color(ink).wrap(place.width()));

        let presets = Preset::value_variants();
        for (&preset, place) in presets.iter().zip(grid(area, presets.len(), 3, theme.gap)) {
            if ui.button(place, Button::new(&title(preset)).enabled(is_usable)) {
                let file = if name.is_empty() {
                    under_free_name(preset, state)
                } else {
                    preset.file(&name)
                };
                state.start_from(&file);
                return true;
            }
        }
        is_back
    }
}

fn under_free_name(preset: Preset, state: &StudioState) -> SourceFile {
    let stem = format!("my-{}", preset.to_possible_value().expect("none is hidden").get_name());
    let is_free = |file: &SourceFile| {
        !state.library.files.contains_key(&key_of(file))
            && !state.drafts.contains_key(&key_of(file))
    };
    let free = numbered_names(&stem).map(|name| preset.file(&name)).find(is_free);
    free.expect("there are fewer files than numbers")
}

fn title(preset: Preset) -> String {
    match preset {
        Preset::Laser => tr!("studio-preset-laser"),
        Preset::Explosion => tr!("studio-preset-explosion"),
        Preset::Pickup => tr!("studio-preset-pickup"),
        Preset::PowerUp => tr!("studio-preset-power-up"),
        Preset::Hit => tr!("studio-preset-hit"),
        Preset::Jump => tr!("studio-preset-jump"),
        Preset::Blip => tr!("studio-preset-blip"),
        Preset::Loop => tr!("studio-preset-loop"),
        Preset::Music => tr!("studio-preset-music"),
    }
}
