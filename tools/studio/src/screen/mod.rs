//! The sound studio: a page on which sounds and music are edited, heard and plotted.

mod audition;
mod backups;
mod controls;
mod draft;
mod library;
mod mutation;
mod numbers;
mod page;
mod plots;
mod preset_dialog;
mod sound_list;
mod state;
mod version;

use std::sync::Arc;

use anyhow::Result;
use bankshot_audio::Audio;
use bankshot_content::Content;
use bankshot_setup::AppSetup;
use bankshot_ui::Ui;

use self::{page::StudioPage, state::StudioState};

pub struct StudioScreen {
    state: StudioState,
    page: StudioPage,
}

impl StudioScreen {
    /// Starts on the sound or piece called `id`, or else on what was left unsaved, or else on the first.
    pub fn open(setup: &AppSetup, id: Option<&str>) -> Result<Self> {
        Ok(Self { state: StudioState::open(setup, id)?, page: StudioPage::default() })
    }

    /// Gives it a Back button.
    #[must_use]
    pub fn within_the_game(mut self) -> Self {
        self.page.can_leave = true;
        self
    }

    /// As saved.
    pub fn content(&self) -> &Arc<Content> {
        self.state.library.content()
    }

    /// Stores any unsaved work now.
    pub fn keep_draft(&mut self) {
        self.state.back_up_last_edit();
    }

    /// Returns whether the player is leaving. `audio` is left following what they last heard.
    pub fn run_frame(&mut self, ui: &mut Ui<'_>, audio: &mut Audio) -> bool {
        let is_leaving = self.page.draw(ui, &mut self.state);
        self.state.advance(ui.seconds(), audio);
        if is_leaving {
            self.state.discard_backups();
        }
        is_leaving
    }
}

impl Drop for StudioScreen {
    fn drop(&mut self) {
        self.keep_draft();
    }
}
