//! The list of every sound and piece.

use bankshot_content::{ContentKind, MixerGroup};
use bankshot_gfx::Rect;
use bankshot_ui::{ListRows, Ui, tr};

use super::library::SoundKey;
use super::state::StudioState;

const ROW: f32 = 24.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Own,
    Music,
    Effects,
    Interface,
}

/// Returns whether one was chosen.
pub(super) fn draw(ui: &mut Ui<'_>, area: Rect, state: &mut StudioState) -> bool {
    let unsaved = state.drafts.keys().filter(|key| !state.library.files.contains_key(key));
    let keys = state.library.files.keys().chain(unsaved);
    let mut entries: Vec<_> = keys.map(|key| (section_of(key, state), key.clone())).collect();
    entries.sort();
    let height = if ui.is_compact() { ui.theme.row } else { ROW };
    let mut is_chosen = false;
    ui.prefer_focus((state.open.0.folder(), &state.open.1));
    ui.list("sounds", area, |ui, rows| {
        let mut last_section = None;
        for (section, key) in entries {
            if last_section.replace(section) != Some(section) {
                ui.label(&title(section).to_uppercase(), rows.take(ROW), ui.theme.caption);
            }
            // With the gap, so that no click falls between two rows.
            let row = rows.take(height).inset(0.0, -ListRows::GAP / 2.0);
            let response = ui.interact((key.0.folder(), &key.1), row);
            if ui.is_in_sight(row) {
                let is_open = key == state.open;
                ui.faded(response.highlight.max(is_open.into()), |ui| {
                    ui.widget_plate(row, response)
                });
                let ink = if is_open { ui.theme.accent } else { ui.theme.text };
                ui.label(&key.1, row.inset(8.0, 0.0), ui.theme.small.color(ink));
                if state.has_unsaved(&key) {
                    ui.dot(row.inset(10.0, 0.0).at(1.0, 0.5), 3.0, ui.theme.gold, 0.0);
                }
            }
            if response.is_activated {
                state.choose(key);
                is_chosen = true;
            }
        }
    });
    is_chosen
}

fn section_of(key: &SoundKey, state: &StudioState) -> Section {
    let sounds = &state.library.content().sounds;
    let is_in_a_pack = state.library.files.get(key).is_some_and(|file| file.path.is_some());
    if is_in_a_pack || state.has_unsaved(key) {
        Section::Own
    } else if key.0 == ContentKind::Music {
        Section::Music
    } else if sounds.find(&key.1).is_ok_and(|id| sounds[id].group == MixerGroup::Interface) {
        Section::Interface
    } else {
        Section::Effects
    }
}

fn title(section: Section) -> String {
    match section {
        Section::Own => tr!("studio-yours"),
        Section::Music => tr!("settings-music"),
        Section::Effects => tr!("settings-effects"),
        Section::Interface => tr!("settings-interface"),
    }
}
