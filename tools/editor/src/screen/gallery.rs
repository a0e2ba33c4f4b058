//! The editor's first page: a new map, unsaved work, the player's own maps and the shipped ones.

use std::{path::PathBuf, sync::Arc};

use bankshot_content::{Content, ContentKind, Map, SourceFile, Sources, resolve_links};
use bankshot_gfx::Rect;
use bankshot_rules::MapChoice;
use bankshot_scene::UiFigures;
use bankshot_setup::{AppSetup, open_map};
use bankshot_ui::{Button, ListRows, Ui, stored_content_name, tr};
use bankshot_widgets::{error_paragraph, sheet, tiles};

use super::{drafts::MapDraft, map_file};

const WIDTH: f32 = 1100.0;
const COLUMNS: usize = 6;
const TILE_HEIGHT: f32 = 132.0;

/// What the work on a map begins from.
#[derive(Clone)]
pub(crate) enum MapSource {
    Blank,
    /// The text of a shipped map.
    Copy(Arc<str>),
    /// It need not exist yet.
    File(PathBuf),
    Draft(Box<MapDraft>),
}

impl MapSource {
    pub(super) fn of(file: &SourceFile) -> Self {
        match &file.path {
            Some(path) => Self::File(path.into()),
            None => Self::Copy(file.text.clone()),
        }
    }
}

struct MapTile {
    source: MapSource,
    /// As much of it as can be read.
    map: Map,
}

pub struct MapGallery {
    pub(super) content: Arc<Content>,
    /// Why the last map did not open.
    pub(super) problem: Option<String>,
    /// The drafts, the player's own maps and the shipped ones.
    sections: [Vec<MapTile>; 3],
}

impl MapGallery {
    pub(super) fn new(setup: &AppSetup) -> Self {
        let content = setup.loader.load_what_works().content;
        let tile = |source, file: &_| MapTile { source, map: Map::parse(file, &content.sources).0 };
        let drafts = MapDraft::all(setup.folders.as_ref());
        let is_drafted = |file: &SourceFile| {
            let path = file.path.as_ref().map(|path| resolve_links(path.as_ref()));
            path.is_some() && drafts.iter().any(|draft| draft.file == path)
        };
        // The files, since the content leaves out the very maps that need mending.
        let [own, shipped] = [setup.loader.read().0, Sources::shipped().files().cloned().collect()]
            .map(|files| {
                let maps =
                    files.iter().filter(|file| file.kind == ContentKind::Map && !is_drafted(file));
                maps.map(|file| tile(MapSource::of(file), file)).collect()
            });
        let unsaved = drafts.into_iter().filter_map(|draft| {
            let file = map_file::source(draft.file.as_deref(), &draft.text).ok()?;
            Some(tile(MapSource::Draft(Box::new(draft)), &file))
        });
        Self { sections: [unsaved.collect(), own, shipped], content, problem: None }
    }

    /// Returns the map to open, and whether the player wants to go back.
    pub(super) fn frame(&self, ui: &mut Ui<'_>) -> (Option<MapSource>, bool) {
        ui.scenery("gallery");
        ui.grid(&self.content.maps[self.content.tuning.defaults.map]);
        ui.page("gallery", |ui| {
            let (mut area, is_back) = sheet(ui, &tr!("editor-title"), WIDTH);
            if let Some(problem) = &self.problem {
                error_paragraph(ui, &mut area, problem);
            }
            (ui.list("maps", area, |ui, rows| self.list(ui, rows)), is_back)
        })
    }

    fn list(&self, ui: &mut Ui<'_>, rows: &mut ListRows) -> Option<MapSource> {
        let mut buttons = rows.take(ui.theme.button);
        let is_new =
            ui.button(buttons.cut_left(220.0), Button::new(&tr!("editor-new")).primary(true));
        let mut source = is_new.then_some(MapSource::Blank);
        if ui.button(buttons.cut_left(230.0).cut_right(220.0), Button::new(&tr!("maps-random"))) {
            source = Some(MapSource::of(&open_map(&self.content, MapChoice::Random).file));
        }
        let captions = [tr!("editor-drafts"), tr!("editor-own"), tr!("editor-shipped")];
        let sections = captions.iter().zip(&self.sections);
        for (caption, section) in sections.filter(|(_, it)| !it.is_empty()) {
            ui.label(&caption.to_uppercase(), rows.take(34.0).cut_bottom(24.0), ui.theme.caption);
            let places = tiles(rows, section.len(), COLUMNS, TILE_HEIGHT);
            for (index, (tile, place)) in section.iter().zip(places).enumerate() {
                if tile.button(ui, &self.content, (caption, index), place) {
                    source = Some(tile.source.clone());
                }
            }
        }
        source
    }
}

impl MapTile {
    fn button(&self, ui: &mut Ui<'_>, content: &Content, key: (&str, usize), place: Rect) -> bool {
        let response = ui.interact(key, place);
        if ui.is_in_sight(place) {
            ui.widget_plate(place, response);
            let mut inside = place.inset(8.0, 6.0);
            let name = stored_content_name(ContentKind::Map, &self.map.name);
            ui.fitted(&name, inside.cut_bottom(26.0), ui.theme.strong.centered());
            ui.map(content, &self.map, inside);
        }
        response.is_activated
    }
}
