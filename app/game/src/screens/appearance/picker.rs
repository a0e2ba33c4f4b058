//! The looks and the palettes, as tiles.

use std::hash::Hash;

use bankshot_content::{Appearance, ColorBlindness, Content, Id, Palette};
use bankshot_gfx::Rect;
use bankshot_scene::{OrbLook, UiFigures};
use bankshot_ui::{Button, ListRows, Ui, tr, tr_content};
use bankshot_widgets::{CutWithGap, columns, selectable_tile, tiles};
use glam::vec2;

use super::editor::PaletteEditor;

const COLUMNS: usize = 8;

pub(super) enum AppearanceChoice {
    Appearance(Id<Appearance>),
    Palette(Id<Palette>),
    Edit(PaletteEditor),
}

/// `is_own` says whether the palette that is worn was made here, and so can be changed here.
pub(super) fn frame(
    ui: &mut Ui<'_>,
    mut area: Rect,
    content: &Content,
    worn: OrbLook,
    is_own: bool,
) -> Option<AppearanceChoice> {
    let buttons = area.take_bottom(ui.theme.button, ui.theme.gap);
    ui.prefer_focus(("look", worn.appearance.index()));

    let palette = &content.palettes[worn.palette];
    let pick = ui.list("wardrobe", area, |ui, rows| {
        let mut pick = None;
        let name = tr_content!(content.appearances[worn.appearance], name);
        heading(ui, rows, &tr!("wardrobe-look"), &name);
        let looks: Vec<_> = content.appearances.ids().collect();
        let height = if ui.is_compact() { 56.0 } else { 124.0 };
        let places = tiles(rows, looks.len(), COLUMNS / 2, height);
        for (appearance, place) in looks.into_iter().zip(places) {
            if tile(ui, ("look", appearance.index()), place, appearance == worn.appearance) {
                pick = Some(AppearanceChoice::Appearance(appearance));
            }
            let radius = 0.25 * place.size().min_element();
            let look = OrbLook { appearance, ..worn };
            ui.orb(content, look, place.center(), radius, vec2(1.0, -0.5));
        }

        heading(ui, rows, &tr!("wardrobe-palette"), &tr_content!(palette, name));
        let swatch = if ui.is_compact() { 52.0 } else { 62.0 };
        let palettes: Vec<_> = content.palettes.ids().collect();
        for (&id, place) in palettes.iter().zip(tiles(rows, palettes.len(), COLUMNS, swatch)) {
            if tile(ui, ("palette", id.index()), place, id == worn.palette) {
                pick = Some(AppearanceChoice::Palette(id));
            }
            let Palette { color, accent, .. } = *content.palettes[id];
            ui.dot(place.center(), 0.28 * swatch, color.into(), 0.4);
            ui.dot(place.center(), 0.1 * swatch, accent.into(), 0.0);
        }
        let note = if is_own { tr!("wardrobe-own") } else { safety(palette) };
        ui.label(&note, rows.take(38.0), ui.theme.small.wrap(rows.width()));
        pick
    });

    let mut places = columns(buttons, 3, ui.theme.gap / 2.0);
    let mut press = |text: String, is_enabled| {
        places.next().is_some_and(|place| ui.button(place, Button::new(&text).enabled(is_enabled)))
    };
    let new = press(tr!("wardrobe-new"), true).then(PaletteEditor::fresh);
    let copy = press(tr!("wardrobe-copy"), true).then(|| PaletteEditor::copying(palette));
    let changed = press(tr!("wardrobe-edit"), is_own).then(|| PaletteEditor::changing(palette));
    changed.or(copy).or(new).map(AppearanceChoice::Edit).or(pick)
}

fn safety(palette: &Palette) -> String {
    let is_safe = |kind| palette.safe_for.contains(&kind);
    match [ColorBlindness::RedGreen, ColorBlindness::BlueYellow].map(is_safe) {
        [true, true] => tr!("wardrobe-safe-both"),
        [true, false] => tr!("wardrobe-safe-red-green"),
        [false, true] => tr!("wardrobe-safe-blue-yellow"),
        [false, false] => String::new(),
    }
}

fn heading(ui: &mut Ui<'_>, rows: &mut ListRows, caption: &str, name: &str) {
    let mut row = rows.take(if ui.is_compact() { 24.0 } else { 36.0 });
    let taken = ui.label(&caption.to_uppercase(), row, ui.theme.caption);
    row.cut_left(taken.width() + ui.theme.gap);
    ui.label(name, row, ui.theme.strong);
}

/// The chosen one has a check mark, so that it does not depend on color.
fn tile(ui: &mut Ui<'_>, key: impl Hash, place: Rect, is_chosen: bool) -> bool {
    let is_pressed = selectable_tile(ui, key, place, is_chosen);
    if is_chosen {
        ui.check_mark(place.at(1.0, 0.0) + vec2(-11.0, 10.0), ui.theme.text);
    }
    is_pressed
}
