//! The whole game with no window. Rooms run on their own threads in real time, so a test waits for
//! what it expects and never counts frames.

use std::{
    fs,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use bankshot_audio::Audio;
use bankshot_client::View;
use bankshot_console::output::Printer;
use bankshot_content::{ContentKind, ContentLoader, LoadedContent, Sources};
use bankshot_discovery::HostingOptions;
use bankshot_gfx::Rect;
use bankshot_host::RoomConfig;
use bankshot_input::{
    DeviceEvent, PadBrand, PadButton, PadEvent, PadId, StickSide, layout::us_key,
};
use bankshot_link::{Ticket, Visibility};
use bankshot_preferences::{Preferences, UserSettings};
use bankshot_rules::{Orb, Phase, PlayerId};
use bankshot_session::SessionPlan;
use bankshot_setup::{AppSetup, LaunchOptions, MatchArgs, NetArgs, Platform, RoomPurpose};
use bankshot_storage::{UserFolders, files, replays::ReplayStore};
use bankshot_ui::DrawnLabel;
use bankshot_window::{AppRunner, Application, SystemPreferences};
use clap::{Args, Command, FromArgMatches};
use glam::{Vec2, vec2};
use miniquad::{KeyCode, KeyMods, MouseButton, TouchPhase};
use tempfile::TempDir;

use crate::{Game, profile::made_up_name, room::RoomScreen};

const TIMEOUT: Duration = Duration::from_secs(60);
const FRAME: Duration = Duration::from_millis(16);
/// More steps than cross any page.
const MAX_STEPS: usize = 60;
const QUICK: [(&str, &str); 3] = [
    ("countdown = 3", "countdown = 0.2"),
    ("final_shot = 3", "final_shot = 0.2"),
    ("after_vote = 1.5", "after_vote = 0.2"),
];

pub(super) struct TestGame {
    pub(super) runner: AppRunner<Game>,
    /// The window's, in logical pixels.
    pub(super) size: Vec2,
    pub(super) clipboard: String,
    pub(super) home: TempDir,
    pub(super) setup: AppSetup,
    labels: Vec<DrawnLabel>,
    focus: Option<Rect>,
}

impl TestGame {
    /// At the main menu.
    pub(super) fn launch() -> Self {
        Self::open("", |_, _| None)
    }

    /// At the main menu, where a match lasts this many seconds.
    pub(super) fn launch_for_matches_of(seconds: u32) -> Self {
        let game = Self::launch();
        let clock = format!("clock = {seconds}");
        override_file(game.home.path(), ContentKind::Mode, "deathmatch", &[("clock = 60", &clock)]);
        game
    }

    /// In play, alone and with no end.
    pub(super) fn practice(settings: &str, args: MatchArgs) -> Self {
        let args = MatchArgs { bots: Some(0), duration: Some(3600), no_pickups: true, ..args };
        Self::practice_as_given(settings, args)
    }

    /// In play, with just these `args`.
    pub(super) fn practice_as_given(settings: &str, args: MatchArgs) -> Self {
        let mut game = Self::open(settings, |_, loaded| {
            let room = args.room(&loaded.content, RoomPurpose::Practice).unwrap();
            Some(SessionPlan::Practice { room, skips_lobby: true })
        });
        game.until_phase(Phase::Play);
        game
    }

    /// In the lobby of its own room, on loopback.
    pub(super) fn host(args: MatchArgs) -> (Self, Ticket) {
        Self::host_with("", args)
    }

    pub(super) fn host_with(settings: &str, args: MatchArgs) -> (Self, Ticket) {
        Self::host_edited(settings, args, |_| {})
    }

    pub(super) fn host_edited(
        settings: &str,
        args: MatchArgs,
        edit: impl FnOnce(&mut RoomConfig),
    ) -> (Self, Ticket) {
        let mut game = Self::open(settings, |setup, loaded| {
            let (net, visibility) = (setup.net.options(None), Visibility::Private);
            let options = HostingOptions { net, visibility, ..HostingOptions::default() };
            let mut room = args.room(&loaded.content, RoomPurpose::Hosting).unwrap();
            edit(&mut room);
            Some(SessionPlan::Host { room, options })
        });
        game.until_phase(Phase::Lobby);
        let ticket =
            |game: &Self| game.runner.app.room()?.session.invite().map(|it| it.ticket.clone());
        game.until("a ticket", |game| ticket(game).is_some());
        let ticket = ticket(&game).unwrap();
        (game, ticket)
    }

    /// On its way in. The host must be given frames too.
    pub(super) fn join(ticket: Ticket) -> Self {
        Self::join_with("", ticket)
    }

    pub(super) fn join_with(settings: &str, ticket: Ticket) -> Self {
        Self::open(settings, |setup, _| {
            Some(SessionPlan::Join { invite: ticket.into(), net: setup.net.options(None) })
        })
    }

    pub(super) fn join_as_controller(ticket: Ticket, owner: PlayerId) -> Self {
        Self::start(Some(""), |setup, _| LaunchOptions {
            plan: Some(setup.join(ticket.into())),
            screen_of: Some(owner),
            ..LaunchOptions::default()
        })
    }

    /// With this `settings.toml`, and short waits between phases.
    pub(super) fn open(
        settings: &str,
        plan: impl FnOnce(&AppSetup, &LoadedContent) -> Option<SessionPlan>,
    ) -> Self {
        Self::start(Some(settings), |setup, loaded| LaunchOptions {
            plan: plan(setup, loaded),
            ..LaunchOptions::default()
        })
    }

    pub(super) fn first_run() -> Self {
        Self::start(None, |_, _| LaunchOptions::default())
    }

    fn start(
        settings: Option<&str>,
        launch: impl FnOnce(&AppSetup, &LoadedContent) -> LaunchOptions,
    ) -> Self {
        let home = tempfile::tempdir().unwrap();
        override_file(home.path(), ContentKind::Tuning, "game", &QUICK);
        if let Some(settings) = settings {
            fs::write(home.path().join("settings.toml"), settings).unwrap();
        }
        Self::start_in(home, launch)
    }

    /// Quits, and comes back to the main menu with nothing but what is in its home.
    pub(super) fn restart(mut self) -> Self {
        let home = std::mem::replace(&mut self.home, tempfile::tempdir().unwrap());
        drop(self);
        Self::start_in(home, |_, _| LaunchOptions::default())
    }

    fn start_in(
        home: TempDir,
        launch: impl FnOnce(&AppSetup, &LoadedContent) -> LaunchOptions,
    ) -> Self {
        let folders = UserFolders::at(home.path());
        let setup = AppSetup {
            platform: Platform::NATIVE,
            loader: ContentLoader {
                packs: Some(folders.packs()),
                ..ContentLoader::new(bankshot_setup::CHECKS)
            },
            replay_store: Some(ReplayStore::new(folders.replays(), Some(250_000_000))),
            folders: Some(folders),
            net: loopback(),
            output: Printer { is_json: false },
        };
        let loaded = setup.load().unwrap();
        let launch = launch(&setup, &loaded);
        let player =
            UserSettings::load(&setup, &loaded.content, SystemPreferences::default(), None, None);
        let (audio, size) = (Audio::silent(loaded.content.clone()), vec2(1280.0, 720.0));
        make_up_the_widest_name_next();
        let mut runner =
            AppRunner::new(Game::new(setup.clone(), loaded, player, audio, launch), size);
        fastrand::seed(u64::from_le_bytes(bankshot_link::transport::random_bytes()));
        runner.interface.transcript();
        let mut game = Self {
            runner,
            size,
            clipboard: String::new(),
            home,
            setup,
            labels: Vec::new(),
            focus: None,
        };
        game.settle();
        game
    }

    pub(super) fn saved_settings(&self) -> String {
        fs::read_to_string(self.home.path().join("settings.toml")).unwrap()
    }

    pub(super) fn frame(&mut self) {
        self.runner.frame(self.size, 1.0, FRAME.as_secs_f32(), &mut self.clipboard);
        let transcript = self.runner.interface.transcript().clone();
        (self.labels, self.focus) = (transcript.labels, transcript.focus);
    }

    /// Runs frames until every signal has been heard, and what came of it has been drawn.
    pub(super) fn settle(&mut self) {
        self.frame();
        while !self.runner.interface.is_idle() {
            self.frame();
        }
        self.frame();
    }

    #[track_caller]
    pub(super) fn until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        while !is_so(self) {
            assert!(began.elapsed() < TIMEOUT, "waited for {what}, and see {:?}", self.words());
            thread::sleep(FRAME);
            self.frame();
        }
    }

    #[track_caller]
    pub(super) fn until_phase(&mut self, phase: Phase) {
        self.until(&format!("{phase:?}"), |game| game.phase() == Some(phase));
        self.settle();
    }

    /// Lets the match run, for a test that something does not happen.
    pub(super) fn pass_ticks(&mut self, ticks: u32) {
        let end = self.view().time + f64::from(ticks);
        self.until("time to pass", |game| game.view().time >= end);
    }

    pub(super) fn phase(&self) -> Option<Phase> {
        Some(self.runner.app.room()?.view.as_ref()?.room.phase)
    }

    #[track_caller]
    pub(super) fn view(&self) -> &View {
        self.runner.app.room().and_then(|room| room.view.as_ref()).expect("to be in a room")
    }

    #[track_caller]
    pub(super) fn orb(&self) -> Orb {
        *self.view().my_orb().expect("to have a seat")
    }

    pub(super) fn words(&self) -> Vec<&str> {
        self.labels.iter().map(|label| &*label.text).collect()
    }

    /// Whether some label on the page reads just so.
    pub(super) fn sees(&self, text: &str) -> bool {
        self.words().contains(&text)
    }

    /// Whether the page has these words, which may be several labels in a row, as around a name.
    pub(super) fn reads(&self, words: &str) -> bool {
        self.words().join(" ").contains(words)
    }

    #[track_caller]
    pub(super) fn label(&self, text: &str) -> &DrawnLabel {
        let label = self.labels.iter().rfind(|label| label.text == text);
        label.unwrap_or_else(|| panic!("no {text:?} among {:?}", self.words()))
    }

    /// Where these words are, once a drag with `drag` has brought them into sight.
    #[track_caller]
    fn reveal(&mut self, text: &str, drag: fn(&mut Self, Vec2, Vec2)) -> Vec2 {
        for _ in 0..MAX_STEPS {
            let (label, middle) = (self.label(text), self.size.y / 2.0);
            let at = label.area.center();
            if label.is_in_sight {
                return at;
            }
            drag(self, at.with_y(middle), at.with_y(middle - 60f32.copysign(at.y - middle)));
        }
        panic!("cannot scroll to {text:?}");
    }

    /// Feeds events that all come within one frame.
    pub(super) fn send(&mut self, events: impl IntoIterator<Item = DeviceEvent>) {
        events.into_iter().for_each(|event| self.runner.handle(event));
        self.settle();
    }

    pub(super) fn hold(&mut self, key: KeyCode) {
        self.send([key_down(key)]);
    }

    pub(super) fn key(&mut self, key: KeyCode) {
        self.send([key_down(key), DeviceEvent::KeyUp(key)]);
    }

    /// All within one frame, and in X11's order.
    pub(super) fn type_text(&mut self, text: &str) {
        self.send(text.chars().flat_map(|character| {
            let key = us_key(character).unwrap_or(KeyCode::Space);
            let text = DeviceEvent::Text { character, mods: KeyMods::default(), is_repeat: false };
            [text, key_down(key), DeviceEvent::KeyUp(key)]
        }));
    }

    #[track_caller]
    pub(super) fn click(&mut self, text: &str) {
        let at = self.reveal(text, Self::drag_mouse);
        self.drag_mouse(at, at);
    }

    /// Of several with these words, `click` takes the last.
    #[track_caller]
    pub(super) fn click_first(&mut self, text: &str) {
        let at = self.labels.iter().find(|label| label.text == text).expect(text).area.center();
        self.drag_mouse(at, at);
    }

    pub(super) fn drag_mouse(&mut self, from: Vec2, to: Vec2) {
        self.send([DeviceEvent::MouseMoved(from), DeviceEvent::MouseDown(MouseButton::Left)]);
        self.send([DeviceEvent::MouseMoved(to), DeviceEvent::MouseUp(MouseButton::Left)]);
    }

    pub(super) fn touch(&mut self, finger: u64, phase: TouchPhase, at: Vec2) {
        self.send([DeviceEvent::Touch { finger, phase, at }]);
    }

    pub(super) fn swipe(&mut self, from: Vec2, to: Vec2) {
        self.touch(0, TouchPhase::Started, from);
        self.touch(0, TouchPhase::Moved, to);
        self.touch(0, TouchPhase::Ended, to);
    }

    #[track_caller]
    pub(super) fn tap(&mut self, text: &str) {
        let at = self.reveal(text, Self::swipe);
        self.swipe(at, at);
    }

    pub(super) fn pad(&mut self, pad: PadId, event: PadEvent) {
        self.send([DeviceEvent::Pad(pad, event)]);
    }

    pub(super) fn plug(&mut self, pad: PadId) {
        self.pad(pad, PadEvent::Connected(PadBrand::Xbox));
    }

    pub(super) fn press(&mut self, pad: PadId, button: PadButton) {
        self.send(
            [PadEvent::Down(button), PadEvent::Up(button)].map(|it| DeviceEvent::Pad(pad, it)),
        );
    }

    pub(super) fn tilt(&mut self, pad: PadId, side: StickSide, tilt: Vec2) {
        self.pad(pad, PadEvent::Stick(side, tilt));
    }

    /// Walks the focus to these words with the D-pad, and presses A.
    #[track_caller]
    pub(super) fn choose(&mut self, pad: PadId, text: &str) {
        self.walk_to(text, |game, way| game.press(pad, way));
        self.press(pad, PadButton::South);
    }

    /// Walks the focus to these words with the arrow keys, and presses Enter.
    #[track_caller]
    pub(super) fn choose_by_keys(&mut self, text: &str) {
        self.walk_to(text, |game, way| match way {
            PadButton::Up => game.key(KeyCode::Up),
            PadButton::Left => game.key(KeyCode::Left),
            PadButton::Down => game.key(KeyCode::Down),
            _ => game.key(KeyCode::Right),
        });
        self.key(KeyCode::Enter);
    }

    #[track_caller]
    fn walk_to(&mut self, text: &str, step: impl Fn(&mut Self, PadButton)) {
        let mut visited = Vec::new();
        for _ in 0..MAX_STEPS {
            let (goal, focus) = (self.label(text).area.center(), self.focus.expect("a focus"));
            if focus.contains(goal) {
                return;
            }
            let vertical = if goal.y < focus.center().y { PadButton::Up } else { PadButton::Down };
            let level = if goal.x < focus.center().x { PadButton::Left } else { PadButton::Right };
            let is_level = (focus.min.y..focus.max.y).contains(&goal.y);
            // Where one way has led round in a circle, it tries the other.
            let visits = visited.iter().filter(|&&before| before == focus).count();
            visited.push(focus);
            step(self, if is_level == (visits % 2 == 0) { level } else { vertical });
        }
        panic!("the focus does not reach {text:?} by way of {visited:?}");
    }
}

/// A page that fits this name fits every one that is made up, and no run is luckier than another.
fn make_up_the_widest_name_next() {
    let gives_it = |&seed: &u64| {
        fastrand::seed(seed);
        made_up_name() == "Cosmic Falcon"
    };
    fastrand::seed((0..10_000).find(gives_it).unwrap());
}

fn loopback() -> NetArgs {
    let flags = NetArgs::augment_args(Command::new("bankshot"));
    NetArgs::from_arg_matches(&flags.get_matches_from(["bankshot", "--network", "loopback"]))
        .unwrap()
}

/// Lays a shipped file, with these replacements, over itself.
fn override_file(home: &Path, kind: ContentKind, id: &str, changes: &[(&str, &str)]) {
    let shipped = Sources::shipped().get(kind, id).unwrap().text.to_string();
    let text = changes.iter().fold(shipped, |text, (old, new)| text.replace(old, new));
    let path = UserFolders::at(home).packs().join(format!("rig/{}/{id}.toml", kind.folder()));
    files::save(&path, text.as_bytes()).unwrap();
}

impl Game {
    pub(super) fn room(&self) -> Option<&RoomScreen> {
        self.screen()
    }

    pub(super) fn room_mut(&mut self) -> &mut RoomScreen {
        self.screen_mut().expect("to be in a room")
    }

    pub(super) fn chosen(&self) -> &Preferences {
        self.state.settings.chosen()
    }
}

pub(super) fn key_down(key: KeyCode) -> DeviceEvent {
    DeviceEvent::KeyDown { key, mods: KeyMods::default(), is_repeat: false }
}

impl Drop for TestGame {
    fn drop(&mut self) {
        self.runner.app.on_close();
    }
}
