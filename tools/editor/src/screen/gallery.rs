//! The editor's first page: a new map, unsaved work, the player's own maps and the shipped ones.

use std::{path::PathBuf, sync::Arc};

use anyhow::{Context, Result, anyhow};
use bankshot_content::{
    Content, ContentKind, MAX_FILE_BYTES, Map, Problems, SourceFile, Sources, decode_text,
    resolve_links,
};
use bankshot_gfx::Rect;
use bankshot_rules::MapChoice;
use bankshot_scene::UiFigures;
use bankshot_setup::{AppSetup, Platform, UploadKind, UploadedFile, open_map};
use bankshot_sharing::{Bundle, author_of};
use bankshot_storage::{packs::KEPT_PACK, toml_file};
use bankshot_ui::{Button, ListRows, Ui, stored_content_name, tr};
use bankshot_widgets::{PasteButton, columns, error_paragraph, sheet, tiles};

use super::{drafts::MapDraft, labels, map_file};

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
    author: Option<String>,
}

pub struct MapGallery {
    pub(super) content: Arc<Content>,
    /// Why the last map did not open.
    pub(super) problem: Option<String>,
    /// The drafts, the player's own maps and the shipped ones.
    sections: [Vec<MapTile>; 3],
    paste_button: PasteButton,
    pasted: Option<String>,
}

impl MapGallery {
    pub(super) fn new(setup: &AppSetup) -> Self {
        let content = setup.loader.load_what_works().content;
        let tile = |source, file: &_| MapTile {
            source,
            map: Map::parse(file, &content.sources).0,
            author: author_of(file),
        };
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
        Self {
            sections: [unsaved.collect(), own, shipped],
            content,
            problem: None,
            paste_button: PasteButton::default(),
            pasted: None,
        }
    }

    /// A map that has been uploaded is stored among the player's own, if the editor can open it.
    pub(super) fn take_upload(&self, setup: &AppSetup) -> Option<Result<MapSource>> {
        let UploadedFile { path, bytes } =
            setup.platform.page?.take_upload(UploadKind::Map)?.pop()?;
        let store = || -> Result<_> {
            let text = decode_text(&bytes)?;
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            let own = setup.free_map_path(&name, &self.content)?;
            let file = map_file::source(Some(own.file_name().unwrap_or_default().as_ref()), &text)?;
            let (map, problems) = Map::parse(&file, &self.content.sources);
            // One with mistakes can be mended here, but not one with nothing of a map in it.
            if map.spawns.is_empty() && map.walls.is_empty() && map.unread.size {
                return Err(Problems::sorted(problems).into());
            }
            toml_file::save(&own, &text)?;
            Ok(MapSource::File(own))
        };
        let file = path.display().to_string();
        Some(store().map_err(|error| {
            anyhow!(tr!("editor-not-map", file = file, cause = labels::error(&error)))
        }))
    }

    /// The map of a share code that has been pasted is kept, with all that it needs.
    pub(super) fn take_pasted(&mut self, setup: &AppSetup) -> Option<Result<MapSource>> {
        let text = self.pasted.take()?;
        let mut keep = || -> Result<_> {
            let is_map = |bundle: &Bundle| bundle.main().kind == ContentKind::Map;
            let bundle = Bundle::find_all(&text)?.into_iter().find(is_map);
            let bundle = bundle.with_context(|| tr!("editor-code-not-map"))?;
            let kept = setup.keep(&bundle, KEPT_PACK)?;
            *self = Self::new(setup);
            Ok(MapSource::of(&kept.file))
        };
        Some(keep())
    }

    /// Returns the map to open, and whether the player wants to go back.
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui<'_>,
        platform: Platform,
    ) -> (Option<MapSource>, bool) {
        ui.scenery("gallery");
        ui.grid(&self.content.maps[self.content.tuning.defaults.map]);
        ui.page("gallery", |ui| {
            let (mut area, is_back) = sheet(ui, &tr!("editor-title"), WIDTH);
            if let Some(problem) = &self.problem {
                error_paragraph(ui, &mut area, problem);
            }
            (ui.list("maps", area, |ui, rows| self.list(ui, rows, platform)), is_back)
        })
    }

    fn list(
        &mut self,
        ui: &mut Ui<'_>,
        rows: &mut ListRows,
        platform: Platform,
    ) -> Option<MapSource> {
        let count = if platform.is_native() { 3 } else { 4 };
        let mut places =
            columns(rows.take(ui.theme.button).cut_left(230.0 * count as f32), count, 8.0);
        let mut press = |button| places.next().is_some_and(|place| ui.button(place, button));
        let names = [tr!("editor-new"), tr!("maps-random"), tr!("upload")];
        let mut source = press(Button::new(&names[0]).primary(true)).then_some(MapSource::Blank);
        if press(Button::new(&names[1])) {
            source = Some(MapSource::of(&open_map(&self.content, MapChoice::Random).file));
        }
        if let Some(page) = platform.page
            && press(Button::new(&names[2]))
        {
            page.ask_for_upload(UploadKind::Map, MAX_FILE_BYTES);
        }
        if let Some(place) = places.next() {
            self.pasted = self.paste_button.draw(ui, place, Button::new(&tr!("share-paste")));
        }
        let across = if ui.is_upright() { 2 } else { COLUMNS };
        let captions = [tr!("editor-drafts"), tr!("editor-own"), tr!("editor-shipped")];
        let sections = captions.iter().zip(&self.sections);
        for (caption, section) in sections.filter(|(_, it)| !it.is_empty()) {
            ui.label(&caption.to_uppercase(), rows.take(34.0).cut_bottom(24.0), ui.theme.caption);
            let places = tiles(rows, section.len(), across, TILE_HEIGHT);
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
            if let Some(author) = &self.author {
                ui.fitted(
                    &tr!("share-by", author = author),
                    inside.cut_bottom(16.0),
                    ui.theme.small.centered(),
                );
            }
            ui.fitted(&name, inside.cut_bottom(26.0), ui.theme.strong.centered());
            ui.map(content, &self.map, inside);
        }
        response.is_activated
    }
}
