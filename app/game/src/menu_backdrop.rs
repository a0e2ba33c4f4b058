//! The match that bots play behind the main menu. Reduce Motion leaves only its floor.

use anyhow::Result;
use bankshot_content::{LoadedContent, MAX_CLOCK_SECONDS};
use bankshot_rules::{Input, Phase, Request};
use bankshot_scene::{PictureOptions, Scene, UiFigures};
use bankshot_setup::{AppSetup, MatchArgs, RoomPurpose, Session};
use bankshot_ui::Ui;

const BOTS: usize = 6;

pub(super) struct MenuBackdrop {
    session: Session,
    scene: Scene,
    has_asked_to_start: bool,
}

impl MenuBackdrop {
    pub(super) fn start(loaded: &LoadedContent, setup: &AppSetup) -> Result<Self> {
        let endless = MatchArgs {
            duration: Some(MAX_CLOCK_SECONDS),
            target: Some(0),
            ..MatchArgs::default()
        };
        let mut room = endless.room(&loaded.content, RoomPurpose::Practice)?;
        room.bots = vec![room.settings.skill; BOTS];
        let mut scene = Scene::default();
        scene.set_options(PictureOptions { shake: 0.0, ..PictureOptions::default() });
        let session = Session::exhibition(room, setup)?;
        Ok(Self { session, scene, has_asked_to_start: false })
    }

    pub(super) fn frame(&mut self, ui: &mut Ui<'_>) {
        let events = self.session.update(Input::default());
        let Some(view) = self.session.view() else { return };
        let is_in_lobby = view.room.phase == Phase::Lobby;
        if is_in_lobby && !self.has_asked_to_start {
            self.session.request(Request::Watch(true));
            self.session.request(Request::Start);
        }
        self.has_asked_to_start = is_in_lobby;
        ui.scenery("attract");
        self.session.set_paused(ui.is_still());
        if ui.is_still() {
            return ui.grid(view.stage.map());
        }
        self.scene.update(&view, &events, ui.seconds());
        ui.backdrop(1.0, |canvas| self.scene.draw(canvas, &view));
    }
}
