//! Choosing a kit, where the host has them on.

use bankshot_client::View;
use bankshot_gfx::Rect;
use bankshot_rules::{Member, RoomRequest};
use bankshot_scene::describe_stats;
use bankshot_ui::{Ui, tr, tr_content};
use bankshot_widgets::{CutWithGap, stepped};

const NOTE_HEIGHT: f32 = 18.0;

/// Cuts the room that it needs from the top of `area`.
pub(super) fn choose(
    ui: &mut Ui<'_>,
    view: &View,
    me: &Member,
    area: &mut Rect,
) -> Option<RoomRequest> {
    let theme = ui.theme;
    let content = view.content();
    let chosen = view.room.kit_of(me, content)?;
    let kit = &content.kits[chosen];
    let line = area.take_top(theme.row.max(38.0), 4.0);
    let step = ui.stepper(line, &tr!("arms-kit"), &tr_content!(kit, name), true);
    let weapons: Vec<_> =
        kit.weapons.iter().map(|&id| tr_content!(content.weapons[id], name)).collect();
    for note in [weapons.join(" · "), describe_stats(kit.stats)] {
        ui.fitted(&note, area.take_top(NOTE_HEIGHT, 0.0), theme.small.centered());
    }
    area.cut_top(theme.gap / 2.0);
    let offered: Vec<_> = content.offered_kits().collect();
    step.map(|step| RoomRequest::Kit(stepped(&offered, chosen, step)))
}
