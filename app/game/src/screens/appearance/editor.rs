//! Mixes and names a palette.

use bankshot_content::{CatalogEntry, Color, Palette};
use bankshot_gfx::Rect;
use bankshot_rules::clean_text;
use bankshot_scene::OrbColors;
use bankshot_ui::{Button, TextField, Ui, UiSound, tr, tr_content};
use bankshot_widgets::{CutWithGap, Hsv, error_paragraph, halves};

use super::store::PaletteDraft;

const MAX_NAME_CHARS: usize = 24;
/// Any darker, and an orb would be lost on the floor.
const LEAST_BRIGHTNESS: f32 = 50.0;
const HUE_STEP: f32 = 5.0;
const PERCENT_STEP: f32 = 5.0;

pub(super) enum PaletteEditorOutcome {
    Save,
    Cancel,
}

pub(super) struct PaletteEditor {
    /// The id of the palette that is being changed, unless this is a new one.
    replaces: Option<String>,
    name: TextField,
    /// The body's and the accent's.
    colors: [Hsv; 2],
    tab: usize,
    problem: Option<String>,
}

impl PaletteEditor {
    pub(super) fn fresh() -> Self {
        let color =
            Hsv { hue: f32::from(fastrand::u8(..72)) * HUE_STEP, saturation: 80.0, value: 100.0 };
        Self::of(&tr!("wardrobe-unnamed"), [color.into(), Color::WHITE])
    }

    pub(super) fn copying(palette: &CatalogEntry<Palette>) -> Self {
        let name = tr!("wardrobe-copy-of", name = tr_content!(palette, name));
        Self::of(&name, [palette.color, palette.accent])
    }

    pub(super) fn changing(palette: &CatalogEntry<Palette>) -> Self {
        let replaces = Some(palette.id().to_owned());
        Self { replaces, ..Self::of(&palette.name, [palette.color, palette.accent]) }
    }

    fn of(name: &str, colors: [Color; 2]) -> Self {
        let name = TextField::new(name, MAX_NAME_CHARS);
        Self { replaces: None, name, colors: colors.map(Hsv::from), tab: 0, problem: None }
    }

    pub(super) fn paint(&self) -> OrbColors {
        let [color, accent] = self.colors.map(|color| Color::from(color).into());
        OrbColors { color, accent }
    }

    pub(super) fn draft(&self) -> PaletteDraft {
        let [color, accent] = self.colors.map(Color::from);
        let name = clean_text(self.name.text(), MAX_NAME_CHARS);
        let name = if name.is_empty() { tr!("wardrobe-unnamed") } else { name };
        PaletteDraft { replaces: self.replaces.clone(), name, color, accent }
    }

    /// Says why it was not saved. The draft stays, for another try.
    pub(super) fn fail(&mut self, ui: &mut Ui<'_>, problem: String) {
        ui.play(UiSound::Error);
        self.problem = Some(problem);
    }

    pub(super) fn frame(
        &mut self,
        ui: &mut Ui<'_>,
        mut area: Rect,
    ) -> Option<PaletteEditorOutcome> {
        let theme = ui.theme;
        let buttons = area.take_bottom(theme.button, theme.gap);
        if let Some(problem) = &self.problem {
            error_paragraph(ui, &mut area, problem);
        }

        ui.prefer_focus(tr!("wardrobe-hue"));
        ui.list("editor", area, |ui, rows| {
            let height = theme.row.max(theme.button);
            ui.text_field(rows.take(height), &tr!("wardrobe-name"), &mut self.name);
            let parts = [tr!("wardrobe-body"), tr!("wardrobe-accent")];
            self.tab = ui.tabs(rows.take(height), &parts, self.tab).unwrap_or(self.tab);
            self.colors[self.tab].sliders(ui, rows, height, PERCENT_STEP, LEAST_BRIGHTNESS);
            if !ui.is_compact() {
                self.swatches(ui, rows.take(96.0));
                ui.label(&tr!("wardrobe-where"), rows.take(56.0), theme.small.wrap(rows.width()));
            }
        });

        let [save, cancel] = halves(buttons, theme.gap / 2.0);
        let is_saved = ui.button(save, Button::new(&tr!("wardrobe-save")).primary(true));
        let is_dropped = ui.button(cancel, Button::new(&tr!("cancel"))) || ui.take_back();
        is_saved
            .then_some(PaletteEditorOutcome::Save)
            .or(is_dropped.then_some(PaletteEditorOutcome::Cancel))
    }

    fn swatches(&self, ui: &mut Ui<'_>, area: Rect) {
        for (color, half) in self.colors.map(Color::from).into_iter().zip(halves(area, 0.0)) {
            let mut swatch = half.inset(2.0, ui.theme.gap);
            ui.label(&color.to_hex(), swatch.cut_bottom(24.0), ui.theme.small.centered());
            ui.fill(swatch, color.into());
        }
    }
}
