//! Telling the player what to press, on the device that they hold.

use bankshot_client::View;
use bankshot_gfx::Rect;
use bankshot_ui::{Prompt, Ui, tr};
use bankshot_widgets::key_legend;

use super::RoomRole;

const ROW: f32 = 28.0;
const GAP: f32 = 10.0;

/// Lists the controls of a match, the most needed first, for as many as `area` has room.
pub(super) fn legend(ui: &mut Ui<'_>, mut area: Rect, role: RoomRole, view: &View) {
    let meanings = [
        (Prompt::Move, tr!("legend-move")),
        (Prompt::Aim, tr!("legend-aim")),
        (Prompt::Fire, tr!("control-fire")),
        (Prompt::Deflect, tr!("control-deflect")),
        (Prompt::Swap, tr!("control-swap")),
        (Prompt::Scores, tr!("control-scores")),
        (Prompt::Pause, tr!("control-pause")),
        (Prompt::Chat, tr!("control-chat")),
        (Prompt::TeamChat, tr!("chat-team")),
        (Prompt::Network, tr!("control-network")),
        (Prompt::Fullscreen, tr!("control-fullscreen")),
    ];
    let is_of_use = |prompt| match prompt {
        Prompt::Chat => role != RoomRole::Alone,
        Prompt::TeamChat => role != RoomRole::Alone && view.stage.mode().teams,
        Prompt::Deflect => view.stage.settings.deflect,
        _ => true,
    };
    let lines: Vec<_> = (meanings.into_iter())
        .filter(|&(prompt, _)| is_of_use(prompt))
        .filter_map(|(prompt, meaning)| Some((ui.prompt(prompt)?, meaning)))
        .take((area.height() / ROW) as usize)
        .collect();
    key_legend(ui, &lines, || area.cut_top(ROW));
}

/// Says in one line how a menu is worked.
pub(crate) fn menu_hints(ui: &mut Ui<'_>, mut area: Rect) {
    for (prompt, meaning) in [
        (Prompt::Choose, tr!("legend-choose")),
        (Prompt::Accept, tr!("legend-accept")),
        (Prompt::Fullscreen, tr!("control-fullscreen")),
    ] {
        let Some(name) = ui.prompt(prompt) else { continue };
        ui.keycap(&name, &mut area, ui.theme.muted);
        let width = ui.label(&meaning, area.inset(8.0, 0.0), ui.theme.small).width();
        area.cut_left(width + 3.0 * GAP);
    }
}
