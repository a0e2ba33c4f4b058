//! The player's name and appearance, as the menu and the lobby both offer them.

use bankshot_content::Content;
use bankshot_gfx::Rect;
use bankshot_scene::{OrbLook, UiFigures};
use bankshot_ui::{FieldEvent, Ui, tr, tr_content};
use bankshot_widgets::CutWithGap;
use glam::Vec2;

use crate::GameState;

/// The height of the name field, and of the appearance stepper.
const ROW: f32 = 38.0;
/// With less, the orb would be a dot.
const LEAST_PREVIEW_HEIGHT: f32 = 30.0;

pub(crate) fn made_up_name() -> String {
    const FIRST: [&str; 12] = [
        "Neon", "Turbo", "Lucky", "Cosmic", "Swift", "Sly", "Bold", "Fuzzy", "Jolly", "Atomic",
        "Velvet", "Zippy",
    ];
    const SECOND: [&str; 12] = [
        "Fox", "Otter", "Comet", "Moth", "Gecko", "Panda", "Falcon", "Newt", "Yak", "Koala",
        "Lynx", "Squid",
    ];
    [FIRST, SECOND].map(|words| words[fastrand::usize(..words.len())]).join(" ")
}

/// Fills `area` with a preview of `look`, the appearance and the name. Returns whether either changed.
pub(crate) fn edit_profile(
    ui: &mut Ui<'_>,
    mut area: Rect,
    state: &mut GameState,
    content: &Content,
    look: OrbLook,
) -> bool {
    let height = ui.theme.row.max(ROW);
    let name_row = area.take_bottom(height, ui.theme.gap / 2.0);
    let appearance_row = area.take_bottom(height, ui.theme.gap / 2.0);

    if area.height() >= LEAST_PREVIEW_HEIGHT {
        ui.fill(area, ui.theme.well);
        let idle = Vec2::from_angle(0.6 * ui.idle_seconds().sin() - 0.3);
        let facing = ui.pointer().map_or(idle, |pointer| pointer - area.center());
        ui.orb(content, look, area.center(), area.size().min_element() * 0.2, facing);
    }

    let worn = state.settings.look(content).appearance;
    let shown = tr_content!(content.appearances[worn], name);
    let step = ui.stepper(appearance_row, &tr!("profile-look"), &shown, true);
    if let Some(step) = step {
        state.settings.set_appearance(content, content.appearances.cycle(worn, step));
    }
    let event = ui.text_field(name_row, &tr!("profile-name"), &mut state.name_field);
    if event == Some(FieldEvent::Submitted) {
        ui.focus(tr!("profile-look"));
    }
    let is_done = matches!(event, Some(FieldEvent::Submitted | FieldEvent::Left));
    (is_done && state.commit_name()) || step.is_some()
}
