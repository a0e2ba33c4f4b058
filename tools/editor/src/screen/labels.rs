//! What the editor calls things.

use bankshot_content::{Content, FloorPattern, Item, PickupOffer, Problems};
use bankshot_errors::Translate;
use bankshot_rules::UnreachableCause;
use bankshot_scene::object_caption;
use bankshot_ui::{Prompt, Ui, tr, tr_content};
use bankshot_widgets::sentence;

use super::map_widget::{EditorTool, MapWidget};
use crate::model::{FlawKind, GridSnap, Mistake, PieceKind, Symmetry};

/// With two decimals at most, and none that says nothing.
pub(super) fn number_text(number: f32) -> String {
    ((number * 100.0).round() / 100.0 + 0.0).to_string()
}

/// Of several problems in a file, the first.
pub(super) fn error(error: &anyhow::Error) -> String {
    match error.downcast_ref::<Problems>().and_then(|problems| problems.0.first()) {
        Some(problem) => problem.to_string(),
        None => sentence(&error.translate()),
    }
}

pub(super) fn role(role: PieceKind, content: &Content) -> String {
    match role {
        PieceKind::Wall => tr!("editor-wall"),
        PieceKind::Spawn => tr!("editor-spawn"),
        PieceKind::Pickup => tr!("editor-pickup"),
        PieceKind::Teleporter => tr!("editor-teleporter"),
        PieceKind::Zone => tr!("editor-zone"),
        PieceKind::Marker { object, .. } => tr_content!(content.objects[object], name),
    }
}

pub(super) fn tool(tool: EditorTool, content: &Content) -> String {
    match tool {
        EditorTool::Select => tr!("editor-select"),
        EditorTool::Place(placed) => role(placed, content),
        EditorTool::Shot => tr!("editor-aim"),
        EditorTool::Pan => tr!("editor-pan"),
    }
}

/// How the tool in hand is worked.
pub(super) fn hint(ui: &Ui<'_>, map_widget: &MapWidget, content: &Content) -> String {
    let [accept, back] = [Prompt::Accept, Prompt::Back].map(|it| ui.prompt(it).unwrap_or_default());
    match map_widget.tool {
        _ if map_widget.cursor.is_some() => tr!("editor-hint-cursor", accept = accept, back = back),
        _ if map_widget.is_focused && ui.pointer().is_none() && !accept.is_empty() => {
            tr!("editor-hint-no-pointer", accept = accept)
        }
        EditorTool::Select => tr!("editor-hint-select"),
        EditorTool::Place(PieceKind::Wall) => tr!("editor-hint-wall"),
        EditorTool::Place(PieceKind::Spawn) => tr!("editor-hint-spawn"),
        EditorTool::Place(PieceKind::Pickup) => tr!("editor-hint-pickup"),
        EditorTool::Place(PieceKind::Teleporter) => tr!("editor-hint-teleporter"),
        EditorTool::Place(PieceKind::Zone) => tr!("editor-hint-zone"),
        EditorTool::Place(PieceKind::Marker { object, .. }) => {
            object_caption(content, object, "editor_hint").unwrap_or_default()
        }
        EditorTool::Shot => tr!("editor-hint-aim"),
        EditorTool::Pan => tr!("editor-hint-pan"),
    }
}

pub(super) fn fault(of: PieceKind, fault: FlawKind, content: &Content) -> String {
    let piece = role(of, content);
    match fault {
        FlawKind::Unreachable(UnreachableCause::Outside) | FlawKind::OutsideArena => {
            tr!("editor-outside", piece = piece)
        }
        FlawKind::Unreachable(UnreachableCause::Buried) => tr!("editor-buried", piece = piece),
        FlawKind::Unreachable(UnreachableCause::CutOff) => tr!("editor-cut-off", piece = piece),
        FlawKind::Stacked | FlawKind::Overlaps => tr!("editor-stacked", piece = piece),
        FlawKind::TooFast => tr!("editor-too-fast"),
        FlawKind::Crushes => tr!("editor-crushes"),
        FlawKind::InWallsWay => tr!("editor-in-walls-way", piece = piece),
        FlawKind::NoSpawnForOtherTeam => tr!("editor-one-team"),
    }
}

pub(super) fn mistake(mistake: &Mistake) -> String {
    tr!("editor-mistake", line = mistake.line, message = mistake.message.clone())
}

pub(super) fn snap(snap: GridSnap) -> String {
    match snap {
        GridSnap::OFF => tr!("editor-off"),
        GridSnap(step) => tr!("editor-meters", value = number_text(step)),
    }
}

pub(super) fn symmetry(symmetry: Symmetry) -> String {
    match symmetry {
        Symmetry::Off => tr!("editor-off"),
        Symmetry::LeftRight => tr!("editor-left-right"),
        Symmetry::TopBottom => tr!("editor-top-bottom"),
        Symmetry::Quarters => tr!("editor-quarters"),
        Symmetry::Turns(count) => tr!("editor-turns", count = count),
    }
}

pub(super) fn pattern(pattern: FloorPattern) -> String {
    match pattern {
        FloorPattern::Squares => tr!("editor-squares"),
        FloorPattern::Diamonds => tr!("editor-diamonds"),
        FloorPattern::Triangles => tr!("editor-triangles"),
        FloorPattern::Hexagons => tr!("editor-hexagons"),
    }
}

pub(super) fn offers(offers: &[PickupOffer], content: &Content) -> String {
    match *offers {
        [PickupOffer::AnyPowerUp] => tr!("editor-any-power-up"),
        [PickupOffer::AnyWeapon] => tr!("editor-any-weapon"),
        [PickupOffer::AnyPowerUp, PickupOffer::AnyWeapon] => tr!("editor-anything"),
        [PickupOffer::Only(Item::PowerUp(id))] => tr_content!(content.power_ups[id], name),
        [PickupOffer::Only(Item::Weapon(id))] => tr_content!(content.weapons[id], name),
        _ => tr!("editor-one-of", count = offers.len()),
    }
}

/// The editor's keys, each with what it does.
pub(super) fn keys(shortcut_key: &str) -> [(String, String); 10] {
    let with = |keys: &str| format!("{shortcut_key} {keys}");
    [
        (tr!("editor-play-key"), tr!("editor-key-play")),
        ("Q / E".to_owned(), tr!("editor-key-turn")),
        (tr!("prompt-arrows"), tr!("editor-key-nudge")),
        (tr!("prompt-shift"), tr!("editor-key-add")),
        (with("C / V"), tr!("editor-key-copy")),
        (with("Z / Y"), tr!("editor-key-undo")),
        (with("S"), tr!("editor-save")),
        ("G / M".to_owned(), tr!("editor-key-aids")),
        (tr!("prompt-wheel"), tr!("editor-key-zoom")),
        (tr!("prompt-right-click"), tr!("editor-key-pan")),
    ]
}
