//! The list of recorded matches, and the player for one of them.

mod gif_export;
mod list;
mod page;
mod playback;
mod replay_scene;
mod widgets;

use std::{path::PathBuf, sync::Arc};

use bankshot_gfx::Canvas;
use bankshot_replay::Replay;
use bankshot_scene::UiFigures;
use bankshot_setup::WebPage;
use bankshot_storage::replays::ReplayStore;
use bankshot_ui::Ui;
use bankshot_window::OffscreenRenderer;

use self::{
    gif_export::ClipDestination,
    list::{ReplayList, ReplayListChoice},
    playback::ReplayPlayer,
};
use crate::{GameState, Screen, Transition};

pub(super) struct ReplaysScreen {
    list: ReplayList,
    pub(crate) playback: Option<ReplayPlayer>,
    clips: PathBuf,
    page: Option<&'static dyn WebPage>,
}

impl ReplaysScreen {
    pub(super) fn new(state: &mut GameState) -> Self {
        // The match that was just left is among them.
        state.finish_leaving();
        let setup = &state.setup;
        // What was recorded earlier can be watched while nothing new is.
        let resting =
            setup.folders.as_ref().map(|folders| ReplayStore::new(folders.replays(), None));
        Self {
            list: ReplayList::new(setup.replay_store.clone().or(resting), setup.platform.page),
            playback: None,
            clips: setup.folders.as_ref().map(|folders| folders.clips()).unwrap_or_default(),
            page: setup.platform.page,
        }
    }

    pub(super) fn play(&mut self, path: PathBuf, replay: Arc<Replay>) {
        let stem = self.clips.join(path.file_stem().unwrap_or_default());
        let clip = ClipDestination { stem, page: self.page };
        self.playback = Some(ReplayPlayer::new(replay, clip));
    }
}

impl Screen for ReplaysScreen {
    fn frame(&mut self, ui: &mut Ui<'_>, state: &mut GameState) -> Option<Transition> {
        if let Some(playback) = &mut self.playback {
            if playback.frame(ui, state) {
                self.playback = None;
            }
            return None;
        }
        ui.scenery("replays");
        let content = &state.loaded.content;
        ui.grid(&content.maps[content.tuning.defaults.map]);
        match self.list.frame(ui)? {
            ReplayListChoice::Back => return Some(Transition::Leave),
            ReplayListChoice::Play(path, replay) => self.play(path, replay),
        }
        None
    }

    fn has_backdrop(&self) -> bool {
        false
    }

    fn has_own_sound(&self) -> bool {
        self.playback.is_some()
    }

    fn take_screenshots(&mut self, canvas: &mut Canvas, render: OffscreenRenderer<'_>) {
        if let Some(clip) = self.playback.as_mut().and_then(|playback| playback.clip.as_mut()) {
            clip.capture_frames(canvas, render);
        }
    }
}
