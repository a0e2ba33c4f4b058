//! One open map: its workbench, its file and its draft, and what the page remembers about it.

use std::sync::Arc;

use anyhow::Result;
use bankshot_content::{Content, Id, Kind, Mode};
use bankshot_setup::AppSetup;
use bankshot_storage::UserFolders;
use bankshot_ui::{stored_content_name, tr};
use bankshot_widgets::sentence;

use super::{
    EditorExit, drafts::MapDraft, gallery::MapSource, labels, map_file, map_widget::MapWidget,
    panel::SidePanel, trial,
};
use crate::model::{BLANK_MAP, EditError, MapDocument, MapEditor};

/// The most work that a crash can cost. A slider would otherwise write a draft in every frame.
const DRAFT_SECONDS: f32 = 0.5;
/// After a rest of this long, more of the same change is a new step to undo.
const UNDO_GROUP_SECONDS: f32 = 1.0;
const STATUS_SECONDS: f32 = 10.0;

/// What the page asks before it goes on.
#[derive(Clone, Copy)]
pub(super) enum Confirmation {
    SaveBeforeLeaving,
    /// Something else has written the file since it was read.
    WhichVersion,
}

pub(super) struct StatusMessage {
    pub(super) text: String,
    pub(super) is_bad: bool,
    pub(super) seconds_shown: f32,
}

pub struct EditSession {
    pub(super) editor: MapEditor,
    pub(super) map_widget: MapWidget,
    pub(super) panel: SidePanel,
    /// The one that the map is tried in.
    pub(super) mode: Id<Mode>,
    pub(super) question: Option<Confirmation>,
    pub(super) status: Option<StatusMessage>,
    setup: AppSetup,
    draft: MapDraft,
    seconds_since_draft: f32,
}

impl EditSession {
    pub(super) fn open(start: &MapSource, content: Arc<Content>, setup: &AppSetup) -> Result<Self> {
        let folders = setup.folders.as_ref();
        let draft = match start {
            MapSource::Blank => {
                renamed_copy(BLANK_MAP, |_| tr!("editor-unnamed"), &content, folders)?
            }
            // Two maps of one name could not be told apart in the lobby.
            MapSource::Copy(text) => {
                let name =
                    |old: &str| tr!("wardrobe-copy-of", name = stored_content_name(Kind::Map, old));
                renamed_copy(text, name, &content, folders)?
            }
            MapSource::Draft(draft) => MapDraft::clone(draft),
            MapSource::File(path) => {
                let file = Some(map_file::resolve(path));
                match MapDraft::all(folders).into_iter().find(|draft| draft.file == file) {
                    Some(draft) => draft,
                    None => {
                        MapDraft::new(folders, file, &map_file::read(path)?.unwrap_or_default())
                    }
                }
            }
        };
        let base = if draft.base.trim().is_empty() { BLANK_MAP } else { &draft.base };
        let file = map_file::source(draft.file.as_deref(), base)?;
        let (mut document, is_restored) =
            (MapDocument::open(file, content.clone())?, draft.text != draft.base);
        if is_restored {
            document.replace_text(&draft.text)?;
        }
        let mut session = Self {
            panel: SidePanel::new(document.layout()),
            editor: MapEditor::new(document),
            map_widget: MapWidget::new(&content),
            mode: content.tuning.defaults.mode,
            question: None,
            status: None,
            setup: setup.clone(),
            draft,
            seconds_since_draft: 0.0,
        };
        if is_restored {
            session.show_status(tr!("editor-restored"));
        }
        Ok(session)
    }

    pub(super) fn content(&self) -> Arc<Content> {
        self.editor.document().content().clone()
    }

    /// A map that has no file yet is as good as saved until it is changed.
    pub(super) fn has_unsaved(&self) -> bool {
        self.work() != self.draft.base
    }

    pub(super) fn file_name(&self) -> Option<String> {
        Some(self.draft.file.as_ref()?.file_name()?.to_string_lossy().into_owned())
    }

    fn work(&self) -> &str {
        let text = &**self.editor.document().text();
        if text == BLANK_MAP && self.draft.base.trim().is_empty() { &self.draft.base } else { text }
    }

    pub(super) fn show_status(&mut self, text: String) {
        self.status = Some(StatusMessage { text, is_bad: false, seconds_shown: 0.0 });
    }

    pub(super) fn show_error(&mut self, text: String) {
        self.status = Some(StatusMessage { text, is_bad: true, seconds_shown: 0.0 });
    }

    pub(super) fn report(&mut self, outcome: Result<(), EditError>) {
        if let Err(error) = outcome {
            self.show_error(sentence(&match error {
                EditError::LastSpawns => tr!("editor-last-spawns"),
                EditError::Unloadable(cause) => tr!("editor-unloadable", cause = cause),
            }));
        }
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        self.status.iter_mut().for_each(|status| status.seconds_shown += seconds);
        self.status.take_if(|status| status.seconds_shown > STATUS_SECONDS);
        self.seconds_since_draft += seconds;
        if self.seconds_since_draft > DRAFT_SECONDS {
            self.keep_draft();
        }
        if self.seconds_since_draft > UNDO_GROUP_SECONDS {
            self.editor.end_undo_group();
        }
    }

    fn keep_draft(&mut self) {
        if self.work() == self.draft.text {
            return;
        }
        let work = self.work().to_owned();
        self.seconds_since_draft = 0.0;
        // News of the last save is stale now.
        self.status.take_if(|status| !status.is_bad);
        if let Err(error) = self.draft.keep(&work) {
            self.show_error(tr!("editor-no-draft", cause = labels::error(&error)));
        }
    }

    /// Returns whether the file now holds the map. Unless it `replaces` whatever is there, it asks
    /// about a file that has changed.
    pub(super) fn save(&mut self, replaces: bool) -> bool {
        self.write(replaces).unwrap_or_else(|error| {
            self.show_error(labels::error(&error));
            false
        })
    }

    fn write(&mut self, replaces: bool) -> Result<bool> {
        let (document, folders) = (self.editor.document(), self.setup.folders.as_ref());
        let text = document.text().clone();
        let path = match &self.draft.file {
            Some(path) => path.clone(),
            None => map_file::free_path(folders, &document.layout().name, document.content())?,
        };
        match map_file::read(&path)? {
            Some(there) if there == *text => {}
            Some(there) if there != self.draft.base && !replaces => {
                self.question = Some(Confirmation::WhichVersion);
                return Ok(false);
            }
            _ => map_file::write(&path, &text)?,
        }
        let is_offered = self.setup.loader.read().0.iter().any(|file| {
            file.path.as_ref().is_some_and(|other| map_file::resolve(other.as_ref()) == path)
        });
        (self.draft.file, self.draft.base) = (Some(map_file::resolve(&path)), text.to_string());
        self.discard();
        self.editor.end_undo_group();

        let file = path.display().to_string();
        match (self.fatal_flaws(), is_offered) {
            (0, true) => self.show_status(tr!("editor-saved-offered", file = file)),
            (0, false) => self.show_status(tr!("editor-saved", file = file)),
            (count, _) => self.show_error(tr!("editor-saved-flawed", count = count)),
        }
        Ok(true)
    }

    /// Takes up the file as it is now. Undo brings back what was in the editor.
    pub(super) fn reload(&mut self) {
        let Some(path) = &self.draft.file else { return };
        let adopted = map_file::read(path).and_then(|there| {
            let there = there.unwrap_or_default();
            self.editor.with_document(|document| document.replace_text(&there)).and(Ok(there))
        });
        match adopted {
            Ok(there) => {
                self.draft.base = there;
                self.discard();
                self.editor.select(Vec::new());
            }
            Err(problems) => self.show_error(labels::error(&problems.into())),
        }
    }

    /// Removes the draft, and writes no other until the map changes again.
    pub(super) fn discard(&mut self) {
        let base = self.draft.base.clone();
        if let Err(error) = self.draft.keep(&base) {
            tracing::debug!("a draft is left behind: {error:#}");
        }
        self.draft.text = self.work().to_owned();
    }

    pub(super) fn fatal_flaws(&self) -> usize {
        self.editor.flaws().iter().filter(|flaw| flaw.fault.is_fatal()).count()
    }

    /// Selects the flawed piece that follows the selected one, and brings it into sight.
    pub(super) fn show_next_flaw(&mut self) {
        let flaws = self.editor.flaws();
        let shown = flaws.iter().position(|flaw| self.editor.selection() == [flaw.piece]);
        let next = shown.and_then(|index| flaws.get(index + 1)).or(flaws.first());
        if let Some(piece) = next.and_then(|flaw| self.editor.layout().get(flaw.piece)) {
            self.map_widget.show(piece.at);
            self.editor.select(vec![piece.id]);
        }
    }

    pub(super) fn try_out(&mut self) -> Option<EditorExit> {
        self.editor.cancel();
        self.keep_draft();
        if self.fatal_flaws() > 0 {
            self.editor.select(Vec::new());
            self.show_next_flaw();
            self.show_error(tr!("editor-mend-first"));
            return None;
        }
        let (document, path) = (self.editor.document(), self.draft.file.as_deref());
        let plan = trial::plan(document, path, self.mode, &self.setup);
        let plan = plan.inspect_err(|error| self.show_error(labels::error(error)));
        Some(EditorExit::Try(Box::new(plan.ok()?)))
    }
}

impl Drop for EditSession {
    /// The window has closed, or is unwinding from a panic.
    fn drop(&mut self) {
        self.keep_draft();
    }
}

/// The start of a map that has no file yet: `text`, under another name.
fn renamed_copy(
    text: &str,
    rename: impl FnOnce(&str) -> String,
    content: &Arc<Content>,
    folders: Option<&UserFolders>,
) -> Result<MapDraft> {
    let mut document = MapDocument::open(map_file::source(None, text)?, content.clone())?;
    let mut layout = document.layout().clone();
    layout.name = rename(&layout.name);
    document.commit(&layout, None)?;
    Ok(MapDraft::new(folders, None, document.text()))
}
