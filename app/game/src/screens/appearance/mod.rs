//! The appearance screen: a live preview, the looks and palettes to pick from, and a palette editor.

mod editor;
mod picker;
mod store;

use bankshot_content::Content;
use bankshot_errors::Translate;
use bankshot_gfx::Rect;
use bankshot_scene::{AppearancePreview, OrbColors, OrbLook};
use bankshot_ui::{Button, Ui, tr};
use bankshot_widgets::{CutWithGap, sentence};

use self::{
    editor::{PaletteEditor, PaletteEditorOutcome},
    picker::AppearanceChoice,
    store::PaletteStore,
};
use crate::{GameState, Screen, Transition};

/// The share of the page's width that the preview takes.
const PREVIEW_SHARE: f32 = 0.48;

#[derive(Default)]
pub(crate) struct AppearanceScreen {
    preview: AppearancePreview,
    editor: Option<PaletteEditor>,
}

impl AppearanceScreen {
    fn show(&mut self, ui: &mut Ui<'_>, content: &Content, look: (OrbLook, OrbColors), area: Rect) {
        ui.scenery("wardrobe");
        if ui.reduces_motion() {
            self.preview = AppearancePreview::default();
        }
        let area = ui.to_pixels(area);
        let seconds = if ui.reduces_motion() { 0.0 } else { ui.seconds() };
        self.preview.frame(ui.canvas(), content, look, area, seconds);
    }
}

impl Screen for AppearanceScreen {
    fn frame(&mut self, ui: &mut Ui<'_>, state: &mut GameState) -> Option<Transition> {
        let theme = ui.theme;
        let content = state.loaded.content.clone();
        let look = state.settings.look(&content);
        let store = PaletteStore::new(state.setup.folders.as_ref());
        let margin = if ui.is_compact() { theme.gap } else { 4.0 * theme.gap };
        let mut side = ui.page_area().inset(1.5 * margin, margin);
        let mut preview = match ui.is_upright() {
            true => side.take_top(0.42 * side.height(), theme.gap),
            false => side.take_left(PREVIEW_SHARE * side.width(), 2.0 * theme.gap),
        };
        let title = preview.take_top(if ui.is_compact() { 34.0 } else { 56.0 }, theme.gap);
        let back = preview.take_bottom(theme.button, 1.5 * theme.gap).cut_left(160.0);

        let paint = self.editor.as_ref().map_or(look.paint(&content), PaletteEditor::paint);
        self.show(ui, &content, (look, paint), preview);

        let page = if self.editor.is_some() { "palette" } else { "wardrobe" };
        ui.page(page, |ui| {
            let style = if ui.is_compact() { theme.heading } else { theme.title };
            let inside = ui.panel(side);
            let Some(editor) = &mut self.editor else {
                ui.fitted(&tr!("wardrobe-title"), title, style);
                let worn = &content.palettes[look.palette];
                match picker::frame(ui, inside, &content, look, store.holds(worn)) {
                    Some(AppearanceChoice::Appearance(id)) => {
                        state.settings.set_appearance(&content, id);
                        self.preview.restart();
                    }
                    Some(AppearanceChoice::Palette(id)) => {
                        state.settings.set_palette(content.palettes[id].id())
                    }
                    Some(AppearanceChoice::Edit(editor)) => self.editor = Some(editor),
                    None => {}
                }
                let is_done = ui.button(back, Button::new(&tr!("back"))) || ui.take_back();
                return is_done.then_some(Transition::Leave);
            };
            ui.fitted(&tr!("wardrobe-editor"), title, style);
            match editor.frame(ui, inside)? {
                PaletteEditorOutcome::Cancel => self.editor = None,
                PaletteEditorOutcome::Save => {
                    let saved = store.save(&editor.draft(), &content);
                    match saved.and_then(|id| Ok((id, state.setup.load()?))) {
                        Ok((id, with_it)) => {
                            state.loaded = with_it;
                            self.editor = None;
                            state.settings.set_palette(&id);
                        }
                        Err(error) => editor.fail(ui, sentence(&error.translate())),
                    }
                }
            }
            None
        })
    }

    fn has_backdrop(&self) -> bool {
        false
    }
}
