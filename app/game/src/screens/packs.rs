//! A browser's packs, which have no folder to be dropped into: uploading, downloading and removing them.

use std::path::{Path, PathBuf};

use bankshot_content::MAX_TOTAL_BYTES;
use bankshot_errors::Translate;
use bankshot_gfx::Rect;
use bankshot_setup::{UploadKind, UploadedFile, WebPage};
use bankshot_storage::{
    PackError, UserFolders, files,
    packs::{IncomingPack, StoredPack},
};
use bankshot_ui::{Button, ListRows, Ui, UiSound, tr};
use bankshot_widgets::{CutWithGap, confirm, error_paragraph, halves, sentence, sheet};

use crate::{GameState, Screen, Transition};

const WIDTH: f32 = 820.0;
const MAX_PROBLEMS_SHOWN: usize = 20;
/// A zip may hold pictures and notes beside its files.
const MAX_UPLOAD_BYTES: usize = 4 * MAX_TOTAL_BYTES;

pub(super) struct PacksScreen {
    folder: PathBuf,
    packs: Vec<StoredPack>,
    /// The one that the player is being asked about.
    to_remove: Option<StoredPack>,
    problem: Option<String>,
}

impl PacksScreen {
    pub(super) fn new(state: &GameState) -> Self {
        let folder = state.setup.folders.as_ref().map(UserFolders::packs).unwrap_or_default();
        Self { packs: StoredPack::all(&folder), folder, to_remove: None, problem: None }
    }

    /// Takes up the packs as they are after a change, and says why that failed if it did.
    fn reload(&mut self, ui: &mut Ui<'_>, state: &mut GameState, problem: Option<String>) {
        state.loaded = state.setup.loader.load_what_works();
        state.audio.set_content(state.loaded.content.clone());
        ui.play(if problem.is_some() { UiSound::Error } else { UiSound::Press });
        *self = Self { problem: problem.as_deref().map(sentence), ..Self::new(state) };
    }

    fn take_uploads(&mut self, ui: &mut Ui<'_>, state: &mut GameState, page: &dyn WebPage) {
        for kind in [UploadKind::PackZip, UploadKind::PackFolder] {
            let Some(files) = page.take_upload(kind) else { continue };
            let name = files.first().and_then(|file| file.path.iter().next()).unwrap_or_default();
            let name = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
            let saved = read_pack(kind, &files).and_then(|pack| pack.save(&self.folder, &name));
            let describe = |error: PackError| tr!("packs-refused", cause = error.translate());
            self.reload(ui, state, saved.err().map(describe));
        }
    }

    fn ask_to_remove(&mut self, ui: &mut Ui<'_>, state: &mut GameState, pack: StoredPack) {
        let question = [(tr!("packs-remove-question"), ui.theme.text)];
        let consequence = tr!("packs-remove-detail", name = pack.name(), count = pack.files.len());
        match ui
            .page("remove pack", |ui| confirm(ui, &question, &consequence, &tr!("packs-remove")))
        {
            None => self.to_remove = Some(pack),
            Some(false) => {}
            Some(true) => {
                let problem = files::remove_folder(&pack.folder).err();
                self.reload(ui, state, problem.map(|error| error.translate()));
            }
        }
    }

    fn list(
        &mut self,
        ui: &mut Ui<'_>,
        rows: &mut ListRows,
        state: &GameState,
        page: &dyn WebPage,
    ) {
        let theme = ui.theme;
        let paragraph = |ui: &mut Ui<'_>, rows: &mut ListRows, text: &str, color| {
            let style = theme.small.color(color).wrap(rows.width());
            let height = ui.measure(text, style).y + 4.0;
            ui.label(text, rows.take(height), style);
        };
        paragraph(ui, rows, &tr!("packs-help"), theme.muted);
        for pack in &self.packs {
            match entry(ui, rows.take(theme.button), pack) {
                Some(PackAction::Download) => match pack.to_zip() {
                    Ok(zip) => page.download(&format!("{}.zip", pack.name()), &zip),
                    Err(error) => self.problem = Some(sentence(&error.translate())),
                },
                Some(PackAction::Remove) => self.to_remove = Some(pack.clone()),
                None => {}
            }
        }
        for problem in state.loaded.problems.0.iter().take(MAX_PROBLEMS_SHOWN) {
            paragraph(ui, rows, &sentence(&problem.to_string().replace('\n', " ")), theme.danger);
        }
    }
}

impl Screen for PacksScreen {
    fn frame(&mut self, ui: &mut Ui<'_>, state: &mut GameState) -> Option<Transition> {
        let Some(page) = state.setup.platform.page else { return Some(Transition::Leave) };
        ui.dim_world();
        self.take_uploads(ui, state, page);
        if let Some(pack) = self.to_remove.take() {
            self.ask_to_remove(ui, state, pack);
            return None;
        }
        ui.page("packs", |ui| {
            let (mut area, is_back) = sheet(ui, &tr!("packs-title"), WIDTH);
            let places = halves(area.take_top(ui.theme.button, ui.theme.gap), ui.theme.gap / 2.0);
            let uploads = [
                (UploadKind::PackZip, tr!("packs-zip")),
                (UploadKind::PackFolder, tr!("packs-folder")),
            ];
            for ((kind, text), place) in uploads.into_iter().zip(places) {
                if ui.button(place, Button::new(&text)) {
                    page.ask_for_upload(kind, MAX_UPLOAD_BYTES);
                }
            }
            if let Some(problem) = &self.problem {
                error_paragraph(ui, &mut area, problem);
            }
            ui.list("packs", area, |ui, rows| self.list(ui, rows, state, page));
            is_back.then_some(Transition::Leave)
        })
    }
}

fn read_pack(kind: UploadKind, files: &[UploadedFile]) -> Result<IncomingPack, PackError> {
    if files.iter().map(|file| file.bytes.len()).sum::<usize>() > MAX_UPLOAD_BYTES {
        return Err(PackError::TooLarge);
    }
    if let (UploadKind::PackZip, [zip]) = (kind, files) {
        return IncomingPack::from_zip(&zip.bytes);
    }
    let mut pack = IncomingPack::default();
    for file in files {
        pack.add(&file.path, &file.bytes[..])?;
    }
    Ok(pack)
}

enum PackAction {
    Download,
    Remove,
}

fn entry(ui: &mut Ui<'_>, mut area: Rect, pack: &StoredPack) -> Option<PackAction> {
    let (theme, name) = (ui.theme, pack.name());
    let remove = area.take_right(area.height(), ListRows::GAP);
    let download = area.take_right(124.0, ListRows::GAP);
    ui.fill(area, theme.control.alpha(0.5));
    let mut line = area.inset(theme.gap, 0.0);
    let count = tr!("packs-files", count = pack.files.len());
    ui.fitted(&count, line.cut_right(72.0), theme.small.right());
    ui.fitted(&name, line, theme.strong);
    let (key, text) = (format!("download {name}"), tr!("download"));
    let is_downloaded = ui.button(download, Button::new(&key).showing(Some(&text)));
    let is_removed = ui.remove_button(("remove", &name), remove);
    is_downloaded.then_some(PackAction::Download).or(is_removed.then_some(PackAction::Remove))
}
