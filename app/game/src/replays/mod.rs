//! The list of recorded matches, and the player for one of them.

mod clip;
mod controls;
mod library;
mod projector;
mod theater;
mod widgets;

use std::{path::PathBuf, sync::Arc};

use bankshot_audio::Audio;
use bankshot_content::Content;
use bankshot_gfx::Canvas;
use bankshot_preferences::Player;
use bankshot_replay::Replay;
use bankshot_scene::UiFigures;
use bankshot_setup::Setup;
use bankshot_storage::replays::Shelf;
use bankshot_ui::Ui;
use bankshot_window::Camera;

use self::{
    library::{Choice, Library},
    theater::Theater,
};
use crate::screens::Action;

pub(super) struct Replays {
    library: Library,
    theater: Option<Theater>,
    clips: PathBuf,
}

impl Replays {
    pub(super) fn new(setup: &Setup) -> Self {
        // What was recorded earlier can be watched while nothing new is.
        let resting = setup.folders.as_ref().map(|folders| Shelf::new(folders.replays(), None));
        Self {
            library: Library::new(setup.shelf.clone().or(resting)),
            theater: None,
            clips: setup.folders.as_ref().map(|folders| folders.clips()).unwrap_or_default(),
        }
    }

    pub(super) fn play(&mut self, path: PathBuf, replay: Arc<Replay>) {
        let clip = self.clips.join(path.file_stem().unwrap_or_default());
        self.theater = Some(Theater::new(replay, clip));
    }

    pub(super) fn is_playing(&self) -> bool {
        self.theater.is_some()
    }

    #[cfg(test)]
    pub(super) fn view(&self) -> Option<bankshot_client::View> {
        self.theater.as_ref().map(|theater| theater.projector.view())
    }

    /// Takes the next pictures of a clip that is being saved. It leaves the canvas to be begun anew.
    pub(super) fn film(&mut self, canvas: &mut Canvas, camera: Camera<'_>) {
        if let Some(clip) = self.theater.as_mut().and_then(|theater| theater.clip.as_mut()) {
            clip.film(canvas, camera);
        }
    }

    pub(super) fn frame(
        &mut self,
        ui: &mut Ui<'_>,
        player: &Player,
        audio: &mut Audio,
        content: &Content,
    ) -> Option<Action> {
        if let Some(theater) = &mut self.theater {
            let is_done = theater.frame(ui, player, audio);
            self.theater.take_if(|_| is_done);
            return None;
        }
        ui.scenery("replays");
        ui.grid(&content.maps[content.tuning.defaults.map]);
        match self.library.frame(ui)? {
            Choice::Back => return Some(Action::Leave),
            Choice::Play(path, replay) => self.play(path, replay),
        }
        None
    }
}
