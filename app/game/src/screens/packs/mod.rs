//! The player's packs: adding them, turning them on and off, their problems, and passing them on.

mod chooser;
mod transfer;

use std::path::{Path, PathBuf};

use bankshot_content::{LoadedContent, Problem};
use bankshot_errors::Translate;
use bankshot_gfx::{Color, Rect};
use bankshot_setup::UploadKind;
use bankshot_storage::{
    PackError, UserFolders, files,
    packs::{Installed, MAX_ZIP_BYTES, PackLibrary, StoredPack},
};
use bankshot_ui::{Button, ListRows, Ui, tr};
use bankshot_widgets::{CutWithGap, PasteButton, StatusMessage, columns, confirm, sentence, sheet};

use self::chooser::{FileChoice, FileChooser};
use crate::{GameState, Screen, Transition, sharing::ReceivedScreen};

const WIDTH: f32 = 820.0;
/// For each pack.
const MAX_PROBLEMS_SHOWN: usize = 10;

pub(crate) struct PacksScreen {
    folder: PathBuf,
    packs: Vec<StoredPack>,
    /// As it was when the packs were listed.
    loaded: LoadedContent,
    /// The one that the player is being asked about.
    to_remove: Option<StoredPack>,
    chooser: Option<FileChooser>,
    paste_button: PasteButton,
    notice: Option<StatusMessage>,
}

enum PackAction {
    Switch(bool),
    SendOut,
    Remove,
}

impl PacksScreen {
    pub(super) fn new(state: &mut GameState) -> Self {
        state.reload_content();
        let folder = state.setup.folders.as_ref().map(UserFolders::packs).unwrap_or_default();
        Self {
            packs: StoredPack::all(&folder),
            folder,
            loaded: state.loaded.clone(),
            to_remove: None,
            chooser: None,
            paste_button: PasteButton::default(),
            notice: None,
        }
    }

    /// Takes up the packs as they are after a change, and says what came of that.
    fn reload(&mut self, state: &mut GameState, notice: Option<StatusMessage>) {
        *self = Self { notice, ..Self::new(state) };
    }

    fn install(
        &mut self,
        ui: &mut Ui<'_>,
        state: &mut GameState,
        install: impl FnOnce(&PackLibrary) -> Result<Installed, PackError>,
    ) {
        let notice = match PackLibrary::of(&state.setup.loader).and_then(|it| install(&it)) {
            Ok(installed) => StatusMessage::good(transfer::describe(installed)),
            Err(error) => {
                StatusMessage::error(ui, &tr!("packs-refused", cause = error.translate()))
            }
        };
        self.reload(state, Some(notice));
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
                self.reload(
                    state,
                    problem.map(|error| StatusMessage::error(ui, &error.translate())),
                );
            }
        }
    }

    fn buttons(&mut self, ui: &mut Ui<'_>, state: &GameState, area: Rect) -> Option<Transition> {
        let mut places = columns(area, 3, ListRows::GAP);
        let mut press =
            |text: String| places.next().is_some_and(|it| ui.button(it, Button::new(&text)));
        if let Some(page) = state.setup.platform.page {
            if press(tr!("packs-zip")) {
                page.ask_for_upload(UploadKind::PackZip, MAX_ZIP_BYTES);
            }
            if press(tr!("packs-folder")) {
                page.ask_for_upload(UploadKind::PackFolder, MAX_ZIP_BYTES);
            }
        } else {
            if press(tr!("packs-add")) {
                self.chooser = state.setup.folders.as_ref().map(FileChooser::new);
            }
            if press(tr!("packs-open-folder")) {
                let path = self.folder.display().to_string();
                self.notice = Some(match files::show_folder(&self.folder) {
                    Ok(()) => StatusMessage::good(path),
                    Err(_) => StatusMessage::error(ui, &tr!("packs-not-opened", path = path)),
                });
            }
        }
        let pasted =
            self.paste_button.draw(ui, places.next()?, Button::new(&tr!("share-paste")))?;
        let mut received = ReceivedScreen::new(&pasted, state);
        received.on_back = |state| Transition::open(Self::new(state));
        Some(Transition::open(received))
    }

    fn list(
        &self,
        ui: &mut Ui<'_>,
        rows: &mut ListRows,
        is_native: bool,
    ) -> Option<(StoredPack, PackAction)> {
        paragraph(ui, rows, &tr!("packs-help"), ui.theme.muted);
        let problems = &self.loaded.problems.0;
        let is_in = |problem: &Problem, pack: &StoredPack| {
            Path::new(&problem.file).starts_with(&pack.folder)
        };
        let mut pressed = None;
        for pack in &self.packs {
            if let Some(action) = entry(ui, rows.take(ui.theme.button), pack, is_native) {
                pressed = Some((pack.clone(), action));
            }
            self.list_problems(ui, rows, problems.iter().filter(|it| is_in(it, pack)));
        }
        let loose = problems.iter().filter(|it| !self.packs.iter().any(|pack| is_in(it, pack)));
        self.list_problems(ui, rows, loose);
        pressed
    }

    fn list_problems<'a>(
        &self,
        ui: &mut Ui<'_>,
        rows: &mut ListRows,
        mut problems: impl Iterator<Item = &'a Problem>,
    ) {
        let folder = self.folder.join("").display().to_string();
        for problem in problems.by_ref().take(MAX_PROBLEMS_SHOWN) {
            let words = tr!("packs-problem", problem = problem.to_string().replace(&folder, ""));
            paragraph(ui, rows, &sentence(&words), ui.theme.danger);
        }
        if let count @ 1.. = problems.count() {
            paragraph(ui, rows, &tr!("packs-more-problems", count = count), ui.theme.danger);
        }
    }

    fn act(
        &mut self,
        ui: &mut Ui<'_>,
        state: &mut GameState,
        pack: StoredPack,
        action: PackAction,
    ) {
        match action {
            PackAction::Switch(is_on) => {
                let problem = pack.set_on(is_on).err();
                self.reload(
                    state,
                    problem.map(|error| StatusMessage::error(ui, &error.translate())),
                );
            }
            PackAction::SendOut => {
                self.notice = match transfer::send_out(&pack, &state.setup) {
                    Ok(path) => {
                        path.map(|path| StatusMessage::good(tr!("packs-zipped", path = path)))
                    }
                    Err(error) => Some(StatusMessage::error(ui, &error.translate())),
                };
            }
            PackAction::Remove => self.to_remove = Some(pack),
        }
    }
}

impl Screen for PacksScreen {
    fn frame(&mut self, ui: &mut Ui<'_>, state: &mut GameState) -> Option<Transition> {
        ui.dim_world();
        let (then, now) = (&self.loaded, &state.loaded);
        if !then.content.is_same_load(&now.content) || then.problems != now.problems {
            self.loaded = now.clone();
            self.packs = StoredPack::all(&self.folder);
        }
        for kind in [UploadKind::PackZip, UploadKind::PackFolder] {
            if let Some(files) = state.setup.platform.page.and_then(|page| page.take_upload(kind)) {
                self.install(ui, state, |library| transfer::install_upload(library, kind, &files));
            }
        }
        if let Some(pack) = self.to_remove.take() {
            self.ask_to_remove(ui, state, pack);
            return None;
        }
        if let Some(chooser) = &mut self.chooser {
            match chooser.frame(ui)? {
                FileChoice::File(path) => {
                    self.install(ui, state, |library| library.install_path(&path))
                }
                FileChoice::Back => self.chooser = None,
            }
            return None;
        }
        ui.page("packs", |ui| {
            let (mut area, is_back) = sheet(ui, &tr!("packs-title"), WIDTH);
            let buttons = area.take_top(ui.theme.button, ui.theme.gap);
            let transition = self.buttons(ui, state, buttons);
            if let Some(notice) = &self.notice {
                notice.draw(ui, &mut area);
            }
            let is_native = state.setup.platform.is_native();
            if let Some((pack, action)) =
                ui.list("packs", area, |ui, rows| self.list(ui, rows, is_native))
            {
                self.act(ui, state, pack, action);
            }
            transition.or(is_back.then_some(Transition::Leave))
        })
    }
}

fn paragraph(ui: &mut Ui<'_>, rows: &mut ListRows, text: &str, color: Color) {
    let style = ui.theme.small.color(color).wrap(rows.width());
    let height = ui.measure(text, style).y + 4.0;
    ui.label(text, rows.take(height), style);
}

fn entry(
    ui: &mut Ui<'_>,
    mut area: Rect,
    pack: &StoredPack,
    is_native: bool,
) -> Option<PackAction> {
    let name = pack.name();
    let remove = area.take_right(area.height(), ListRows::GAP);
    let send_out = area.take_right(124.0, ListRows::GAP);
    if !ui.is_upright() {
        let count = tr!("packs-files", count = pack.files.len());
        ui.fitted(&count, area.take_right(90.0, ListRows::GAP), ui.theme.small.centered());
    }
    let switched = ui.toggle(area, &name, pack.is_on, true).map(PackAction::Switch);
    let (key, text) =
        (format!("send {name}"), if is_native { tr!("packs-save-zip") } else { tr!("download") });
    let is_sent = ui.button(send_out, Button::new(&key).showing(Some(&text)));
    let is_removed = ui.remove_button(("remove", &name), remove);
    switched.or(is_sent.then_some(PackAction::SendOut)).or(is_removed.then_some(PackAction::Remove))
}
