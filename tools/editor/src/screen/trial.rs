//! Trying the open map, against bots or with friends, and copying its share code.

use std::path::Path;

use anyhow::Result;
use bankshot_content::{ContentKind, SourceFile};
use bankshot_discovery::HostingOptions;
use bankshot_link::Visibility;
use bankshot_session::SessionPlan;
use bankshot_setup::{MatchArgs, RoomPurpose};
use bankshot_sharing::{Bundle, id_from_name};
use bankshot_ui::{Ui, tr};

use super::{
    hosted_map::HostedMap,
    labels,
    session::{EditSession, EditorExit},
};

/// A map is tried dozens of times an hour.
const TRIAL_COUNTDOWN_SECONDS: i64 = 1;

/// Whom a map is tried with.
#[derive(Clone, Copy)]
pub(super) enum Opponents {
    Bots,
    Friends,
}

impl EditSession {
    /// Returns whether the map can be played, and otherwise shows why not.
    fn check_playable(&mut self) -> bool {
        self.editor.cancel();
        self.keep_draft();
        if self.problem_count() > 0 {
            self.editor.select(Vec::new());
            self.show_next_flaw();
            self.show_error(tr!("editor-mend-first"));
            return false;
        }
        true
    }

    /// A map that has a room is tried there, and that room keeps its last good version meanwhile.
    pub(super) fn try_out(&mut self, opponents: Opponents) -> Option<EditorExit> {
        if self.is_hosting() {
            self.editor.cancel();
            self.keep_draft();
            return Some(EditorExit::ToRoom);
        }
        if !self.check_playable() {
            return None;
        }
        let plan = self.trial(opponents).inspect_err(|error| self.show_error(labels::error(error)));
        Some(EditorExit::Try(Box::new(plan.ok()?)))
    }

    pub(super) fn copy_code(&mut self, ui: &mut Ui<'_>) {
        if !self.check_playable() {
            return;
        }
        let bundle = Bundle::gather(&self.shared_file(), &self.editor.document().content().sources);
        match self.setup.share_text(&bundle) {
            Ok(text) => {
                ui.clipboard().set(&text);
                self.show_status(tr!("share-copied", name = bundle.name()));
            }
            Err(error) => self.show_error(labels::error(&error.into())),
        }
    }

    /// The map as it is in the editor. One that has no file yet takes its id from its name.
    fn shared_file(&self) -> SourceFile {
        let document = self.editor.document();
        let name = &document.layout().name;
        let free_path = || self.setup.free_map_path(name, document.content()).ok();
        let path = self.draft.file.clone().or_else(free_path);
        let stem =
            path.as_deref().and_then(Path::file_stem).map(|it| it.to_string_lossy().into_owned());
        let id = stem.unwrap_or_else(|| id_from_name(ContentKind::Map, name));
        let path = path.map(|path| path.display().to_string());
        SourceFile { path, ..SourceFile::new(ContentKind::Map, &id, document.text()) }
    }

    pub(super) fn is_hosting(&self) -> bool {
        self.hosted.is_some()
    }

    pub(super) fn take_edit(&mut self, seconds: f32) -> Option<SourceFile> {
        if self.problem_count() > 0 {
            return None;
        }
        self.hosted.as_mut()?.take_edit(self.editor.document().text(), seconds)
    }

    pub(super) fn show_friends(&mut self, count: usize) {
        if self.panel.share.friends.replace(count) != Some(count) {
            self.show_status(tr!("editor-room-open", count = count));
        }
    }

    pub(super) fn forget_room(&mut self) {
        self.hosted = None;
        self.panel.share.friends = None;
    }

    /// A room on the map as it is in the editor, saved or not.
    fn trial(&mut self, opponents: Opponents) -> Result<SessionPlan> {
        let content = self.editor.document().content();
        let map = self.shared_file();
        let mode = Some(content.modes[self.panel.trial_mode].id().to_owned());
        let choices = MatchArgs { mode, map: Some(map.id.clone()), ..MatchArgs::default() };
        let mut sources = content.sources.clone();
        let tuning = format!("timing.countdown = {TRIAL_COUNTDOWN_SECONDS}");
        sources.lay(SourceFile::new(ContentKind::Tuning, "game", &tuning))?;
        sources.lay(map.clone())?;

        let content = bankshot_rules::load(sources)?;
        if let Opponents::Bots = opponents {
            let room = choices.room(&content, RoomPurpose::Practice)?;
            return Ok(SessionPlan::Practice { room, skips_lobby: true });
        }
        let room = choices.room(&content, RoomPurpose::Hosting)?;
        let (net, visibility) = (self.setup.net.options(None), Visibility::Private);
        self.hosted = Some(HostedMap::new(map));
        Ok(SessionPlan::Host {
            room,
            options: HostingOptions { net, visibility, ..Default::default() },
        })
    }
}
