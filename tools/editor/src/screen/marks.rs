//! The map, and all that the editor draws over it.

use bankshot_gfx::{Color, Rect, Shape};
use bankshot_scene::draw_blueprint;
use bankshot_ui::Ui;
use glam::{Vec2, vec2};

use super::{
    board::{Board, Tool},
    viewport::Viewport,
    words,
};
use crate::model::{Handle, Piece, Role, Workbench};

/// More flaws than this are ringed, but not spelled out.
const MAX_CAPTIONS: usize = 12;
const CAPTION_HEIGHT: f32 = 20.0;
/// How far an outline stands off its piece, in the stage's units.
const CLEARANCE: f32 = 3.0;

/// Returns how the traced shot flies, in words.
pub(super) fn draw(ui: &mut Ui<'_>, board: &Board, bench: &Workbench) -> Option<String> {
    let (view, layout, theme) = (&board.view, bench.layout(), ui.theme);
    let (content, map) = (bench.document().content(), layout.map());
    let arena = Rect::centered(view.point(Vec2::ZERO), layout.size * view.scale());
    ui.clipped(view.area, |ui| {
        let pixels = ui.to_pixels(arena);
        draw_blueprint(ui.canvas(), content, &map, pixels);
        for seam in bench.symmetry.seams() {
            let end = seam * (layout.size / 2.0 / seam.abs()).min_element();
            ui.line(&[arena.center(), view.point(end)], 1.0, theme.text.alpha(0.3), 0.0);
        }
        // A match cuts a wall off at the arena's edge.
        let sticks_out = |wall: &&Piece| {
            wall.corners(0.0)
                .iter()
                .any(|corner| corner.abs().cmpgt(layout.size / 2.0 + 0.01).any())
        };
        for wall in layout.all(Role::Wall).filter(sticks_out) {
            outline(ui, view, wall, 0.0, theme.muted.alpha(0.35));
        }

        let hover = board.hover.filter(|_| !board.is_at_work());
        let is_bare = hover.is_some_and(|it| layout.piece_at(it.at, it.reach).is_none());
        let shoots = board.tool == Tool::Shot
            || (board.tool == Tool::Select && is_bare && bench.selection().is_empty());
        let shot =
            board.tracer.draw(ui, view, (content, &map), hover.filter(|_| shoots).map(|it| it.at));

        flaws(ui, view, bench);
        selection(ui, board, bench);
        let pointed = hover.and_then(|hover| match board.tool {
            Tool::Place(role) => Some(bench.ghost(role, hover.at)),
            Tool::Select if bench.handle_at(hover).is_none() => {
                layout.piece_at(hover.at, hover.reach).cloned()
            }
            Tool::Select | Tool::Shot | Tool::Pan => None,
        });
        if let Some(piece) = pointed {
            outline(ui, view, &piece, 0.0, theme.text.alpha(0.6));
        }
        if let Some(cursor) = board.cursor.map(|cursor| view.point(cursor)) {
            for arm in [Vec2::X, Vec2::Y] {
                ui.line(&[cursor - 10.0 * arm, cursor + 10.0 * arm], 2.0, theme.text, 0.5);
            }
        }
        shot
    })
}

fn selection(ui: &mut Ui<'_>, board: &Board, bench: &Workbench) {
    let (view, theme) = (&board.view, ui.theme);
    // Finding twins takes a pass over the map for each piece.
    let few = Some(bench.selection()).filter(|ids| ids.len() <= 64).unwrap_or_default();
    for twin in bench
        .symmetry
        .twins(bench.layout(), few)
        .into_iter()
        .filter_map(|id| bench.layout().get(id))
    {
        highlight(ui, view, twin, theme.accent.alpha(0.45));
    }
    for piece in bench.selected() {
        highlight(ui, view, piece, theme.accent);
    }
    if let Some([one, other]) = bench.lasso().map(|corners| corners.map(|it| view.point(it))) {
        let lasso = Rect { min: one.min(other), max: one.max(other) };
        ui.plate(lasso, theme.accent.alpha(0.08), theme.accent.alpha(0.6), 0.0);
    }
    let pointed = board.hover.and_then(|hover| bench.handle_at(hover));
    let handles = bench.handles(board.reach(ui));
    for &(handle, place) in handles.iter().filter(|_| board.tool == Tool::Select) {
        let (place, grown) = (view.point(place), f32::from(pointed == Some(handle)));
        let color = if handle == Handle::Turn { theme.gold } else { theme.text };
        if handle == Handle::Turn {
            let stem = handles.iter().filter(|(it, _)| *it == Handle::Size(Vec2::Y));
            stem.for_each(|&(_, foot)| ui.line(&[view.point(foot), place], 1.0, color, 0.0));
        }
        ui.dot(place, 3.5 + 2.0 * grown + f32::from(handle == Handle::Turn), color, 0.4 * grown);
    }
}

fn flaws(ui: &mut Ui<'_>, view: &Viewport, bench: &Workbench) {
    let (theme, mut taken) = (ui.theme, Vec::<Rect>::new());
    let (chosen, others): (Vec<_>, Vec<_>) =
        bench.flaws().iter().copied().partition(|flaw| bench.selection().contains(&flaw.piece));
    for flaw in chosen.into_iter().chain(others) {
        let Some(piece) = bench.layout().get(flaw.piece) else { continue };
        let color = if flaw.fault.is_fatal() { theme.danger } else { theme.gold };
        outline(ui, view, piece, 2.0 * CLEARANCE, color);
        if taken.len() == MAX_CAPTIONS {
            continue;
        }
        // One that is out of sight is named at the nearest edge.
        let (text, style) =
            (words::fault(piece.role, flaw.fault), theme.small.centered().color(color));
        let size = vec2(ui.measure(&text, style).x + 14.0, CAPTION_HEIGHT);
        let lowest = piece
            .corners(0.0)
            .map(|corner| view.point(corner).y)
            .into_iter()
            .fold(f32::MIN, f32::max);
        let room = view.area.inset(size.x / 2.0, size.y / 2.0);
        let center = view.point(piece.at).with_y(lowest + CAPTION_HEIGHT).clamp(room.min, room.max);
        let caption = Rect::centered(center, size);
        if taken.iter().all(|other| !other.overlaps(caption)) {
            ui.plate(caption, theme.panel, color.alpha(0.6), 0.0);
            ui.label(&text, caption, style);
            taken.push(caption);
        }
    }
}

fn highlight(ui: &mut Ui<'_>, view: &Viewport, piece: &Piece, color: Color) {
    let shape = shape(ui, view, piece, CLEARANCE);
    ui.canvas().draw(shape.fill(color.alpha(0.25)).stroke(2.0, color));
}

fn outline(ui: &mut Ui<'_>, view: &Viewport, piece: &Piece, clearance: f32, color: Color) {
    let shape = shape(ui, view, piece, clearance);
    ui.canvas().draw(shape.stroke(1.5, color));
}

fn shape(ui: &Ui<'_>, view: &Viewport, piece: &Piece, clearance: f32) -> Shape {
    let size = piece.size * view.scale() + 2.0 * clearance;
    let shape = Shape::rect(ui.to_pixels(Rect::centered(view.point(piece.at), size)));
    match piece.role {
        Role::Wall => shape.rotated(-piece.yaw_degrees.to_radians()),
        _ => shape.rounded(f32::MAX),
    }
}
