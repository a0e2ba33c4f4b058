//! One open map: its workbench, its file and its draft, and what the page remembers about it.

use std::sync::Arc;

use anyhow::Result;
use bankshot_content::{Content, Id, Mode};
use bankshot_setup::Setup;
use bankshot_storage::Folders;
use bankshot_ui::{tr, translated};
use bankshot_widgets::sentence;

use super::{
    Exit, board::Board, drafts::Draft, gallery::Start, map_file, panel::Panel, trial, words,
};
use crate::model::{BLANK_MAP, Document, Refusal, Workbench};

/// The most work that a crash can cost. A slider would otherwise write a draft in every frame.
const DRAFT_SECONDS: f32 = 0.5;
/// After a rest of this long, more of the same change is a new step to undo.
const STREAK_SECONDS: f32 = 1.0;
const NOTICE_SECONDS: f32 = 10.0;

/// What the page asks before it goes on.
#[derive(Clone, Copy)]
pub(super) enum Question {
    SaveBeforeLeaving,
    /// Something else has written the file since it was read.
    WhichVersion,
}

pub(super) struct Notice {
    pub(super) text: String,
    pub(super) is_bad: bool,
    pub(super) seconds_shown: f32,
}

pub struct Desk {
    pub(super) bench: Workbench,
    pub(super) board: Board,
    pub(super) panel: Panel,
    /// The one that the map is tried in.
    pub(super) mode: Id<Mode>,
    pub(super) question: Option<Question>,
    pub(super) notice: Option<Notice>,
    setup: Setup,
    draft: Draft,
    seconds_since_draft: f32,
}

impl Desk {
    pub(super) fn open(start: &Start, content: Arc<Content>, setup: &Setup) -> Result<Self> {
        let folders = setup.folders.as_ref();
        let draft = match start {
            Start::Blank => unfiled(BLANK_MAP, |_| tr!("editor-unnamed"), &content, folders)?,
            // Two maps of one name could not be told apart in the lobby.
            Start::Copy(text) => {
                let name = |old: &str| tr!("wardrobe-copy-of", name = &*translated(old));
                unfiled(text, name, &content, folders)?
            }
            Start::Draft(draft) => Draft::clone(draft),
            Start::File(path) => {
                let file = Some(map_file::resolve(path));
                match Draft::all(folders).into_iter().find(|draft| draft.file == file) {
                    Some(draft) => draft,
                    None => Draft::new(folders, file, &map_file::read(path)?.unwrap_or_default()),
                }
            }
        };
        let base = if draft.base.trim().is_empty() { BLANK_MAP } else { &draft.base };
        let file = map_file::source(draft.file.as_deref(), base)?;
        let (mut document, is_restored) =
            (Document::open(file, content.clone())?, draft.text != draft.base);
        if is_restored {
            document.adopt(&draft.text)?;
        }
        let mut desk = Self {
            panel: Panel::new(document.layout()),
            bench: Workbench::new(document),
            board: Board::new(&content),
            mode: content.tuning.defaults.mode,
            question: None,
            notice: None,
            setup: setup.clone(),
            draft,
            seconds_since_draft: 0.0,
        };
        if is_restored {
            desk.tell(tr!("editor-restored"));
        }
        Ok(desk)
    }

    pub(super) fn content(&self) -> Arc<Content> {
        self.bench.document().content().clone()
    }

    /// A map that has no file yet is as good as saved until it is changed.
    pub(super) fn has_unsaved(&self) -> bool {
        self.work() != self.draft.base
    }

    pub(super) fn file_name(&self) -> Option<String> {
        Some(self.draft.file.as_ref()?.file_name()?.to_string_lossy().into_owned())
    }

    fn work(&self) -> &str {
        let text = &**self.bench.document().text();
        if text == BLANK_MAP && self.draft.base.trim().is_empty() { &self.draft.base } else { text }
    }

    pub(super) fn tell(&mut self, text: String) {
        self.notice = Some(Notice { text, is_bad: false, seconds_shown: 0.0 });
    }

    pub(super) fn complain(&mut self, text: String) {
        self.notice = Some(Notice { text, is_bad: true, seconds_shown: 0.0 });
    }

    pub(super) fn report(&mut self, outcome: Result<(), Refusal>) {
        if let Err(refusal) = outcome {
            self.complain(sentence(&refusal.to_string()));
        }
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        self.notice.iter_mut().for_each(|notice| notice.seconds_shown += seconds);
        self.notice.take_if(|notice| notice.seconds_shown > NOTICE_SECONDS);
        self.seconds_since_draft += seconds;
        if self.seconds_since_draft > DRAFT_SECONDS {
            self.keep_draft();
        }
        if self.seconds_since_draft > STREAK_SECONDS {
            self.bench.end_streak();
        }
    }

    fn keep_draft(&mut self) {
        if self.work() == self.draft.text {
            return;
        }
        let work = self.work().to_owned();
        self.seconds_since_draft = 0.0;
        // News of the last save is stale now.
        self.notice.take_if(|notice| !notice.is_bad);
        if let Err(error) = self.draft.keep(&work) {
            self.complain(tr!("editor-no-draft", cause = words::error(&error)));
        }
    }

    /// Returns whether the file now holds the map. Unless it `replaces` whatever is there, it asks
    /// about a file that has changed.
    pub(super) fn save(&mut self, replaces: bool) -> bool {
        self.write(replaces).unwrap_or_else(|error| {
            self.complain(words::error(&error));
            false
        })
    }

    fn write(&mut self, replaces: bool) -> Result<bool> {
        let (document, folders) = (self.bench.document(), self.setup.folders.as_ref());
        let text = document.text().clone();
        let path = match &self.draft.file {
            Some(path) => path.clone(),
            None => map_file::free_path(folders, &document.layout().name, document.content())?,
        };
        match map_file::read(&path)? {
            Some(there) if there == *text => {}
            Some(there) if there != self.draft.base && !replaces => {
                self.question = Some(Question::WhichVersion);
                return Ok(false);
            }
            _ => map_file::write(&path, &text)?,
        }
        let is_offered = self.setup.library.read().0.iter().any(|file| {
            file.path.as_ref().is_some_and(|other| map_file::resolve(other.as_ref()) == path)
        });
        (self.draft.file, self.draft.base) = (Some(map_file::resolve(&path)), text.to_string());
        self.discard();
        self.bench.end_streak();

        let file = path.display().to_string();
        match (self.fatal_flaws(), is_offered) {
            (0, true) => self.tell(tr!("editor-saved-offered", file = file)),
            (0, false) => self.tell(tr!("editor-saved", file = file)),
            (count, _) => self.complain(tr!("editor-saved-flawed", count = count)),
        }
        Ok(true)
    }

    /// Takes up the file as it is now. Undo brings back what was in the editor.
    pub(super) fn reload(&mut self) {
        let Some(path) = &self.draft.file else { return };
        let adopted = map_file::read(path).and_then(|there| {
            let there = there.unwrap_or_default();
            self.bench.with_document(|document| document.adopt(&there)).and(Ok(there))
        });
        match adopted {
            Ok(there) => {
                self.draft.base = there;
                self.discard();
                self.bench.select(Vec::new());
            }
            Err(problems) => self.complain(words::error(&problems.into())),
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
        self.bench.flaws().iter().filter(|flaw| flaw.fault.is_fatal()).count()
    }

    /// Selects the flawed piece that follows the selected one, and brings it into sight.
    pub(super) fn show_next_flaw(&mut self) {
        let flaws = self.bench.flaws();
        let shown = flaws.iter().position(|flaw| self.bench.selection() == [flaw.piece]);
        let next = shown.and_then(|index| flaws.get(index + 1)).or(flaws.first());
        if let Some(piece) = next.and_then(|flaw| self.bench.layout().get(flaw.piece)) {
            self.board.show(piece.at);
            self.bench.select(vec![piece.id]);
        }
    }

    pub(super) fn try_out(&mut self) -> Option<Exit> {
        self.bench.cancel();
        self.keep_draft();
        if self.fatal_flaws() > 0 {
            self.bench.select(Vec::new());
            self.show_next_flaw();
            self.complain(tr!("editor-mend-first"));
            return None;
        }
        let (document, path) = (self.bench.document(), self.draft.file.as_deref());
        let plan = trial::plan(document, path, self.mode, &self.setup);
        let plan = plan.inspect_err(|error| self.complain(words::error(error)));
        Some(Exit::Try(Box::new(plan.ok()?)))
    }
}

impl Drop for Desk {
    /// The window has closed, or is unwinding from a panic.
    fn drop(&mut self) {
        self.keep_draft();
    }
}

/// The start of a map that has no file yet: `text`, under another name.
fn unfiled(
    text: &str,
    rename: impl FnOnce(&str) -> String,
    content: &Arc<Content>,
    folders: Option<&Folders>,
) -> Result<Draft> {
    let mut document = Document::open(map_file::source(None, text)?, content.clone())?;
    let mut layout = document.layout().clone();
    layout.name = rename(&layout.name);
    document.commit(&layout, None)?;
    Ok(Draft::new(folders, None, document.text()))
}
