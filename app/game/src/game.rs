//! Which screen is up, and what happens between one and the next.

use std::any::Any;

use bankshot_audio::Audio;
use bankshot_console::output;
use bankshot_content::{ContentWatcher, LoadedContent, MixerGroup};
use bankshot_discovery::HostingOptions;
use bankshot_editor::screen::EditorScreen;
use bankshot_errors::Translate;
use bankshot_gfx::{Canvas, QualitySetting};
use bankshot_input::{Control, Controls};
use bankshot_preferences::UserSettings;
use bankshot_rules::{MAX_NAME_CHARS, RoomRequest};
use bankshot_session::{LeaveAction, SessionPlan};
use bankshot_setup::{AppSetup, LaunchOptions, PageLocation};
use bankshot_storage::best_scores::BestScores;
use bankshot_ui::{TextField, Ui, UiSound};
use bankshot_widgets::sentence;
use bankshot_window::{Application, OffscreenRenderer};

use crate::{
    GameState, Retry, RoomKind, Screen, Transition,
    lesson::WelcomeScreen,
    menu_backdrop::MenuBackdrop,
    profile::made_up_name,
    replays::ReplaysScreen,
    room::{AutopilotOptions, RoomScreen},
    screens::{JoinScreen, MainMenu, PacksScreen, QuickMatchScreen},
    sharing::ReceivedScreen,
    warning::FileWarning,
};

pub struct Game {
    /// There is none once the player has quit.
    screen: Option<Box<dyn Screen>>,
    pub(crate) state: GameState,
    /// Brings saved sounds and music to every screen, and all content to practice.
    watcher: Option<ContentWatcher>,
    backdrop: Option<MenuBackdrop>,
    /// While its map is being tried.
    suspended_editor: Option<Box<EditorScreen>>,
    /// While the map that friends are trying in it is being edited.
    suspended_room: Option<Box<RoomScreen>>,
    warning: Option<FileWarning>,
    /// As the page was last told it. A link that leads nowhere is left in the address, to be reloaded.
    location: PageLocation,
    /// Ctrl+C and the like.
    shutdown: Option<flume::Receiver<()>>,
}

impl Game {
    pub fn new(
        setup: AppSetup,
        loaded: LoadedContent,
        settings: UserSettings,
        audio: Audio,
        launch: LaunchOptions,
    ) -> Self {
        let warn = |error: &_| tracing::warn!("saved files will not be reloaded: {error}");
        let watcher = ContentWatcher::start(setup.loader.clone(), loaded.clone());
        let best_scores = setup.folders.as_ref().map(|it| BestScores::load(it.best_scores()));
        let handling = loaded.content.tuning.handling;
        let mut game = Self {
            screen: None,
            state: GameState {
                controls: Controls::new(settings.chosen().controls.clone(), handling),
                name_field: TextField::new(&settings.chosen().name, MAX_NAME_CHARS),
                setup,
                loaded,
                settings,
                best_scores: best_scores.unwrap_or_default(),
                audio,
                made_up_name: made_up_name(),
                shows_network: false,
                leaving: None,
            },
            watcher: watcher.inspect_err(warn).ok(),
            backdrop: None,
            suspended_editor: None,
            suspended_room: None,
            warning: None,
            location: PageLocation::Menus,
            shutdown: None,
        };
        game.follow_network_settings();
        if let Some(mut plan) = launch.plan {
            // It was made from the flags, before the settings were read.
            if let SessionPlan::Join { net, .. }
            | SessionPlan::Host { options: HostingOptions { net, .. }, .. } = &mut plan
            {
                net.region = game.state.settings.region();
                net.allows_direct = game.state.settings.allows_direct();
            }
            let autopilot = AutopilotOptions { skill: launch.autopilot, results: launch.matches };
            game.enter(
                plan,
                launch.screen_of.map_or(RoomKind::Match, RoomKind::Controller),
                autopilot,
            );
        } else if launch.is_quick_match {
            match QuickMatchScreen::start(&game.state) {
                Ok(search) => game.show(Box::new(search)),
                Err(error) => game.disconnect(&error),
            }
        } else if let Some((path, replay)) = launch.replay {
            let mut replays = ReplaysScreen::new(&mut game.state);
            replays.play(path, replay);
            game.show(Box::new(replays));
        } else if let Some(text) = launch.shared {
            game.show(Box::new(ReceivedScreen::new(&text, &game.state)));
        } else if game.state.settings.is_new() {
            game.show(Box::new(WelcomeScreen));
        } else {
            game.go_back(None);
        }
        game
    }

    pub fn edit(&mut self, editor: EditorScreen) {
        self.show(Box::new(editor));
    }

    pub fn quit_on(&mut self, shutdown: flume::Receiver<()>) {
        self.shutdown = Some(shutdown);
    }

    /// Says why the player is not in a room.
    pub fn disconnect(&mut self, why: &anyhow::Error) {
        self.end_with(why, None);
    }

    fn end_with(&mut self, why: &anyhow::Error, retry: Option<Retry>) {
        output::note(format_args!("Disconnected: {why:#}"));
        let why = sentence(&why.translate());
        match retry {
            Some(retry) => self.show(Box::new(JoinScreen::retrying(retry, why))),
            None => self.go_back(Some(why)),
        }
    }

    /// The screen, if it is a `T`.
    pub(crate) fn screen<T: Screen>(&self) -> Option<&T> {
        (self.screen.as_deref()? as &dyn Any).downcast_ref()
    }

    pub(crate) fn screen_mut<T: Screen>(&mut self) -> Option<&mut T> {
        (self.screen.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    fn toggle_fullscreen(&mut self) {
        self.state.settings.change(|chosen| chosen.fullscreen = !chosen.fullscreen);
    }

    fn follow_network_settings(&mut self) {
        self.state.setup.net.region = Some(self.state.settings.region());
        self.state.setup.net.direct = self.state.settings.allows_direct();
    }

    fn follow_location(&mut self) {
        if let Some(page) = self.state.setup.platform.page
            && let Some(location) = self.screen.as_ref().and_then(|screen| screen.location())
            && self.location != location
        {
            page.set_location(&location);
            self.location = location;
        }
    }

    fn follow_files(&mut self) {
        let Some(loaded) = self.watcher.as_ref().and_then(ContentWatcher::poll) else { return };
        if !loaded.problems.0.is_empty() {
            output::note(format_args!("{}; keeping the last good version", loaded.problems));
        }
        self.state.audio.follow_files(loaded.content.clone());
        let is_changed = loaded.content.sources != self.state.loaded.content.sources;
        if let Some(room) = self.screen_mut::<RoomScreen>().filter(|room| room.follows_files) {
            if is_changed {
                output::note("Reloaded the content");
                room.session.reload(loaded.content.clone());
            }
            self.state.loaded = loaded;
        } else if self.screen::<PacksScreen>().is_some() {
            self.state.loaded = loaded;
        }
    }

    /// Runs the room that is behind the editor, and gives it each edit. It is left with its map.
    fn follow_suspended_room(&mut self, ui: &mut Ui<'_>) {
        let Some(mut room) = self.suspended_room.take() else { return };
        let Some(editor) = self.screen_mut::<EditorScreen>().filter(|it| it.is_hosting()) else {
            self.state.leaving = room.leave();
            return;
        };
        match room.run_behind_editor(ui, editor.take_edit(ui.seconds())) {
            Ok(friends) => {
                editor.show_friends(friends);
                self.suspended_room = Some(room);
            }
            Err(why) => {
                editor.resume(Some(sentence(&why.translate())));
                self.state.leaving = room.leave();
            }
        }
    }

    fn switch_to_editor(&mut self) {
        if let Some(editor) = self.suspended_editor.take() {
            let room = self.screen.replace(editor);
            self.suspended_room = room.and_then(|room| (room as Box<dyn Any>).downcast().ok());
        }
    }

    fn switch_to_room(&mut self) {
        let Some(mut room) = self.suspended_room.take() else { return };
        if let Some(map) = self.screen_mut::<EditorScreen>().and_then(|it| it.take_edit(f32::MAX)) {
            room.session.edit_map(map);
        }
        room.come_back_from_editor();
        let editor = self.screen.replace(room);
        self.suspended_editor = editor.and_then(|editor| (editor as Box<dyn Any>).downcast().ok());
    }

    fn apply(&mut self, transition: Transition, ui: &mut Ui<'_>) {
        match transition {
            Transition::Open(screen) => self.show(screen),
            Transition::Enter(plan, kind) => {
                let autopilot = match self.screen::<RoomScreen>() {
                    Some(room) if kind == RoomKind::QuickMatchMove => room.autopilot.clone(),
                    _ => AutopilotOptions::default(),
                };
                let couch = match self.screen_mut::<RoomScreen>() {
                    Some(room) if kind == RoomKind::WithPhones => room.take_couch(),
                    _ => None,
                };
                self.enter(*plan, kind, autopilot);
                if let Some((room, couch)) = self.screen_mut::<RoomScreen>().zip(couch) {
                    room.bring_couch(couch);
                }
            }
            Transition::Leave => self.go_back(None),
            Transition::CloseRoom => {
                if let Some(room) = self.screen_mut::<RoomScreen>() {
                    room.session.set_leave_action(LeaveAction::CloseRoom);
                }
                self.go_back(None);
            }
            Transition::ToEditor => self.switch_to_editor(),
            Transition::ToRoom => self.switch_to_room(),
            Transition::Ended { why, retry } => {
                ui.play(UiSound::Error);
                self.end_with(&why, retry.map(|it| *it));
            }
            Transition::Quit => self.on_close(),
        }
        self.state.audio.set_content(self.state.loaded.content.clone());
    }

    fn enter(&mut self, plan: SessionPlan, kind: RoomKind, autopilot: AutopilotOptions) {
        let last = self.close_screen();
        if kind == RoomKind::MapTrial {
            self.suspended_editor = last.and_then(|editor| editor.downcast().ok());
        }
        self.state.finish_leaving();
        match RoomScreen::start(plan, kind, autopilot, &self.state) {
            // Any backdrop stays until the player has arrived.
            Ok(room) => self.screen = Some(Box::new(room)),
            Err(error) => self.disconnect(&error),
        }
    }

    /// `why` is the reason that the last room ended, unless the player ended it.
    fn go_back(&mut self, why: Option<String>) {
        match self.suspended_editor.take() {
            Some(mut editor) => {
                editor.resume(why);
                self.show(editor);
            }
            None => self.show(Box::new(MainMenu { why })),
        }
    }

    fn show(&mut self, screen: Box<dyn Screen>) {
        self.close_screen();
        if screen.has_backdrop() && self.backdrop.is_none() {
            let warn = |error: &_| tracing::warn!("no match plays behind the menu: {error:#}");
            self.backdrop = MenuBackdrop::start(&self.state).inspect_err(warn).ok();
        }
        self.screen = Some(screen);
    }

    /// Returns the screen, unless it was a room, which is left.
    fn close_screen(&mut self) -> Option<Box<dyn Any>> {
        self.state.commit_name();
        match (self.screen.take()? as Box<dyn Any>).downcast::<RoomScreen>() {
            Ok(room) => {
                self.state.best_scores.end_run();
                self.state.leaving = room.leave();
                None
            }
            Err(other) => Some(other),
        }
    }
}

impl Application for Game {
    fn frame(&mut self, ui: &mut Ui<'_>) {
        self.state.shows_network ^= self.state.controls.was_pressed(Control::Network);
        if self.state.controls.was_pressed(Control::Fullscreen) {
            self.toggle_fullscreen();
        }
        self.follow_files();
        self.follow_network_settings();
        self.follow_suspended_room(ui);

        let Self { screen: Some(screen), state, .. } = self else { return };
        state.settings.apply(ui, &mut state.audio, &state.loaded.content);
        if !screen.has_own_sound() {
            state.audio.hear_menus();
        }
        if !screen.has_backdrop() {
            self.backdrop = None;
        }
        if let Some(backdrop) = &mut self.backdrop {
            backdrop.frame(ui);
        }
        let transition = screen.frame(ui, state);

        let is_on_menu = self.screen::<MainMenu>().is_some();
        let is_one_shown = self.warning.is_some();
        self.warning = FileWarning::take(&mut self.state, is_one_shown).or(self.warning.take());
        if let Some(warning) = &mut self.warning {
            warning.draw(ui, is_on_menu);
        }
        self.warning.take_if(|warning| warning.seconds_left <= 0.0);

        if let Some(transition) = transition {
            self.apply(transition, ui);
        }
        self.follow_location();
        if let Some(Ok(())) = self.shutdown.as_ref().map(flume::Receiver::try_recv) {
            self.on_close();
        }
        let is_aiming = self.screen().is_some_and(RoomScreen::is_aiming);
        let GameState { controls, settings, loaded, .. } = &mut self.state;
        let chosen = settings.chosen().controls.clone();
        controls.configure(chosen, loaded.content.tuning.handling, is_aiming);
    }

    fn controls(&mut self) -> &mut Controls {
        &mut self.state.controls
    }

    fn quality(&self) -> QualitySetting {
        self.state.settings.chosen().quality
    }

    fn is_fullscreen(&self) -> bool {
        self.state.settings.chosen().fullscreen
    }

    fn has_quit(&self) -> bool {
        self.screen.is_none()
    }

    fn take_screenshots(&mut self, canvas: &mut Canvas, render: OffscreenRenderer<'_>) {
        if let Some(screen) = &mut self.screen {
            screen.take_screenshots(canvas, render);
        }
    }

    fn on_feedback(&mut self, feedback: UiSound) {
        self.state.audio.play(feedback.sound());
    }

    fn on_hidden(&mut self) {
        let is_renamed = self.state.commit_name();
        let profile = self.state.profile();
        if let Some(room) = self.screen_mut::<RoomScreen>().filter(|_| is_renamed) {
            room.session.client_mut().request(RoomRequest::Profile(profile));
        }
        if let Some(screen) = &mut self.screen {
            screen.on_hidden();
        }
        // A tab that is closed gets no other word. If the run goes on, it is followed again.
        self.state.best_scores.end_run();
        for group in MixerGroup::ALL {
            self.state.audio.set_volume(group, 0.0);
        }
    }

    fn on_fullscreen_ended(&mut self) {
        self.toggle_fullscreen();
    }

    /// Leaves any room now, since not every platform unwinds after its window closes.
    fn on_close(&mut self) {
        self.close_screen();
        self.suspended_editor = None;
        self.suspended_room = None;
        self.state.finish_leaving();
    }
}
