//! The list of recorded matches, and the player for one of them.

mod clip;
mod controls;
mod list;
mod playback;
mod replay_scene;
mod widgets;

use std::{path::PathBuf, sync::Arc};

use bankshot_audio::Audio;
use bankshot_content::Content;
use bankshot_gfx::Canvas;
use bankshot_preferences::UserSettings;
use bankshot_replay::Replay;
use bankshot_scene::UiFigures;
use bankshot_setup::AppSetup;
use bankshot_storage::replays::ReplayStore;
use bankshot_ui::Ui;
use bankshot_window::OffscreenRenderer;

use self::{
    list::{ListChoice, ReplayList},
    playback::ReplayPlayer,
};
use crate::screens::Transition;

pub(super) struct ReplaysScreen {
    list: ReplayList,
    playback: Option<ReplayPlayer>,
    clips: PathBuf,
}

impl ReplaysScreen {
    pub(super) fn new(setup: &AppSetup) -> Self {
        // What was recorded earlier can be watched while nothing new is.
        let resting =
            setup.folders.as_ref().map(|folders| ReplayStore::new(folders.replays(), None));
        Self {
            list: ReplayList::new(setup.replay_store.clone().or(resting)),
            playback: None,
            clips: setup.folders.as_ref().map(|folders| folders.clips()).unwrap_or_default(),
        }
    }

    pub(super) fn play(&mut self, path: PathBuf, replay: Arc<Replay>) {
        let clip = self.clips.join(path.file_stem().unwrap_or_default());
        self.playback = Some(ReplayPlayer::new(replay, clip));
    }

    pub(super) fn is_playing(&self) -> bool {
        self.playback.is_some()
    }

    #[cfg(test)]
    pub(super) fn view(&self) -> Option<bankshot_client::View> {
        self.playback.as_ref().map(|playback| playback.replay_scene.view())
    }

    /// Takes the next pictures of a clip that is being saved. It leaves the canvas to be begun anew.
    pub(super) fn capture_frames(
        &mut self,
        canvas: &mut Canvas,
        render_offscreen: OffscreenRenderer<'_>,
    ) {
        if let Some(clip) = self.playback.as_mut().and_then(|playback| playback.clip.as_mut()) {
            clip.capture_frames(canvas, render_offscreen);
        }
    }

    pub(super) fn frame(
        &mut self,
        ui: &mut Ui<'_>,
        player: &UserSettings,
        audio: &mut Audio,
        content: &Content,
    ) -> Option<Transition> {
        if let Some(playback) = &mut self.playback {
            let is_done = playback.frame(ui, player, audio);
            self.playback.take_if(|_| is_done);
            return None;
        }
        ui.scenery("replays");
        ui.grid(&content.maps[content.tuning.defaults.map]);
        match self.list.frame(ui)? {
            ListChoice::Back => return Some(Transition::Leave),
            ListChoice::Play(path, replay) => self.play(path, replay),
        }
        None
    }
}
