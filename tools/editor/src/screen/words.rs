//! What the editor calls things.

use bankshot_content::{Content, FloorPattern, Item, Offer, Problems};
use bankshot_rules::Unreachable;
use bankshot_ui::{Prompt, Ui, tr, translated};
use bankshot_widgets::sentence;

use super::board::{Board, Tool};
use crate::model::{Fault, Role, Snap, Symmetry};

/// With two decimals at most, and none that says nothing.
pub(super) fn figure(number: f32) -> String {
    ((number * 100.0).round() / 100.0 + 0.0).to_string()
}

/// Of several problems in a file, the first.
pub(super) fn error(error: &anyhow::Error) -> String {
    match error.downcast_ref::<Problems>().and_then(|problems| problems.0.first()) {
        Some(problem) => problem.to_string(),
        None => sentence(&format!("{error:#}")),
    }
}

pub(super) fn role(role: Role) -> String {
    match role {
        Role::Wall => tr!("editor-wall"),
        Role::Spawn => tr!("editor-spawn"),
        Role::Pickup => tr!("editor-pickup"),
        Role::Hill => tr!("editor-hill"),
        Role::Portal => tr!("editor-portal"),
    }
}

pub(super) fn tool(tool: Tool) -> String {
    match tool {
        Tool::Select => tr!("editor-select"),
        Tool::Place(placed) => role(placed),
        Tool::Shot => tr!("editor-aim"),
        Tool::Pan => tr!("editor-pan"),
    }
}

/// How the tool in hand is worked.
pub(super) fn hint(ui: &Ui<'_>, board: &Board) -> String {
    let [accept, back] = [Prompt::Accept, Prompt::Back].map(|it| ui.prompt(it).unwrap_or_default());
    match board.tool {
        _ if board.cursor.is_some() => tr!("editor-hint-cursor", accept = accept, back = back),
        _ if board.is_focused && ui.pointer().is_none() && !accept.is_empty() => {
            tr!("editor-hint-no-pointer", accept = accept)
        }
        Tool::Select => tr!("editor-hint-select"),
        Tool::Place(Role::Wall) => tr!("editor-hint-wall"),
        Tool::Place(Role::Spawn) => tr!("editor-hint-spawn"),
        Tool::Place(Role::Pickup) => tr!("editor-hint-pickup"),
        Tool::Place(Role::Hill) => tr!("editor-hint-hill"),
        Tool::Place(Role::Portal) => tr!("editor-hint-portal"),
        Tool::Shot => tr!("editor-hint-aim"),
        Tool::Pan => tr!("editor-hint-pan"),
    }
}

pub(super) fn fault(of: Role, fault: Fault) -> String {
    let piece = role(of);
    match fault {
        Fault::Unreachable(Unreachable::Outside) | Fault::Beyond => {
            tr!("editor-outside", piece = piece)
        }
        Fault::Unreachable(Unreachable::Buried) => tr!("editor-buried", piece = piece),
        Fault::Unreachable(Unreachable::CutOff) => tr!("editor-cut-off", piece = piece),
        Fault::Stacked => tr!("editor-stacked", piece = piece),
    }
}

pub(super) fn snap(snap: Snap) -> String {
    if snap == Snap::OFF { tr!("editor-off") } else { tr!("editor-meters", value = figure(snap.0)) }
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

pub(super) fn offers(offers: &[Offer], content: &Content) -> String {
    match *offers {
        [Offer::AnyPowerUp] => tr!("editor-any-power-up"),
        [Offer::AnyWeapon] => tr!("editor-any-weapon"),
        [Offer::AnyPowerUp, Offer::AnyWeapon] => tr!("editor-anything"),
        [Offer::Only(Item::PowerUp(id))] => translated(&content.power_ups[id].name),
        [Offer::Only(Item::Weapon(id))] => translated(&content.weapons[id].name),
        _ => tr!("editor-one-of", count = offers.len()),
    }
}
