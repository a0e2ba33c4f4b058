//! Which screen is up, and what leads from one to the next.

use std::{path::PathBuf, sync::Arc, thread::JoinHandle};

use anyhow::Result;
use bankshot_audio::Audio;
use bankshot_console::output;
use bankshot_content::{Content, ContentWatcher, LoadedContent, MixerGroup};
use bankshot_discovery::{HostingOptions, Invite, RoomBrowser};
use bankshot_editor::screen::{EditorExit, EditorScreen};
use bankshot_errors::Translate;
use bankshot_gfx::{Canvas, Quality, Rect};
use bankshot_input::{Control, Controls, InputContext};
use bankshot_preferences::{Preferences, UserSettings};
use bankshot_replay::Replay;
use bankshot_session::{Parting, Plan};
use bankshot_setup::{AppSetup, LaunchOptions, MatchArgs, RoomPurpose};
use bankshot_storage::StoreError;
use bankshot_ui::{Feedback, Shortcut, Signal, Ui, tr};
use bankshot_widgets::{banner, page_area, sentence};
use bankshot_window::{Application, OffscreenRenderer};
use glam::{Vec2, vec2};

use crate::{
    lesson,
    menu_backdrop::MenuBackdrop,
    replays::ReplaysScreen,
    room::RoomScreen,
    screens::{
        self, AppearanceScreen, BrowseScreen, JoinScreen, QuickMatchScreen, SettingsPage,
        Transition,
    },
};

/// How long a problem with the settings file stays on the screen.
const WARNING_SECONDS: f32 = 12.0;

/// Words that are looked up as they are drawn, so that they follow a change of language.
type Title = fn() -> String;

enum Screen {
    /// With the reason why the last session ended, unless the player ended it.
    Menu(Option<String>),
    /// The offer of the lesson, on the first run.
    Welcome,
    Settings(SettingsPage),
    Wardrobe(Box<AppearanceScreen>),
    Editor,
    Replays(Box<ReplaysScreen>),
    Doctor(Box<screens::DoctorScreen>),
    Search(QuickMatchScreen),
    Browse(BrowseScreen),
    Host,
    Join(JoinScreen),
    Room(Box<RoomScreen>),
    Closed,
}

pub struct Game {
    audio: Audio,
    /// Ctrl+C and the like.
    shutdown: Option<flume::Receiver<Parting>>,
    screen: Screen,
    setup: AppSetup,
    loaded: LoadedContent,
    /// Brings saved sounds and music to every screen and room.
    watcher: Option<ContentWatcher>,
    player: UserSettings,
    /// Runs only until the player is in a room.
    menu_backdrop: Option<MenuBackdrop>,
    /// It outlasts its screen while its map is being tried.
    editor: Option<Box<EditorScreen>>,
    /// The thread on which the last room is being left.
    leaving: Option<JoinHandle<()>>,
    /// A title, a message, and the seconds that they have left.
    warning: Option<(Title, String, f32)>,
    shows_network: bool,
    /// What `--direct` says, which the settings cannot take back.
    is_direct_forced: bool,
}

impl Game {
    pub fn new(
        setup: AppSetup,
        loaded: LoadedContent,
        player: UserSettings,
        audio: Audio,
        launch: LaunchOptions,
    ) -> Self {
        let (screen, menu_backdrop, leaving, warning) = (Screen::Menu(None), None, None, None);
        let warn = |error: &_| tracing::warn!("saved sounds will not be reloaded: {error}");
        let mut app = Self {
            watcher: ContentWatcher::start(setup.loader.clone(), loaded.clone())
                .inspect_err(warn)
                .ok(),
            is_direct_forced: setup.net.direct,
            screen,
            setup,
            loaded,
            player,
            menu_backdrop,
            audio,
            shutdown: None,
            editor: None,
            leaving,
            warning,
            shows_network: false,
        };
        app.player.check_settings(&app.loaded.content);
        app.follow_network_settings();
        match launch.plan {
            Some(mut plan) => {
                // It was made from the flags, before the settings were read.
                if let Plan::Join { net, .. }
                | Plan::Host { listing: HostingOptions { net, .. }, .. } = &mut plan
                {
                    (net.region, net.allows_direct) = (app.player.region(), app.setup.net.direct);
                }
                app.enter(Ok(plan));
            }
            None if launch.replay.is_some() => app.show_replays(launch.replay),
            None if app.player.is_new() => app.show(Screen::Welcome),
            None => app.show(Screen::Menu(None)),
        }
        if let Screen::Room(room) = &mut app.screen {
            room.automate(launch.autopilot.as_deref(), launch.matches);
        }
        app
    }

    pub(super) fn content(&self) -> &Arc<Content> {
        &self.loaded.content
    }

    pub(super) fn chosen(&self) -> &Preferences {
        self.player.chosen()
    }

    #[cfg(test)]
    pub(super) fn room(&self) -> Option<&RoomScreen> {
        if let Screen::Room(room) = &self.screen { Some(room) } else { None }
    }

    pub(super) fn replays(&mut self) -> Option<&mut ReplaysScreen> {
        if let Screen::Replays(replays) = &mut self.screen { Some(replays) } else { None }
    }

    pub(super) fn toggle_fullscreen(&mut self) {
        self.player.change(|chosen| chosen.fullscreen = !chosen.fullscreen);
    }

    pub fn quit_on(&mut self, shutdown: flume::Receiver<Parting>) {
        self.shutdown = Some(shutdown);
    }

    /// Leaves any room now, since not every platform unwinds after its window closes.
    pub(super) fn quit(&mut self) {
        self.editor = None;
        self.show(Screen::Closed);
        self.finish_leaving();
    }

    pub fn edit(&mut self, editor: EditorScreen) {
        (self.editor, self.menu_backdrop) = (Some(Box::new(editor)), None);
        self.show(Screen::Editor);
    }

    /// Ends a room that this player hosts for everyone, once they leave it.
    pub(super) fn close_room(&mut self) {
        if let Screen::Room(room) = &mut self.screen {
            room.close_on_leaving();
        }
    }

    fn finish_leaving(&mut self) {
        self.leaving.take().and_then(|thread| thread.join().ok());
    }

    fn draw(&mut self, ui: &mut Ui<'_>, controls: &mut Controls) {
        let is_in_replay = self.replays().is_some_and(|replays| replays.is_playing());
        let audio = &mut self.audio;
        let edited = if let Screen::Room(room) = &self.screen { room.own_content() } else { None };
        if let Some(files) = self.watcher.as_ref().and_then(ContentWatcher::poll) {
            // Practice follows the files too, and says so itself.
            if edited.is_none() && !files.problems.0.is_empty() {
                output::note(format_args!("{}; keeping the last good version", files.problems));
            }
            audio.follow_files(files.content);
        }
        self.player.apply(ui, audio, edited.unwrap_or(&self.loaded.content));
        if matches!(&self.screen, Screen::Room(room) if room.has_arrived()) {
            self.menu_backdrop = None;
        } else if !is_in_replay {
            audio.hear_menus();
        }
        if let Some(menu_backdrop) = &mut self.menu_backdrop {
            menu_backdrop.frame(ui);
        }
        let action = match &mut self.screen {
            Screen::Menu(why) => screens::menu(ui, &mut self.player, &self.loaded, why.as_deref()),
            Screen::Welcome => lesson::welcome(ui).inspect(|_| self.player.stop_being_new()),
            Screen::Settings(page) => page
                .frame(ui, controls, &mut self.player, &self.loaded.content)
                .then_some(Transition::Leave),
            Screen::Wardrobe(appearance) => {
                appearance.frame(ui, &mut self.player, &mut self.loaded, &self.setup)
            }
            Screen::Editor => self.run_editor(ui, controls),
            Screen::Room(_)
                if self.editor.is_some() && ui.take(&Signal::Shortcut(Shortcut::Play)) =>
            {
                Some(Transition::Leave)
            }
            Screen::Replays(replays) => {
                replays.frame(ui, &self.player, audio, &self.loaded.content)
            }
            Screen::Doctor(doctor) => doctor.frame(ui, controls),
            Screen::Search(search) => search.frame(ui),
            Screen::Browse(browse) => browse.frame(ui),
            Screen::Host => {
                let is_direct = self.setup.net.direct;
                screens::who_can_see(ui, self.player.visibility(), is_direct)
            }
            Screen::Join(join) => join.frame(ui),
            Screen::Room(room) => {
                room.frame(ui, controls, &mut self.player, audio, self.shows_network)
            }
            Screen::Closed => None,
        };
        self.warn(ui);
        if let Some(action) = action {
            self.act(action, ui);
            self.audio.set_content(self.content().clone());
        }
    }

    fn run_editor(&mut self, ui: &mut Ui<'_>, controls: &Controls) -> Option<Transition> {
        match self.editor.as_mut()?.frame(ui, controls, &self.setup)? {
            EditorExit::Try(plan) => {
                self.enter_unrecorded(Ok(*plan));
                if let Screen::Room(room) = &mut self.screen {
                    room.try_out(ui);
                }
                None
            }
            EditorExit::Leave => {
                (self.editor, self.loaded) = (None, self.setup.loader.load_what_works());
                Some(Transition::Leave)
            }
        }
    }

    fn warn(&mut self, ui: &mut Ui<'_>) {
        let settings = self.player.take_problem().map(|problem| {
            let title: Title = match problem {
                StoreError::Ignored { .. } => || tr!("banner-settings-ignored"),
                _ => || tr!("banner-settings"),
            };
            (title, problem)
        });
        let is_free = self.warning.is_none();
        let scores = || {
            let problem = self.player.best_scores.unreported_problem.take_if(|_| is_free)?;
            Some(((|| tr!("run-banner")) as Title, problem))
        };
        if let Some((title, problem)) = settings.or_else(scores) {
            output::warn(&problem);
            let message = problem.translate();
            let first = sentence(message.lines().next().unwrap_or_default());
            self.warning = Some((title, first, WARNING_SECONDS));
        }
        if let Some((title, warning, seconds_left)) = &mut self.warning {
            *seconds_left -= ui.seconds();
            let opacity = ui.progress(*seconds_left, ui.theme.fade_seconds);
            let is_menu = matches!(self.screen, Screen::Menu(_)) && !ui.is_compact();
            // The main menu's only free room is above its title.
            let top = Rect::centered(page_area(ui).at(0.5, 0.0) - Vec2::Y * 10.0, vec2(800.0, 0.0));
            ui.faded(opacity, |ui| banner(ui, is_menu.then_some(top), &title(), warning));
        }
        self.warning.take_if(|(.., seconds_left)| *seconds_left <= 0.0);
    }

    fn follow_network_settings(&mut self) {
        self.setup.net.region = Some(self.player.region());
        self.setup.net.direct = self.is_direct_forced || self.player.chosen().direct;
    }

    fn act(&mut self, action: Transition, ui: &mut Ui<'_>) {
        self.follow_network_settings();
        match action {
            Transition::Practice => {
                let plan = self.practice(None);
                self.enter(plan);
            }
            Transition::Run(mode) => {
                let plan = self.practice(Some(mode));
                self.enter(plan);
            }
            Transition::Lesson => {
                self.enter_unrecorded(lesson::plan(&self.loaded));
                if let Screen::Room(room) = &mut self.screen {
                    room.teach();
                }
            }
            Transition::Settings => self.show(Screen::Settings(SettingsPage::default())),
            Transition::Wardrobe => {
                // Its preview takes the place of the match.
                self.menu_backdrop = None;
                self.show(Screen::Wardrobe(Box::default()));
            }
            Transition::Editor => self.edit(EditorScreen::new(&self.setup)),
            Transition::Replays => self.show_replays(None),
            Transition::Doctor => {
                self.show(Screen::Doctor(Box::new(screens::DoctorScreen::start(&self.setup))));
            }
            Transition::QuickMatch => {
                let network = self.setup.net.network;
                self.look_around(|browser| Screen::Search(QuickMatchScreen::new(browser, network)));
            }
            Transition::Browse => {
                self.look_around(|browser| Screen::Browse(BrowseScreen::new(browser)))
            }
            Transition::AskWhoCanSee => self.show(Screen::Host),
            Transition::Host(visibility) => {
                self.player.change(|chosen| chosen.visibility = visibility);
                let net = self.setup.net.options(None);
                self.host(
                    RoomPurpose::Hosting,
                    HostingOptions { net, visibility, ..HostingOptions::default() },
                );
            }
            // Its host has bots to play against, and waits for nobody, as in practice.
            Transition::HostForAnyone => {
                self.host(
                    RoomPurpose::Practice,
                    HostingOptions::quick_match(self.setup.net.options(None)),
                );
            }
            Transition::MoveToCompany { plan, autopilot, results_wanted } => {
                self.enter(Ok(*plan));
                if let Screen::Room(room) = &mut self.screen {
                    room.automate(autopilot.as_deref(), results_wanted);
                    room.tell_of_company(ui);
                }
            }
            Transition::PlayOn(rest) => self.enter(Ok(*rest)),
            Transition::AskForTicket => {
                self.show(Screen::Join(JoinScreen::offering(ui.clipboard().get())))
            }
            Transition::Join(invite) => {
                self.enter(Ok(Plan::Join { invite, net: self.setup.net.options(None) }))
            }
            Transition::Leave => self.show(Screen::Menu(None)),
            Transition::CloseRoom => {
                self.close_room();
                self.show(Screen::Menu(None));
            }
            Transition::Ended { why, refused } => {
                ui.play(Feedback::Error);
                self.explain(&why, refused);
            }
            Transition::Quit => self.quit(),
        }
    }

    /// Whoever has chosen the mode already needs no lobby.
    fn practice(&mut self, mode: Option<String>) -> Result<Plan> {
        self.loaded = self.setup.load()?;
        let skips_lobby = mode.is_some();
        let room = MatchArgs { mode, ..MatchArgs::default() }
            .room(&self.loaded.content, RoomPurpose::Practice)?;
        Ok(Plan::Practice { room, skips_lobby })
    }

    fn host(&mut self, purpose: RoomPurpose, listing: HostingOptions) {
        let plan = self.setup.load().and_then(|loaded| {
            self.loaded = loaded;
            let room = MatchArgs::default().room(&self.loaded.content, purpose)?;
            Ok(Plan::Host { room, listing })
        });
        self.enter(plan);
    }

    fn show_replays(&mut self, playing: Option<(PathBuf, Arc<Replay>)>) {
        // The match that was just left is among them.
        self.finish_leaving();
        let mut replays = ReplaysScreen::new(&self.setup);
        if let Some((path, replay)) = playing {
            replays.play(path, replay);
        }
        self.menu_backdrop = None;
        self.show(Screen::Replays(Box::new(replays)));
    }

    fn look_around(&mut self, screen: impl FnOnce(RoomBrowser) -> Screen) {
        match self.setup.browse() {
            Ok(browser) => self.show(screen(browser)),
            Err(error) => self.explain(&error, None),
        }
    }

    fn enter(&mut self, plan: Result<Plan>) {
        self.player.commit_name();
        if matches!(self.screen, Screen::Room(_)) {
            self.show(Screen::Closed);
        }
        // The last session holds this player's key until it has ended.
        self.finish_leaving();
        match plan.and_then(|plan| {
            RoomScreen::start(plan, self.player.profile(), &self.setup, &self.loaded)
        }) {
            Ok(room) => self.show(Screen::Room(Box::new(room))),
            Err(error) => self.explain(&error, None),
        }
    }

    /// For what is no match: the lesson, or a try of a map that is being made.
    fn enter_unrecorded(&mut self, plan: Result<Plan>) {
        let replay_store = self.setup.replay_store.take();
        self.enter(plan);
        self.setup.replay_store = replay_store;
    }

    /// An invite that was `refused` stays at hand, for another try.
    pub fn explain(&mut self, why: &anyhow::Error, refused: Option<Invite>) {
        output::note(format_args!("Disconnected: {why:#}"));
        self.show(match refused {
            Some(invite) => Screen::Join(JoinScreen::refused(&invite, sentence(&why.translate()))),
            None => Screen::Menu(Some(sentence(&why.translate()))),
        });
    }

    fn show(&mut self, screen: Screen) {
        let screen = match (screen, &mut self.editor) {
            (Screen::Menu(why), Some(editor)) => {
                editor.resume(why);
                Screen::Editor
            }
            (screen, _) => screen,
        };
        self.player.commit_name();
        if let Screen::Room(room) = std::mem::replace(&mut self.screen, screen) {
            self.player.best_scores.end_run();
            self.leaving = room.leave();
        }
        if matches!(self.screen, Screen::Menu(_) | Screen::Welcome | Screen::Join(_))
            && self.menu_backdrop.is_none()
        {
            let warn = |error: &_| tracing::warn!("no match plays behind the menu: {error:#}");
            self.menu_backdrop =
                MenuBackdrop::start(&self.loaded, &self.setup).inspect_err(warn).ok();
        }
    }
}

impl Application for Game {
    fn frame(&mut self, ui: &mut Ui<'_>, controls: &mut Controls) {
        if controls.was_pressed(Control::Network) {
            self.shows_network = !self.shows_network;
        }
        if controls.was_pressed(Control::Fullscreen) {
            self.toggle_fullscreen();
        }
        self.draw(ui, controls);
        if let Some(Ok(parting)) = self.shutdown.as_ref().map(flume::Receiver::try_recv) {
            if parting == Parting::CloseRoom {
                self.close_room();
            }
            self.quit();
        }
    }

    fn input_context(&self, window: Rect) -> InputContext {
        InputContext {
            settings: self.chosen().controls.clone(),
            handling: self.content().tuning.handling,
            window,
            is_aiming: matches!(&self.screen, Screen::Room(room) if room.is_aiming()),
        }
    }

    fn quality(&self) -> Quality {
        self.player.quality()
    }

    fn is_fullscreen(&self) -> bool {
        self.player.chosen().fullscreen
    }

    fn has_quit(&self) -> bool {
        matches!(self.screen, Screen::Closed)
    }

    fn take_screenshots(&mut self, canvas: &mut Canvas, render_offscreen: OffscreenRenderer<'_>) {
        if let Some(replays) = self.replays() {
            replays.capture_frames(canvas, render_offscreen);
        }
    }

    fn on_feedback(&mut self, feedback: Feedback) {
        self.audio.play(feedback.sound());
    }

    fn on_hidden(&mut self) {
        for group in MixerGroup::ALL {
            self.audio.set_volume(group, 0.0);
        }
    }

    fn on_fullscreen_ended(&mut self) {
        self.toggle_fullscreen();
    }

    fn on_close(&mut self) {
        self.quit();
    }
}
