//! Which screen is up, and what leads from one to the next.

use std::{path::PathBuf, sync::Arc, thread::JoinHandle};

use anyhow::Result;
use bankshot_audio::Audio;
use bankshot_console::output;
use bankshot_content::{Content, Loaded, MixerGroup, Watcher};
use bankshot_discovery::{HostingOptions, Invite, RoomBrowser};
use bankshot_editor::screen::{Editor, Exit};
use bankshot_gfx::{Canvas, Quality, Rect};
use bankshot_input::{Control, Controls, Situation};
use bankshot_preferences::{Player, Preferences};
use bankshot_replay::Replay;
use bankshot_session::{Parting, Plan};
use bankshot_setup::{MatchArgs, Opening, Purpose, Setup};
use bankshot_storage::stored::StoreError;
use bankshot_ui::{Feedback, Shortcut, Signal, Ui, tr};
use bankshot_widgets::sentence;
use bankshot_window::{Application, Camera};

use crate::{
    attract::Attract,
    lesson,
    replays::Replays,
    screens::{self, Action, Browse, Join, Search, SettingsPage, Wardrobe},
    visit::Visit,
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
    Wardrobe(Box<Wardrobe>),
    Editor,
    Replays(Box<Replays>),
    Doctor(Box<screens::Doctor>),
    Search(Search),
    Browse(Browse),
    Host,
    Join(Join),
    Room(Box<Visit>),
    Closed,
}

pub struct App {
    audio: Audio,
    /// Ctrl+C and the like.
    interruptions: Option<flume::Receiver<Parting>>,
    screen: Screen,
    setup: Setup,
    loaded: Loaded,
    /// Brings saved sounds and music to every screen and room.
    watcher: Option<Watcher>,
    player: Player,
    /// Runs only until the player is in a room.
    attract: Option<Attract>,
    /// It outlasts its screen while its map is being tried.
    editor: Option<Box<Editor>>,
    /// The thread on which the last room is being left.
    farewell: Option<JoinHandle<()>>,
    /// A title, a message, and the seconds that they have left.
    warning: Option<(Title, String, f32)>,
    shows_network: bool,
    /// What `--direct` says, which the settings cannot take back.
    is_direct_forced: bool,
}

impl App {
    pub fn new(
        setup: Setup,
        loaded: Loaded,
        player: Player,
        audio: Audio,
        opening: Opening,
    ) -> Self {
        let (screen, attract, farewell, warning) = (Screen::Menu(None), None, None, None);
        let warn = |error: &_| tracing::warn!("saved sounds will not be reloaded: {error}");
        let mut app = Self {
            watcher: Watcher::start(setup.library.clone(), loaded.clone()).inspect_err(warn).ok(),
            is_direct_forced: setup.net.direct,
            screen,
            setup,
            loaded,
            player,
            attract,
            audio,
            interruptions: None,
            editor: None,
            farewell,
            warning,
            shows_network: false,
        };
        app.player.check_settings(&app.loaded.content);
        app.follow_network_settings();
        match opening.plan {
            Some(mut plan) => {
                // It was made from the flags, before the settings were read.
                if let Plan::Join { net, .. }
                | Plan::Host { listing: HostingOptions { net, .. }, .. } = &mut plan
                {
                    (net.region, net.allows_direct) = (app.player.region(), app.setup.net.direct);
                }
                app.enter(Ok(plan));
            }
            None if opening.replay.is_some() => app.show_replays(opening.replay),
            None if app.player.is_new() => app.show(Screen::Welcome),
            None => app.show(Screen::Menu(None)),
        }
        if let Screen::Room(visit) = &mut app.screen {
            visit.automate(opening.autopilot.as_deref(), opening.matches);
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
    pub(super) fn visit(&self) -> Option<&Visit> {
        if let Screen::Room(visit) = &self.screen { Some(visit) } else { None }
    }

    pub(super) fn replays(&mut self) -> Option<&mut Replays> {
        if let Screen::Replays(replays) = &mut self.screen { Some(replays) } else { None }
    }

    pub(super) fn toggle_fullscreen(&mut self) {
        self.player.change(|chosen| chosen.fullscreen = !chosen.fullscreen);
    }

    pub fn quit_on(&mut self, interruptions: flume::Receiver<Parting>) {
        self.interruptions = Some(interruptions);
    }

    /// Leaves any room now, since not every platform unwinds after its window closes.
    pub(super) fn quit(&mut self) {
        self.editor = None;
        self.show(Screen::Closed);
        self.finish_farewell();
    }

    pub fn edit(&mut self, editor: Editor) {
        (self.editor, self.attract) = (Some(Box::new(editor)), None);
        self.show(Screen::Editor);
    }

    /// Ends a room that this player hosts for everyone, once they leave it.
    pub(super) fn close_room(&mut self) {
        if let Screen::Room(visit) = &mut self.screen {
            visit.close_on_leaving();
        }
    }

    fn finish_farewell(&mut self) {
        self.farewell.take().and_then(|thread| thread.join().ok());
    }

    fn draw(&mut self, ui: &mut Ui<'_>, controls: &mut Controls) {
        let is_in_replay = self.replays().is_some_and(|replays| replays.is_playing());
        let audio = &mut self.audio;
        let edited =
            if let Screen::Room(visit) = &self.screen { visit.own_content() } else { None };
        if let Some(files) = self.watcher.as_ref().and_then(Watcher::poll) {
            // Practice follows the files too, and says so itself.
            if edited.is_none() && !files.problems.0.is_empty() {
                output::note(format_args!("{}; keeping the last good version", files.problems));
            }
            audio.follow_files(files.content);
        }
        self.player.apply(ui, audio, edited.unwrap_or(&self.loaded.content));
        if matches!(&self.screen, Screen::Room(visit) if visit.has_arrived()) {
            self.attract = None;
        } else if !is_in_replay {
            audio.hear_menus();
        }
        if let Some(attract) = &mut self.attract {
            attract.frame(ui);
        }
        let action = match &mut self.screen {
            Screen::Menu(why) => screens::menu(ui, &mut self.player, &self.loaded, why.as_deref()),
            Screen::Welcome => lesson::welcome(ui).inspect(|_| self.player.stop_being_new()),
            Screen::Settings(page) => page
                .frame(ui, controls, &mut self.player, &self.loaded.content)
                .then_some(Action::Leave),
            Screen::Wardrobe(wardrobe) => {
                wardrobe.frame(ui, &mut self.player, &mut self.loaded, &self.setup)
            }
            Screen::Editor => self.run_editor(ui, controls),
            Screen::Room(_)
                if self.editor.is_some() && ui.take(&Signal::Shortcut(Shortcut::Play)) =>
            {
                Some(Action::Leave)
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
            Screen::Room(visit) => {
                visit.frame(ui, controls, &mut self.player, audio, self.shows_network)
            }
            Screen::Closed => None,
        };
        self.warn(ui);
        if let Some(action) = action {
            self.act(action, ui);
            self.audio.set_content(self.content().clone());
        }
    }

    fn run_editor(&mut self, ui: &mut Ui<'_>, controls: &Controls) -> Option<Action> {
        match self.editor.as_mut()?.frame(ui, controls, &self.setup)? {
            Exit::Try(plan) => {
                self.enter_unrecorded(Ok(*plan));
                if let Screen::Room(visit) = &mut self.screen {
                    visit.try_out(ui);
                }
                None
            }
            Exit::Leave => {
                (self.editor, self.loaded) = (None, self.setup.library.load_what_works());
                Some(Action::Leave)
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
            let problem = self.player.best_scores.untold_problem.take_if(|_| is_free)?;
            Some(((|| tr!("run-banner")) as Title, problem))
        };
        if let Some((title, problem)) = settings.or_else(scores) {
            output::warn(&problem);
            let message = problem.to_string();
            let first = sentence(message.lines().next().unwrap_or_default());
            self.warning = Some((title, first, WARNING_SECONDS));
        }
        if let Some((title, warning, seconds_left)) = &mut self.warning {
            *seconds_left -= ui.seconds();
            let opacity = ui.progress(*seconds_left, ui.theme.fade_seconds);
            let is_menu = matches!(self.screen, Screen::Menu(_)) && !ui.is_compact();
            let banner =
                if is_menu { bankshot_widgets::top_banner } else { bankshot_widgets::banner };
            ui.faded(opacity, |ui| banner(ui, &title(), warning));
        }
        self.warning.take_if(|(.., seconds_left)| *seconds_left <= 0.0);
    }

    fn follow_network_settings(&mut self) {
        self.setup.net.region = Some(self.player.region());
        self.setup.net.direct = self.is_direct_forced || self.player.chosen().direct;
    }

    fn act(&mut self, action: Action, ui: &mut Ui<'_>) {
        self.follow_network_settings();
        match action {
            Action::Practice => {
                let plan = self.practice(None);
                self.enter(plan);
            }
            Action::Run(mode) => {
                let plan = self.practice(Some(mode));
                self.enter(plan);
            }
            Action::Lesson => {
                self.enter_unrecorded(lesson::plan(&self.loaded));
                if let Screen::Room(visit) = &mut self.screen {
                    visit.teach();
                }
            }
            Action::Settings => self.show(Screen::Settings(SettingsPage::default())),
            Action::Wardrobe => {
                // Its preview takes the place of the match.
                self.attract = None;
                self.show(Screen::Wardrobe(Box::default()));
            }
            Action::Editor => self.edit(Editor::new(&self.setup)),
            Action::Replays => self.show_replays(None),
            Action::Doctor => {
                self.show(Screen::Doctor(Box::new(screens::Doctor::start(&self.setup))));
            }
            Action::QuickMatch => {
                let network = self.setup.net.network;
                self.look_around(|browser| Screen::Search(Search::new(browser, network)));
            }
            Action::Browse => self.look_around(|browser| Screen::Browse(Browse::new(browser))),
            Action::AskWhoCanSee => self.show(Screen::Host),
            Action::Host(visibility) => {
                self.player.change(|chosen| chosen.visibility = visibility);
                let net = self.setup.net.options(None);
                self.host(
                    Purpose::Hosting,
                    HostingOptions { net, visibility, ..HostingOptions::default() },
                );
            }
            // Its host has bots to play against, and waits for nobody, as in practice.
            Action::HostForAnyone => {
                self.host(
                    Purpose::Practice,
                    HostingOptions::quick_match(self.setup.net.options(None)),
                );
            }
            Action::MoveToCompany { plan, autopilot, results_wanted } => {
                self.enter(Ok(*plan));
                if let Screen::Room(visit) = &mut self.screen {
                    visit.automate(autopilot.as_deref(), results_wanted);
                    visit.tell_of_company(ui);
                }
            }
            Action::PlayOn(rest) => self.enter(Ok(*rest)),
            Action::AskForTicket => self.show(Screen::Join(Join::offering(ui.clipboard().get()))),
            Action::Join(invite) => {
                self.enter(Ok(Plan::Join { invite, net: self.setup.net.options(None) }))
            }
            Action::Leave => self.show(Screen::Menu(None)),
            Action::CloseRoom => {
                self.close_room();
                self.show(Screen::Menu(None));
            }
            Action::Ended { why, refused } => {
                ui.play(Feedback::Error);
                self.explain(&why, refused);
            }
            Action::Quit => self.quit(),
        }
    }

    /// Whoever has chosen the mode already needs no lobby.
    fn practice(&mut self, mode: Option<String>) -> Result<Plan> {
        self.loaded = self.setup.load()?;
        let skips_lobby = mode.is_some();
        let room =
            MatchArgs { mode, ..MatchArgs::default() }.room(&self.loaded, Purpose::Practice)?;
        Ok(Plan::Practice { room, skips_lobby })
    }

    fn host(&mut self, purpose: Purpose, listing: HostingOptions) {
        let plan = self.setup.load().and_then(|loaded| {
            self.loaded = loaded;
            let room = MatchArgs::default().room(&self.loaded, purpose)?;
            Ok(Plan::Host { room, listing })
        });
        self.enter(plan);
    }

    fn show_replays(&mut self, playing: Option<(PathBuf, Arc<Replay>)>) {
        // The match that was just left is among them.
        self.finish_farewell();
        let mut replays = Replays::new(&self.setup);
        if let Some((path, replay)) = playing {
            replays.play(path, replay);
        }
        self.attract = None;
        self.show(Screen::Replays(Box::new(replays)));
    }

    fn look_around(&mut self, screen: impl FnOnce(RoomBrowser) -> Screen) {
        match self.setup.browse() {
            Ok(browser) => self.show(screen(browser)),
            Err(error) => self.explain(&format!("{error:#}"), None),
        }
    }

    fn enter(&mut self, plan: Result<Plan>) {
        self.player.commit_name();
        if matches!(self.screen, Screen::Room(_)) {
            self.show(Screen::Closed);
        }
        // The last session holds this player's key until it has ended.
        self.finish_farewell();
        match plan
            .and_then(|plan| Visit::start(plan, self.player.profile(), &self.setup, &self.loaded))
        {
            Ok(visit) => self.show(Screen::Room(Box::new(visit))),
            Err(error) => self.explain(&format!("{error:#}"), None),
        }
    }

    /// For what is no match: the lesson, or a try of a map that is being made.
    fn enter_unrecorded(&mut self, plan: Result<Plan>) {
        let shelf = self.setup.shelf.take();
        self.enter(plan);
        self.setup.shelf = shelf;
    }

    /// An invite that was `refused` stays at hand, for another try.
    pub fn explain(&mut self, why: &str, refused: Option<Invite>) {
        output::note(format_args!("Disconnected: {why}"));
        self.show(match refused {
            Some(invite) => Screen::Join(Join::refused(&invite, sentence(why))),
            None => Screen::Menu(Some(sentence(why))),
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
        if let Screen::Room(visit) = std::mem::replace(&mut self.screen, screen) {
            self.player.best_scores.end_run();
            self.farewell = visit.leave();
        }
        if matches!(self.screen, Screen::Menu(_) | Screen::Welcome | Screen::Join(_))
            && self.attract.is_none()
        {
            let warn = |error: &_| tracing::warn!("no match plays behind the menu: {error:#}");
            self.attract = Attract::start(&self.loaded, &self.setup).inspect_err(warn).ok();
        }
    }
}

impl Application for App {
    fn frame(&mut self, ui: &mut Ui<'_>, controls: &mut Controls) {
        if controls.was_pressed(Control::Network) {
            self.shows_network = !self.shows_network;
        }
        if controls.was_pressed(Control::Fullscreen) {
            self.toggle_fullscreen();
        }
        self.draw(ui, controls);
        if let Some(Ok(parting)) = self.interruptions.as_ref().map(flume::Receiver::try_recv) {
            if parting == Parting::CloseRoom {
                self.close_room();
            }
            self.quit();
        }
    }

    fn situation(&self, window: Rect) -> Situation {
        Situation {
            settings: self.chosen().controls.clone(),
            handling: self.content().tuning.handling,
            window,
            is_aiming: matches!(&self.screen, Screen::Room(visit) if visit.is_aiming()),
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

    fn take_screenshots(&mut self, canvas: &mut Canvas, camera: Camera<'_>) {
        if let Some(replays) = self.replays() {
            replays.film(canvas, camera);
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
