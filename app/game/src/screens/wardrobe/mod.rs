//! The appearance screen: a live preview, the looks and palettes to pick from, and a palette editor.

mod editor;
mod picker;
mod shelf;

use bankshot_content::{Content, Loaded};
use bankshot_gfx::Rect;
use bankshot_preferences::Player;
use bankshot_scene::{OrbLook, Paint, Showcase};
use bankshot_setup::Setup;
use bankshot_ui::{Button, Ui, tr};
use bankshot_widgets::sentence;

use self::{
    editor::{Editor, Verdict},
    picker::Pick,
    shelf::Shelf,
};
use super::Action;

/// The share of the stage's width that the preview takes.
const PREVIEW_SHARE: f32 = 0.48;

#[derive(Default)]
pub(crate) struct Wardrobe {
    showcase: Showcase,
    editor: Option<Editor>,
}

impl Wardrobe {
    /// Saving a palette loads the content again.
    pub(crate) fn frame(
        &mut self,
        ui: &mut Ui<'_>,
        player: &mut Player,
        loaded: &mut Loaded,
        setup: &Setup,
    ) -> Option<Action> {
        let (theme, content) = (ui.theme, loaded.content.clone());
        let (look, shelf) = (player.look(&content), Shelf::new(setup.folders.as_ref()));
        let margin = if ui.is_compact() { theme.gap } else { 4.0 * theme.gap };
        let mut side = ui.stage().inset(1.5 * margin, margin);
        let mut preview = side.cut_left(PREVIEW_SHARE * side.width());
        side.cut_left(2.0 * theme.gap);
        let title = preview.cut_top(if ui.is_compact() { 34.0 } else { 56.0 });
        preview.cut_top(theme.gap);
        let back = preview.cut_bottom(theme.button).cut_left(160.0);
        preview.cut_bottom(1.5 * theme.gap);

        let paint = self.editor.as_ref().map_or(look.paint(&content), Editor::paint);
        self.show(ui, &content, (look, paint), preview);

        let page = if self.editor.is_some() { "palette" } else { "wardrobe" };
        ui.page(page, |ui| {
            let style = if ui.is_compact() { theme.heading } else { theme.title };
            let inside = ui.panel(side);
            let Some(editor) = &mut self.editor else {
                ui.fitted(&tr!("wardrobe-title"), title, style);
                let worn = &content.palettes[look.palette];
                match picker::frame(ui, inside, &content, look, shelf.holds(worn)) {
                    Some(Pick::Appearance(id)) => {
                        player.wear(&content, id);
                        self.showcase.restart();
                    }
                    Some(Pick::Palette(id)) => player.paint(content.palettes[id].id()),
                    Some(Pick::New) => self.editor = Some(Editor::fresh()),
                    Some(Pick::Copy) => self.editor = Some(Editor::copying(worn)),
                    Some(Pick::Edit) => self.editor = Some(Editor::changing(worn)),
                    None => {}
                }
                let is_done = ui.button(back, Button::new(&tr!("back"))) || ui.take_back();
                return is_done.then_some(Action::Leave);
            };
            ui.fitted(&tr!("wardrobe-editor"), title, style);
            match editor.frame(ui, inside)? {
                Verdict::Cancel => self.editor = None,
                Verdict::Save => {
                    let saved = shelf.save(&editor.draft(), &content);
                    match saved.and_then(|id| Ok((id, setup.load()?))) {
                        Ok((id, with_it)) => {
                            (*loaded, self.editor) = (with_it, None);
                            player.paint(&id);
                        }
                        Err(error) => editor.fail(ui, sentence(&format!("{error:#}"))),
                    }
                }
            }
            None
        })
    }

    fn show(&mut self, ui: &mut Ui<'_>, content: &Content, look: (OrbLook, Paint), area: Rect) {
        ui.scenery("wardrobe");
        if ui.is_still() {
            self.showcase = Showcase::default();
        }
        let (area, seconds) = (ui.to_pixels(area), if ui.is_still() { 0.0 } else { ui.seconds() });
        self.showcase.frame(ui.canvas(), content, look, area, seconds);
    }
}
