//! The map's theme: one taken from another map, or mixed a color at a time.

use bankshot_content::{Color, FloorPattern, MapColors};
use bankshot_ui::{ListRows, Ui, tr, tr_content};
use bankshot_widgets::{Hsv, chooser, columns, selectable_tile};

use super::labels;
use crate::model::{EditResult, MapEditor};

#[derive(Default)]
pub(super) struct ColorPanel {
    /// Which of the four colors the sliders work on.
    part: usize,
    /// As last mixed. Black or gray has no hue to find again.
    mixed: Option<Hsv>,
}

fn parts(colors: &mut MapColors) -> [&mut Color; 4] {
    [&mut colors.wall, &mut colors.accent, &mut colors.grid, &mut colors.floor]
}

impl ColorPanel {
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui<'_>,
        rows: &mut ListRows,
        editor: &mut MapEditor,
    ) -> EditResult {
        let content = editor.document().content().clone();
        let mut colors = editor.layout().colors;
        let like = content.maps.ids().find(|&id| content.maps[id].colors == colors);
        let name = like.map_or(tr!("editor-own-theme"), |id| tr_content!(content.maps[id], name));
        if let Some(step) = ui.stepper(rows.row(), &tr!("editor-theme"), &name, true) {
            let start = like.unwrap_or_default();
            let mut others = (i32::from(like.is_some())..content.maps.count() as i32)
                .map(|steps| content.maps[content.maps.cycle(start, steps * step)].colors);
            colors = others.find(|&other| other != colors).unwrap_or(colors);
        }
        let pattern = labels::pattern(colors.pattern);
        let patterns = FloorPattern::ALL.map(|(_, it)| it);
        chooser(ui, rows.row(), &tr!("editor-pattern"), &pattern, &patterns, &mut colors.pattern);

        self.swatches(ui, rows, parts(&mut colors).map(|color| *color));
        if let Some(color) = parts(&mut colors).into_iter().nth(self.part) {
            *color = self.mix(ui, rows, *color);
        }
        if colors == editor.layout().colors {
            return Ok(());
        }
        editor.change_map("colors", |layout| layout.colors = colors)
    }

    fn swatches(&mut self, ui: &mut Ui<'_>, rows: &mut ListRows, colors: [Color; 4]) {
        let names =
            [tr!("editor-walls"), tr!("editor-accent"), tr!("editor-grid"), tr!("editor-floor")];
        let places = columns(rows.take(64.0), names.len(), ListRows::GAP);
        for (index, ((name, color), place)) in names.iter().zip(colors).zip(places).enumerate() {
            let is_chosen = index == self.part;
            if selectable_tile(ui, ("swatch", index), place, is_chosen) {
                self.part = index;
            }
            let mut inside = place.inset(5.0, 5.0);
            let ink = if is_chosen { ui.theme.accent } else { ui.theme.muted };
            ui.fitted(name, inside.cut_bottom(20.0), ui.theme.small.centered().color(ink));
            ui.plate(inside, color.into(), ui.theme.outline, 0.0);
        }
    }

    fn mix(&mut self, ui: &mut Ui<'_>, rows: &mut ListRows, color: Color) -> Color {
        let mut hsv = self.mixed.filter(|&hsv| Color::from(hsv) == color).unwrap_or(color.into());
        hsv.sliders(ui, rows, ui.theme.row, 2.0, 0.0);
        self.mixed = Some(hsv);
        ui.label(&Color::from(hsv).to_hex(), rows.take(22.0), ui.theme.small.centered());
        hsv.into()
    }
}
