//! What outlasts every screen.

use std::thread::JoinHandle;

use anyhow::Result;
use bankshot_audio::Audio;
use bankshot_content::LoadedContent;
use bankshot_discovery::HostingOptions;
use bankshot_host::RoomConfig;
use bankshot_input::Controls;
use bankshot_preferences::UserSettings;
use bankshot_rules::{MAX_NAME_CHARS, PlayerProfile, clean_text};
use bankshot_session::SessionPlan;
use bankshot_setup::{AppSetup, MatchArgs, RoomPurpose};
use bankshot_storage::best_scores::BestScores;
use bankshot_ui::TextField;

pub(crate) struct GameState {
    pub(crate) setup: AppSetup,
    pub(crate) loaded: LoadedContent,
    pub(crate) settings: UserSettings,
    pub(crate) best_scores: BestScores,
    pub(crate) controls: Controls,
    pub(crate) audio: Audio,
    /// The menu and the lobby share it.
    pub(crate) name_field: TextField,
    /// For a player who has typed none.
    pub(crate) made_up_name: String,
    pub(crate) shows_network: bool,
    /// The thread on which the last room is being left.
    pub(crate) leaving: Option<JoinHandle<()>>,
}

impl GameState {
    /// Takes the name as it stands in its field. Returns whether that is a new one.
    pub(crate) fn commit_name(&mut self) -> bool {
        let name = clean_text(self.name_field.text(), MAX_NAME_CHARS);
        let is_new = name != self.settings.chosen().name;
        self.settings.change(|chosen| chosen.name = name);
        is_new
    }

    pub(crate) fn profile(&self) -> PlayerProfile {
        let mut profile = self.settings.profile();
        if profile.name.is_empty() {
            profile.name.clone_from(&self.made_up_name);
        }
        profile
    }

    /// Takes up a change that the player has made to their packs.
    pub(crate) fn reload_content(&mut self) {
        self.loaded = self.setup.loader.load_what_works();
        self.audio.follow_files(self.loaded.content.clone());
    }

    /// Until then, the last session holds the player's key and is still writing its replay.
    pub(crate) fn finish_leaving(&mut self) {
        if let Some(thread) = self.leaving.take() {
            thread.join().ok();
        }
    }

    /// Whoever has chosen the mode already needs no lobby.
    pub(crate) fn practice(&mut self, mode: Option<String>) -> Result<SessionPlan> {
        let skips_lobby = mode.is_some();
        let room = self.room(MatchArgs { mode, ..MatchArgs::default() }, RoomPurpose::Practice)?;
        Ok(SessionPlan::Practice { room, skips_lobby })
    }

    /// Against bots, and whoever picks up a pad.
    pub(crate) fn party(&mut self) -> Result<SessionPlan> {
        let room =
            self.room(MatchArgs { party: true, ..MatchArgs::default() }, RoomPurpose::Practice)?;
        Ok(SessionPlan::Practice { room, skips_lobby: true })
    }

    pub(crate) fn host(
        &mut self,
        purpose: RoomPurpose,
        options: HostingOptions,
    ) -> Result<SessionPlan> {
        Ok(SessionPlan::Host { room: self.room(MatchArgs::default(), purpose)?, options })
    }

    /// With the content as it is on disk now.
    fn room(&mut self, args: MatchArgs, purpose: RoomPurpose) -> Result<RoomConfig> {
        self.loaded = self.setup.load()?;
        self.audio.follow_files(self.loaded.content.clone());
        args.room(&self.loaded.content, purpose)
    }
}
