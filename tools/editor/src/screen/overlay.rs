//! The map, and all that the editor draws over it.

use bankshot_gfx::{Color, Rect, Shape};
use bankshot_scene::draw_map_plan;
use bankshot_ui::Ui;
use glam::{Vec2, vec2};

use super::{
    labels,
    map_widget::{EditorTool, MapWidget},
    viewport::Viewport,
};
use crate::model::{DragHandle, MapEditor, Piece, PieceKind};

/// More flaws than this are ringed, but not spelled out.
const MAX_CAPTIONS: usize = 12;
const CAPTION_HEIGHT: f32 = 20.0;
/// How far an outline stands off its piece, in the page's units.
const CLEARANCE: f32 = 3.0;

/// Returns how the traced shot flies, in words.
pub(super) fn draw(ui: &mut Ui<'_>, map_widget: &MapWidget, editor: &MapEditor) -> Option<String> {
    let view = &map_widget.view;
    let layout = editor.layout();
    let content = editor.document().content();
    let map = layout.map();
    let arena = Rect::centered(view.point(Vec2::ZERO), layout.size * view.scale());
    ui.clipped(view.area, |ui| {
        let pixels = ui.to_pixels(arena);
        let seconds = map_widget.aids.motion_seconds.unwrap_or(0.0);
        draw_map_plan(ui.canvas(), content, &map, pixels, seconds);
        if let Some(heat_map) = &map_widget.aids.heat_map {
            heat_map.draw(ui, view, layout.size);
        }
        for seam in editor.symmetry.seams() {
            let end = seam * (layout.size / 2.0 / seam.abs()).min_element();
            ui.line(&[arena.center(), view.point(end)], 1.0, ui.theme.text.alpha(0.3), 0.0);
        }
        // A match cuts a wall off at the arena's edge.
        let is_outside = |corner: &Vec2| corner.abs().cmpgt(layout.size / 2.0 + 0.01).any();
        let sticks_out = |wall: &&Piece| wall.corners(0.0).iter().any(is_outside);
        for wall in layout.all(PieceKind::Wall).filter(sticks_out) {
            outline(ui, view, wall, 0.0, ui.theme.muted.alpha(0.35));
        }

        let hover = if map_widget.has_stroke() { None } else { map_widget.hover };
        let is_bare = hover.is_some_and(|it| layout.piece_at(it.at, it.reach).is_none());
        let shoots = map_widget.tool == EditorTool::Shot
            || (map_widget.tool == EditorTool::Select && is_bare && editor.selection().is_empty());
        let from = if shoots { hover.map(|it| it.at) } else { None };
        let shot = map_widget.shot_preview.draw(ui, view, (content, &map), from, seconds);

        flaws(ui, view, editor);
        selection(ui, map_widget, editor);
        let pointed = hover.and_then(|hover| match map_widget.tool {
            EditorTool::Place(role) => Some(editor.placement_preview(role, hover.at)),
            EditorTool::Select if editor.handle_at(hover).is_none() => {
                layout.piece_at(hover.at, hover.reach).cloned()
            }
            EditorTool::Select | EditorTool::Shot | EditorTool::Pan => None,
        });
        if let Some(piece) = pointed {
            outline(ui, view, &piece, 0.0, ui.theme.text.alpha(0.6));
        }
        if let Some(cursor) = map_widget.cursor.map(|cursor| view.point(cursor)) {
            for arm in [Vec2::X, Vec2::Y] {
                ui.line(&[cursor - 10.0 * arm, cursor + 10.0 * arm], 2.0, ui.theme.text, 0.5);
            }
        }
        shot
    })
}

fn selection(ui: &mut Ui<'_>, map_widget: &MapWidget, editor: &MapEditor) {
    let view = &map_widget.view;
    let theme = ui.theme;
    let layout = editor.layout();
    // Finding twins takes a pass over the map for each piece.
    let few = Some(editor.selection()).filter(|ids| ids.len() <= 64).unwrap_or_default();
    let twins = editor.symmetry.twins(layout, few);
    for twin in twins.into_iter().filter_map(|id| layout.get(id)) {
        highlight(ui, view, twin, theme.accent.alpha(0.45));
    }
    for piece in editor.selected() {
        highlight(ui, view, piece, theme.accent);
    }
    if let Some(corners) = editor.selection_box() {
        let [one, other] = corners.map(|it| view.point(it));
        let selection_box = Rect { min: one.min(other), max: one.max(other) };
        ui.plate(selection_box, theme.accent.alpha(0.08), theme.accent.alpha(0.6), 0.0);
    }
    if map_widget.tool != EditorTool::Select {
        return;
    }
    let pointed = map_widget.hover.and_then(|hover| editor.handle_at(hover));
    let handles = editor.handles(map_widget.reach(ui));
    let foot = handles.iter().find(|(it, _)| *it == DragHandle::Size(Vec2::Y));
    for &(handle, place) in &handles {
        let place = view.point(place);
        let grown = f32::from(pointed == Some(handle));
        let is_knob = handle == DragHandle::Turn;
        let color = if is_knob || handle == DragHandle::Motion { theme.gold } else { theme.text };
        if is_knob && let Some(&(_, foot)) = foot {
            ui.line(&[view.point(foot), place], 1.0, color, 0.0);
        }
        ui.dot(place, 3.5 + 2.0 * grown + f32::from(is_knob), color, 0.4 * grown);
    }
}

fn flaws(ui: &mut Ui<'_>, view: &Viewport, editor: &MapEditor) {
    let mut taken = Vec::<Rect>::new();
    let (chosen, others): (Vec<_>, Vec<_>) =
        editor.flaws().iter().copied().partition(|flaw| editor.selection().contains(&flaw.piece));
    let (layout, document) = (editor.layout(), editor.document());
    let mistakes = document
        .mistakes()
        .iter()
        .filter_map(|mistake| Some((layout.get(mistake.piece?)?, true, labels::mistake(mistake))));
    let flaws = chosen.into_iter().chain(others).filter_map(|flaw| {
        let piece = layout.get(flaw.piece)?;
        let text = labels::fault(piece.role, flaw.fault, document.content());
        Some((piece, flaw.fault.is_fatal(), text))
    });
    for (piece, is_fatal, text) in mistakes.chain(flaws) {
        let color = if is_fatal { ui.theme.danger } else { ui.theme.gold };
        outline(ui, view, piece, 2.0 * CLEARANCE, color);
        if taken.len() == MAX_CAPTIONS {
            continue;
        }
        // One that is out of sight is named at the nearest edge.
        let style = ui.theme.small.centered().color(color);
        let size =
            vec2((ui.measure(&text, style).x + 14.0).min(view.area.width() - 2.0), CAPTION_HEIGHT);
        let heights = piece.corners(0.0).map(|corner| view.point(corner).y);
        let lowest = heights.into_iter().fold(f32::MIN, f32::max);
        let room = view.area.inset(size.x / 2.0, size.y / 2.0);
        let center = view.point(piece.at).with_y(lowest + CAPTION_HEIGHT).clamp(room.min, room.max);
        let caption = Rect::centered(center, size);
        if taken.iter().all(|other| !other.overlaps(caption)) {
            ui.plate(caption, ui.theme.panel, color.alpha(0.6), 0.0);
            ui.fitted(&text, caption, style);
            taken.push(caption);
        }
    }
}

fn highlight(ui: &mut Ui<'_>, view: &Viewport, piece: &Piece, color: Color) {
    for center in piece.centers() {
        let shape = shape(ui, view, (piece, center), CLEARANCE);
        ui.canvas().draw(shape.fill(color.alpha(0.25)).stroke(2.0, color));
    }
}

fn outline(ui: &mut Ui<'_>, view: &Viewport, piece: &Piece, clearance: f32, color: Color) {
    for center in piece.centers() {
        let shape = shape(ui, view, (piece, center), clearance);
        ui.canvas().draw(shape.stroke(1.5, color));
    }
}

fn shape(ui: &Ui<'_>, view: &Viewport, (piece, center): (&Piece, Vec2), clearance: f32) -> Shape {
    let size = piece.size * view.scale() + 2.0 * clearance;
    let shape = Shape::rect(ui.to_pixels(Rect::centered(view.point(center), size)));
    if piece.is_round {
        shape.rounded(f32::MAX)
    } else {
        shape.rotated(-piece.yaw_degrees.to_radians())
    }
}
