//! The real binary in real windows, on a private X server, worked with xdotool.

mod picture;
mod recording;
mod speakers;
mod window;

use std::{
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use glam::{Vec2, vec2};
use tempfile::TempDir;
use x11rb::{
    connection::Connection,
    protocol::xproto::{AtomEnum, PropMode},
    wrapper::ConnectionExt,
};

pub use self::{
    picture::{Rgb, ScreenArea, Screenshot},
    recording::AudioRecording,
    speakers::VirtualSpeakers,
    window::GameWindow,
};
use crate::process::{self, TIMEOUT};

/// Small, since a processor draws every pixel.
const WINDOW_SIZE: Vec2 = vec2(640.0, 360.0);
const POLL: Duration = Duration::from_millis(50);

/// Drawing without a GPU takes a whole core, so the tests take turns.
static TURN: Mutex<()> = Mutex::new(());

/// A screen with room for two windows side by side, and a folder for their files.
pub struct VirtualDesktop {
    display: String,
    _server: BackgroundProcess,
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl VirtualDesktop {
    pub fn start() -> Self {
        let desktop = Self::with_screen(WINDOW_SIZE * vec2(2.0, 1.0));
        desktop.set_dpi(96.0 * WINDOW_SIZE.x / picture::REFERENCE_SIZE.x);
        desktop
    }

    /// A screen that one window of the game's usual size fills.
    pub(crate) fn full_size() -> Self {
        Self::with_screen(picture::REFERENCE_SIZE)
    }

    pub(crate) fn display(&self) -> &str {
        &self.display
    }

    /// A screen of this many pixels.
    pub fn with_screen(size: Vec2) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let size = format!("{}x{}x24", size.x, size.y);
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", &size]);
        let mut server = BackgroundProcess::spawn(
            command.arg("-fbdir").arg(folder.path()).stdout(Stdio::piped()),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");

        let display = format!(":{}", number.trim());
        let desktop = Self { display, folder, _server: server, _turn: turn };
        desktop.write("no-sound.conf", "");
        desktop
    }

    /// Windows that open from now on take this for the screen's density. It starts so low that
    /// each is 1280 by 720 in logical pixels. At 96 they are as small as a phone.
    pub fn set_dpi(&self, dpi: f32) {
        let (server, screen) = x11rb::connect(Some(&self.display)).unwrap();
        let root = server.setup().roots[screen].root;
        let name = AtomEnum::RESOURCE_MANAGER;
        let kind = AtomEnum::STRING;
        let resources = format!("Xft.dpi: {dpi}\n");
        let change =
            server.change_property8(PropMode::REPLACE, root, name, kind, resources.as_bytes());
        change.unwrap().check().unwrap();
    }

    /// A path in the test's own folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Saves a file in the test's own folder, all at once as an editor would.
    pub fn write(&self, name: &str, text: &str) {
        let (path, draft) = (self.path(name), self.path("draft"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&draft, text).unwrap();
        fs::rename(draft, path).unwrap();
    }

    /// A call of the game on this screen, with no sound device. It runs in the test's own folder,
    /// and keeps its files under `home` there. It has been run before, so no lesson is offered.
    pub fn command(&self, home: &str, args: &[&str]) -> Command {
        let settings = format!("{home}/settings.toml");
        if !self.path(&settings).exists() {
            self.write(&settings, "");
        }
        let mut command = process::command(&self.path(home));
        command.args(args).current_dir(self.folder.path());
        self.show(&mut command);
        command.env("BANKSHOT_QUALITY", "low").env("BANKSHOT_MAX_FPS", "30");
        command.env("LANGUAGE", "en").env("GSETTINGS_BACKEND", "memory");
        command
    }

    /// Gives a program this screen and no sound device. Its OpenGL is the oldest that the game
    /// draws with, which is what most of Windows gives it.
    pub(crate) fn show<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("MESA_GL_VERSION_OVERRIDE", "3.1FC").env("MESA_GLSL_VERSION_OVERRIDE", "140");
        command.env("ALSA_CONFIG_PATH", self.path("no-sound.conf"));
        command.env("PULSE_SERVER", format!("unix:{}", self.path("no-sound").display()));
        command.env("DISPLAY", &self.display)
    }

    /// Runs an X client to its end, and returns what it printed.
    pub fn run(&self, program: &str, args: &[&str]) -> Vec<u8> {
        let output = Command::new(program).args(args).env("DISPLAY", &self.display).output();
        output.unwrap_or_else(|error| panic!("{}", missing(program.as_ref(), &error))).stdout
    }

    /// The clipboard's text, as another program gets it.
    pub fn clipboard(&self) -> String {
        String::from_utf8(self.run("xclip", &["-out", "-selection", "clipboard"])).unwrap()
    }

    /// Puts `text` on the clipboard, for as long as what this returns is kept.
    pub(crate) fn copy(&self, text: &str) -> BackgroundProcess {
        self.write("copied", text);
        let mut xclip = Command::new("xclip");
        xclip.args(["-quiet", "-selection", "clipboard"]).arg(self.path("copied"));
        BackgroundProcess::spawn(xclip.env("DISPLAY", &self.display))
    }

    /// A part of the screen, in its pixels.
    pub(crate) fn picture(&self, origin: Vec2, size: Vec2) -> Screenshot {
        Screenshot::from_xwd(&fs::read(self.path("Xvfb_screen0")).unwrap(), origin, size)
    }

    /// Runs xdotool with these words.
    fn xdotool(&self, script: &str) -> String {
        let words: Vec<_> = script.split(' ').collect();
        String::from_utf8(self.run("xdotool", &words)).unwrap()
    }
}

/// Tries until `attempt` gives something, or the time is up.
pub fn poll<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + TIMEOUT;
    loop {
        match attempt() {
            None if Instant::now() < deadline => thread::sleep(POLL),
            outcome => return outcome,
        }
    }
}

/// A program that runs until this is dropped.
pub(crate) struct BackgroundProcess(pub(crate) Child);

impl BackgroundProcess {
    pub(crate) fn spawn(command: &mut Command) -> Self {
        let child = command.stdin(Stdio::null()).stderr(Stdio::null()).spawn();
        Self(
            child.unwrap_or_else(|error| {
                panic!("{}", missing(command.get_program().as_ref(), &error))
            }),
        )
    }
}

impl Drop for BackgroundProcess {
    /// SIGTERM, so that it removes its sockets.
    fn drop(&mut self) {
        Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status().ok();
        self.0.wait().ok();
    }
}

fn missing(program: &Path, error: &std::io::Error) -> String {
    format!("cannot run {}: {error}; `cargo xtask test` installs it", program.display())
}
