//! One open map: its editor, its file and its draft, and what the page remembers about it.

use std::sync::Arc;

use anyhow::Result;
use bankshot_content::{Content, ContentKind, resolve_links};
use bankshot_session::SessionPlan;
use bankshot_setup::AppSetup;
use bankshot_storage::{UserFolders, files, toml_file};
use bankshot_ui::{stored_content_name, tr};
use bankshot_widgets::sentence;

use super::{
    drafts::MapDraft, gallery::MapSource, hosted_map::HostedMap, labels, map_file,
    map_widget::MapWidget, mistake_page::MistakePage, panel::SidePanel,
};
use crate::model::{BLANK_MAP, EditError, EditResult, MapDocument, MapEditor};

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

/// What leads away from the editor's pages.
pub enum EditorExit {
    Try(Box<SessionPlan>),
    /// To the room of friends that the map has already.
    ToRoom,
    Leave,
}

pub(super) struct StatusMessage {
    pub(super) text: String,
    pub(super) is_error: bool,
    pub(super) seconds_shown: f32,
}

pub struct EditSession {
    pub(super) editor: MapEditor,
    pub(super) map_widget: MapWidget,
    pub(super) panel: SidePanel,
    pub(super) confirmation: Option<Confirmation>,
    pub(super) mistake_page: Option<MistakePage>,
    pub(super) status: Option<StatusMessage>,
    pub(super) setup: AppSetup,
    pub(super) draft: MapDraft,
    seconds_since_draft: f32,
    /// While the map has a room of friends.
    pub(super) hosted: Option<HostedMap>,
}

impl EditSession {
    pub(super) fn open(
        source: &MapSource,
        content: Arc<Content>,
        setup: &AppSetup,
    ) -> Result<Self> {
        let folders = setup.folders.as_ref();
        let draft = match source {
            MapSource::Blank => {
                renamed_copy(BLANK_MAP, |_| tr!("editor-unnamed"), &content, folders)?
            }
            // Two maps of one name could not be told apart in the lobby.
            MapSource::Copy(text) => {
                let name = |old: &str| {
                    tr!("wardrobe-copy-of", name = stored_content_name(ContentKind::Map, old))
                };
                renamed_copy(text, name, &content, folders)?
            }
            MapSource::Draft(draft) => MapDraft::clone(draft),
            MapSource::File(path) => {
                let file = Some(resolve_links(path));
                match MapDraft::all(folders).into_iter().find(|draft| draft.file == file) {
                    Some(draft) => draft,
                    None => MapDraft::new(folders, file, &map_file::read(path)?),
                }
            }
        };
        let base = if draft.base.trim().is_empty() { BLANK_MAP } else { &draft.base };
        let file = map_file::source(draft.file.as_deref(), base)?;
        let mut document = MapDocument::open(file, content.clone());
        let is_restored = draft.text != draft.base;
        if is_restored {
            document.replace_text(&draft.text);
        }
        let mut session = Self {
            panel: SidePanel::new(&document, setup.platform),
            editor: MapEditor::new(document),
            map_widget: MapWidget::new(&content),
            confirmation: None,
            mistake_page: None,
            status: None,
            setup: setup.clone(),
            draft,
            seconds_since_draft: 0.0,
            hosted: None,
        };
        if is_restored {
            session.show_status(tr!("editor-restored"));
        }
        session.mention_mistakes();
        Ok(session)
    }

    fn mention_mistakes(&mut self) {
        if let [first, ..] = self.editor.document().mistakes() {
            let (line, message) = (first.line, first.message.clone());
            self.show_error(tr!("editor-has-mistakes", line = line, message = message));
        }
    }

    /// A map that has no file yet is as good as saved until it is changed.
    pub(super) fn has_unsaved(&self) -> bool {
        self.current_text() != self.draft.base
    }

    pub(super) fn file_name(&self) -> Option<String> {
        Some(self.draft.file.as_ref()?.file_name()?.to_string_lossy().into_owned())
    }

    fn current_text(&self) -> &str {
        let text = &**self.editor.document().text();
        if text == BLANK_MAP && self.draft.base.trim().is_empty() { &self.draft.base } else { text }
    }

    pub(super) fn show_status(&mut self, text: String) {
        self.status = Some(StatusMessage { text, is_error: false, seconds_shown: 0.0 });
    }

    pub(super) fn show_error(&mut self, text: String) {
        self.status = Some(StatusMessage { text, is_error: true, seconds_shown: 0.0 });
    }

    pub(super) fn report(&mut self, outcome: EditResult) {
        if let Err(error) = outcome {
            self.show_error(sentence(&match error {
                EditError::LastSpawns => tr!("editor-last-spawns"),
                EditError::Unloadable(cause) => tr!("editor-unloadable", cause = cause),
                EditError::BrokenSyntax(line) => tr!("editor-broken-syntax", line = line),
                EditError::InheritedMarker => tr!("editor-inherited-marker"),
            }));
        }
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        if let Some(status) = &mut self.status {
            status.seconds_shown += seconds;
        }
        self.status.take_if(|status| status.seconds_shown > STATUS_SECONDS);
        self.map_widget.aids.advance(seconds, &self.editor, self.panel.trial_mode);
        self.seconds_since_draft += seconds;
        if self.seconds_since_draft > DRAFT_SECONDS {
            self.keep_draft();
        }
        if self.seconds_since_draft > UNDO_GROUP_SECONDS {
            self.editor.end_undo_group();
        }
    }

    pub(super) fn keep_draft(&mut self) {
        if self.current_text() == self.draft.text {
            return;
        }
        let current_text = self.current_text().to_owned();
        self.seconds_since_draft = 0.0;
        // News of the last save is stale now.
        self.status.take_if(|status| !status.is_error);
        if let Err(error) = self.draft.keep(&current_text) {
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
        let document = self.editor.document();
        let text = document.text().clone();
        let path = match &self.draft.file {
            Some(path) => path.clone(),
            None => self.setup.free_map_path(&document.layout().name, document.content())?,
        };
        let on_disk = map_file::read(&path)?;
        if on_disk != *text {
            if on_disk != self.draft.base && !files::is_missing(&path) && !replaces {
                self.confirmation = Some(Confirmation::WhichVersion);
                return Ok(false);
            }
            toml_file::save(&path, &text)?;
        }
        let is_offered = self.setup.loader.read().0.iter().any(|file| {
            file.path.as_ref().is_some_and(|other| resolve_links(other.as_ref()) == path)
        });
        self.draft.file = Some(resolve_links(&path));
        self.draft.base = text.to_string();
        self.discard();
        self.editor.end_undo_group();

        let file = path.display().to_string();
        match (self.problem_count(), is_offered) {
            (0, true) => self.show_status(tr!("editor-saved-offered", file = file)),
            (0, false) => self.show_status(tr!("editor-saved", file = file)),
            (count, _) => self.show_error(tr!("editor-saved-flawed", count = count)),
        }
        Ok(true)
    }

    /// Whether its maps leave by downloads, as a browser's do.
    pub(super) fn can_download(&self) -> bool {
        self.setup.platform.page.is_some()
    }

    /// Of the map as it is in the editor, saved or not.
    pub(super) fn download(&mut self) {
        let document = self.editor.document();
        let unsaved = || self.setup.free_map_path(&document.layout().name, document.content()).ok();
        let path = self.draft.file.clone().or_else(unsaved).unwrap_or_else(|| "map.toml".into());
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(page) = self.setup.platform.page {
            page.download(&name, document.text().as_bytes());
        }
    }

    /// Takes up the file as it is now. Undo brings back what was in the editor.
    pub(super) fn reload(&mut self) {
        let Some(path) = &self.draft.file else { return };
        match map_file::read(path) {
            Ok(there) => {
                self.editor.with_document(|document| document.replace_text(&there));
                self.mention_mistakes();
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
        self.draft.text = self.current_text().to_owned();
    }

    pub(super) fn problem_count(&self) -> usize {
        self.editor.problem_count()
    }

    /// Selects the flawed piece that follows the selected one, and brings it into sight. Mistakes in
    /// the text come first, since flaws may only follow from them.
    pub(super) fn show_next_flaw(&mut self) {
        self.mistake_page = MistakePage::open(self.editor.document());
        if self.mistake_page.is_some() {
            return;
        }
        let flaws = self.editor.flaws();
        let shown = flaws.iter().position(|flaw| self.editor.selection() == [flaw.piece]);
        let next = shown.and_then(|index| flaws.get(index + 1)).or(flaws.first());
        if let Some(piece) = next.and_then(|flaw| self.editor.layout().get(flaw.piece)) {
            self.map_widget.show(piece.at);
            self.editor.select(vec![piece.id]);
        }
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
    let mut document = MapDocument::open(map_file::source(None, text)?, content.clone());
    let mut layout = document.layout().clone();
    layout.name = rename(&layout.name);
    document.commit(&layout, None)?;
    Ok(MapDraft::new(folders, None, document.text()))
}
