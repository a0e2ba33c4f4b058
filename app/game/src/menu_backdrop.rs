//! The match that bots play behind the main menu. Reduce Motion leaves only its floor.

use anyhow::Result;
use bankshot_content::MAX_CLOCK_SECONDS;
use bankshot_rules::{Input, Phase, PlayerProfile, RoomRequest};
use bankshot_scene::{PictureOptions, Scene, UiFigures};
use bankshot_session::SessionPlan;
use bankshot_setup::{AppSetup, MatchArgs, PrintingSession, RoomPurpose};
use bankshot_ui::Ui;

use crate::GameState;

const BOTS: usize = 6;

pub(super) struct MenuBackdrop {
    session: PrintingSession,
    scene: Scene,
    has_asked_to_start: bool,
}

impl MenuBackdrop {
    pub(super) fn start(state: &GameState) -> Result<Self> {
        let duration = Some(MAX_CLOCK_SECONDS);
        let endless = MatchArgs { duration, target: Some(0), ..MatchArgs::default() };
        let mut room = endless.room(&state.loaded.content, RoomPurpose::Practice)?;
        room.bots = vec![room.settings.skill; BOTS];
        let mut scene = Scene::default();
        scene.set_options(PictureOptions { shake: 0.0, ..PictureOptions::default() });
        let setup = AppSetup { replay_store: None, ..state.setup.clone() };
        let plan = SessionPlan::Practice { room, skips_lobby: false };
        let mut session = PrintingSession::start(plan, PlayerProfile::default(), &setup)?;
        session.is_silent = true;
        Ok(Self { session, scene, has_asked_to_start: false })
    }

    pub(super) fn frame(&mut self, ui: &mut Ui<'_>) {
        let events = self.session.update(Input::default());
        let Some(view) = self.session.client().view() else { return };
        let is_in_lobby = view.room.phase == Phase::Lobby;
        if is_in_lobby && !self.has_asked_to_start {
            self.session.client_mut().request(RoomRequest::Watch(true));
            self.session.client_mut().request(RoomRequest::Start);
        }
        self.has_asked_to_start = is_in_lobby;
        ui.scenery("attract");
        self.session.set_paused(ui.reduces_motion());
        if ui.reduces_motion() {
            return ui.grid(view.stage.map());
        }
        self.scene.update(&view, &events, ui.seconds());
        ui.backdrop(1.0, |canvas| self.scene.draw(canvas, &view));
    }
}
