//! The map's theme: one taken from another map, or mixed a color at a time.

use bankshot_content::{Color, FloorPattern, MapColors};
use bankshot_ui::{Response, Rows, Ui, tr, tr_content};
use bankshot_widgets::{Hsv, columns, stepped};

use super::labels;
use crate::model::{EditError, MapEditor};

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
        rows: &mut Rows,
        editor: &mut MapEditor,
    ) -> Result<(), EditError> {
        let (content, mut colors) = (editor.document().content().clone(), editor.layout().colors);
        let like = content.maps.ids().find(|&id| content.maps[id].colors == colors);
        let name = like.map_or(tr!("editor-own-theme"), |id| tr_content!(content.maps[id], name));
        if let Some(step) = ui.stepper(rows.row(), &tr!("editor-theme"), &name, true) {
            let start = like.unwrap_or_default();
            let mut others = (i32::from(like.is_some())..content.maps.count() as i32)
                .map(|steps| content.maps[content.maps.cycle(start, steps * step)].colors);
            colors = others.find(|&other| other != colors).unwrap_or(colors);
        }
        let pattern = labels::pattern(colors.pattern);
        if let Some(step) = ui.stepper(rows.row(), &tr!("editor-pattern"), &pattern, true) {
            colors.pattern = stepped(&FloorPattern::ALL.map(|(_, it)| it), colors.pattern, step);
        }

        self.swatches(ui, rows, parts(&mut colors).map(|color| *color));
        if let Some(color) = parts(&mut colors).into_iter().nth(self.part) {
            *color = self.mix(ui, rows, *color);
        }
        if colors == editor.layout().colors {
            return Ok(());
        }
        editor.change_map("colors", |layout| layout.colors = colors)
    }

    fn swatches(&mut self, ui: &mut Ui<'_>, rows: &mut Rows, colors: [Color; 4]) {
        let names =
            [tr!("editor-walls"), tr!("editor-accent"), tr!("editor-grid"), tr!("editor-floor")];
        let places = columns(rows.take(64.0), names.len(), Rows::GAP);
        for (index, ((name, color), place)) in names.iter().zip(colors).zip(places).enumerate() {
            let (response, is_chosen) = (ui.interact(("swatch", index), place), index == self.part);
            ui.widget_plate(place, Response { is_held: response.is_held || is_chosen, ..response });
            let (mut inside, theme) = (place.inset(5.0, 5.0), ui.theme);
            let ink = if is_chosen { theme.accent } else { theme.muted };
            ui.fitted(name, inside.cut_bottom(20.0), theme.small.centered().color(ink));
            ui.plate(inside, color.into(), theme.outline, 0.0);
            self.part = if response.is_activated { index } else { self.part };
        }
    }

    fn mix(&mut self, ui: &mut Ui<'_>, rows: &mut Rows, color: Color) -> Color {
        let mut hsv = self.mixed.filter(|&hsv| Color::from(hsv) == color).unwrap_or(color.into());
        for (name, number, most, step, unit) in [
            (tr!("wardrobe-hue"), &mut hsv.hue, 360.0, 5.0, "°"),
            (tr!("wardrobe-saturation"), &mut hsv.saturation, 100.0, 2.0, "%"),
            (tr!("wardrobe-brightness"), &mut hsv.value, 100.0, 2.0, "%"),
        ] {
            let shown = format!("{number:.0}{unit}");
            *number =
                ui.slider(rows.row(), &name, *number, 0.0..=most, step, &shown).unwrap_or(*number);
        }
        self.mixed = Some(hsv);
        ui.label(&Color::from(hsv).to_hex(), rows.take(22.0), ui.theme.small.centered());
        hsv.into()
    }
}
