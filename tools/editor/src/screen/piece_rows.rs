//! The rows of the panel that change the selected pieces.

use bankshot_content::{Content, Item, Motion, PickupOffer};
use bankshot_rules::Team;
use bankshot_scene::team_name;
use bankshot_ui::{ListRows, Ui, tr, tr_content};
use bankshot_widgets::{chooser, stepped};
use glam::Vec2;

use super::{
    labels,
    steppers::{meters, stepper},
};
use crate::model::{EditResult, MapEditor, Piece, PieceKind};

/// A wall is often thinner than the grid.
const THICKNESS_STEP: f32 = 0.1;
const USUAL_SPIN: f32 = 30.0;
const SPIN_STEP: f32 = 5.0;
const USUAL_SLIDE: Vec2 = Vec2::new(0.0, 3.0);
const PERIOD_STEP: f32 = 0.5;

/// Each shows the `first` piece's value, and a step changes every selected piece that has one.
pub(super) fn rows(
    ui: &mut Ui<'_>,
    rows: &mut ListRows,
    editor: &mut MapEditor,
    first: &Piece,
) -> EditResult {
    let snap = editor.snap;
    let role = first.role;
    let mut outcome = make_up(ui, rows, editor, first);
    for (name, axis) in [("X", Vec2::X), ("Y", Vec2::Y)] {
        if let Some(step) = meters(ui, rows, name, first.at.dot(axis)) {
            outcome = editor.change(name, |piece| piece.at += axis * step * snap.0);
        }
    }
    let sizes = match role {
        PieceKind::Spawn | PieceKind::Pickup => Vec::new(),
        _ if first.is_round => {
            vec![(tr!("editor-radius"), first.radius(), Vec2::splat(2.0 * snap.0))]
        }
        _ => vec![
            (tr!("editor-length"), first.size.x, Vec2::X * snap.0),
            (tr!("editor-thickness"), first.size.y, Vec2::Y * snap.0.min(THICKNESS_STEP)),
        ],
    };
    for (name, value, growth) in sizes {
        if let Some(step) = meters(ui, rows, &name, value) {
            outcome = editor.change(&name, |piece| {
                if piece.role == role {
                    piece.resize(piece.size + step * growth);
                }
            });
        }
    }
    if !first.is_round || role == PieceKind::Zone || editor.selection().len() > 1 {
        let degrees = format!("{}°", labels::number_text(first.yaw_degrees));
        if let Some(step) = ui.stepper(rows.row(), &tr!("editor-angle"), &degrees, true) {
            outcome = editor.turn(step as f32 * snap.degrees());
        }
    }
    if role == PieceKind::Pickup {
        let content = editor.document().content().clone();
        let gives = labels::offers(&first.gives, &content);
        if let Some(step) = ui.stepper(rows.row(), &tr!("editor-gives"), &gives, true) {
            let next = next_offers(&first.gives, step, &content);
            outcome = editor.change("gives", |piece| {
                if piece.role == role {
                    piece.gives.clone_from(&next);
                }
            });
        }
    }
    outcome.and(motion(ui, rows, editor, first))
}

/// The shape, the material, the floor or the team.
fn make_up(
    ui: &mut Ui<'_>,
    rows: &mut ListRows,
    editor: &mut MapEditor,
    first: &Piece,
) -> EditResult {
    let content = editor.document().content().clone();
    let mut new = first.clone();
    if first.role.has_outline() {
        let shown = if first.is_round { tr!("editor-round") } else { tr!("editor-box") };
        chooser(ui, rows.row(), &tr!("editor-shape"), &shown, &[false, true], &mut new.is_round);
    }
    match first.role {
        PieceKind::Wall => {
            let shown = first
                .material
                .map_or(tr!("editor-solid"), |id| tr_content!(content.materials[id], name));
            let all: Vec<_> = [None].into_iter().chain(content.materials.ids().map(Some)).collect();
            chooser(ui, rows.row(), &tr!("editor-material"), &shown, &all, &mut new.material);
        }
        PieceKind::Zone => {
            let shown = tr_content!(content.floors[first.floor.unwrap_or_default()], name);
            let all: Vec<_> = content.floors.ids().map(Some).collect();
            chooser(ui, rows.row(), &tr!("editor-floor"), &shown, &all, &mut new.floor);
        }
        PieceKind::Spawn => {
            let shown =
                first.team.map_or(tr!("editor-anyone"), |it| team_name(&content, Team::BOTH[it]));
            chooser(
                ui,
                rows.row(),
                &tr!("lobby-team"),
                &shown,
                &[None, Some(0), Some(1)],
                &mut new.team,
            );
        }
        _ => {}
    }
    if new == *first {
        return Ok(());
    }
    editor.change("make-up", |piece| {
        if piece.role == first.role && new.is_round != first.is_round {
            piece.set_round(new.is_round);
        } else if piece.role == first.role {
            piece.material = new.material;
            piece.floor = new.floor;
            piece.team = new.team;
        }
    })
}

fn motion(
    ui: &mut Ui<'_>,
    rows: &mut ListRows,
    editor: &mut MapEditor,
    first: &Piece,
) -> EditResult {
    if first.role != PieceKind::Wall {
        return Ok(());
    }
    let spin = |pivot| Some(Motion::Spin { degrees_per_second: USUAL_SPIN, pivot });
    let slide = Some(Motion::Slide { offset: USUAL_SLIDE, seconds: Motion::USUAL_PERIOD });
    let (present, name) = match first.motion {
        None => (None, tr!("editor-still")),
        Some(Motion::Spin { pivot: None, .. }) => (spin(None), tr!("editor-spins")),
        Some(Motion::Spin { .. }) => (spin(Some(Vec2::ZERO)), tr!("editor-orbits")),
        Some(Motion::Slide { .. }) => (slide, tr!("editor-slides")),
    };
    let mut new = first.motion;
    if let Some(step) = ui.stepper(rows.row(), &tr!("editor-motion"), &name, true) {
        new = stepped(&[None, spin(None), spin(Some(Vec2::ZERO)), slide], present, step);
    }
    let snap = editor.snap.0;
    let adjust = |ui: &mut Ui<'_>, rows: &mut ListRows, point: &mut Vec2, names: [String; 2]| {
        for (axis, name) in names.iter().enumerate() {
            point[axis] += snap * meters(ui, rows, name, point[axis]).unwrap_or(0.0);
        }
    };
    match &mut new {
        None => {}
        Some(Motion::Spin { degrees_per_second: speed, pivot }) => {
            let shown = tr!("editor-degrees-a-second", value = labels::number_text(*speed));
            let step = stepper(ui, rows, &tr!("editor-speed"), &shown).unwrap_or(0.0);
            *speed =
                (*speed + SPIN_STEP * step).clamp(*Motion::SPINS.start(), *Motion::SPINS.end());
            if let Some(pivot) = pivot {
                adjust(ui, rows, pivot, ["X", "Y"].map(|axis| tr!("editor-pivot", axis = axis)));
            }
        }
        Some(Motion::Slide { offset, seconds }) => {
            adjust(ui, rows, offset, ["X", "Y"].map(|axis| tr!("editor-slide", axis = axis)));
            let shown = tr!("seconds", value = labels::number_text(*seconds));
            let step = stepper(ui, rows, &tr!("editor-period"), &shown).unwrap_or(0.0);
            *seconds = (*seconds + PERIOD_STEP * step)
                .clamp(*Motion::PERIODS.start(), *Motion::PERIODS.end());
        }
    }
    if new == first.motion {
        return Ok(());
    }
    editor.change("motion", |piece| {
        if piece.role == PieceKind::Wall {
            piece.motion = new;
        }
    })
}

fn next_offers(gives: &[PickupOffer], step: i32, content: &Content) -> Vec<PickupOffer> {
    let any = [PickupOffer::AnyPowerUp, PickupOffer::AnyWeapon];
    let items =
        content.power_ups.ids().map(Item::PowerUp).chain(content.weapons.ids().map(Item::Weapon));
    let singles: Vec<_> = items.map(PickupOffer::Only).collect();
    let choices: Vec<_> = any.chunks(1).chain([&any[..]]).chain(singles.chunks(1)).collect();
    // A list that was typed by hand is none of these.
    if choices.contains(&gives) { stepped(&choices, gives, step) } else { choices[0] }.to_vec()
}
