//! The Windows game under Wine, as a player and as a script meet it. `cargo xtask wine` leads here.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
    thread,
    time::Duration,
};

use glam::{Vec2, vec2};
use serde_json::{Value, json};

use crate::{
    desktop::{GameWindow, Rgb, ScreenArea, VirtualDesktop, VirtualSpeakers, poll},
    process::GameProcess,
};

const SCREEN: Vec2 = vec2(1920.0, 1080.0);
const ACCENT: Rgb = [0x5f, 0xf5, 0xe6];
const GOOD: Rgb = [0x7d, 0xff, 0x9a];
const TITLE: ScreenArea = (90.0..250.0, 190.0..202.0);
const JOIN_BUTTON: ScreenArea = (780.0..830.0, 450.0..480.0);
const READY_BUTTON: ScreenArea = (1030.0..1080.0, 660.0..690.0);

/// What it shows, and how.
type WineCheck = (&'static str, fn(&WinePrefix));

/// `folder` holds `bankshot.exe`, and gets the screenshots.
pub fn run(folder: &Path) {
    let wine = WinePrefix::start(folder);
    let trials: [WineCheck; 5] = [
        ("commands print JSON into a pipe, and give their exit codes", commands),
        ("a pasted ticket leads to a Linux host's match, with sound, and to its end", a_match),
        ("at 150% a link opens a window to suit, which comes back from fullscreen", a_link),
        ("a Linux guest finishes a match that Windows hosts", hosting),
        ("with OpenGL 2.1 and no console, a dialog and the log file say why", a_failure),
    ];
    for (what, trial) in trials {
        trial(&wine);
        println!("ok: {what}");
    }
    println!("The screenshots are in {}", folder.display());
}

fn commands(wine: &WinePrefix) {
    let ran = run_to_end(&mut wine.game(&["simulate", "--json", "--duration", "5"]));
    let lines = String::from_utf8(ran.stdout).unwrap();
    let events = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    assert_eq!(events.filter(|event| event["event"] == "result").count(), 1, "{lines}");
    assert_eq!(ran.status.code(), Some(0));

    let ran = run_to_end(&mut wine.game(&["join", "this is neither a ticket nor a code"]));
    assert!(
        String::from_utf8_lossy(&ran.stderr).contains("error: that is not a ticket"),
        "{ran:?}"
    );
    assert_eq!(ran.status.code(), Some(2));
}

fn a_match(wine: &WinePrefix) {
    let (mut host, ticket) = wine.linux_host();
    let speakers = VirtualSpeakers::start(&wine.desktop);
    let mut command = wine.game(&[]);
    speakers.plug_into(&mut command);
    let mut window = GameWindow::as_it_opens(&wine.desktop, GameProcess::spawn(&mut command));
    window.see("the main menu", ACCENT, TITLE);
    wine.screenshot("1-menu");

    window.click(vec2(280.0, 557.0));
    window.see("the Join button", ACCENT, JOIN_BUTTON);
    // Only now, since that screen fills in a ticket that is on the clipboard as it opens.
    let _owner = wine.desktop.copy(&ticket);
    window.until("that the ticket is sound", |picture| {
        window.press("ctrl+a ctrl+v");
        picture.find(GOOD, (280.0..700.0, 360.0..440.0))
    });
    wine.screenshot("2-pasted");
    window.press("Return");
    host.wait_for(json!({"event": "joined", "player": "Win"}));
    window.see("the lobby", ACCENT, READY_BUTTON);
    wine.screenshot("3-lobby");

    window.press("r");
    window.game.wait_for(json!({"event": "phase", "phase": "play"}));
    window.until("the pointer stop at the window's edge", |_| stays_inside(&window).then_some(()));
    let start = speakers.now();
    for (key, aim) in
        [("w", vec2(900.0, 200.0)), ("d", vec2(400.0, 250.0)), ("s", vec2(700.0, 600.0))]
    {
        window.hold(key);
        window.drag(vec2(640.0, 360.0), aim);
        thread::sleep(Duration::from_millis(400));
        wine.screenshot(&format!("4-match-{key}"));
        window.release(key);
    }
    speakers.until("the match", start, |heard| (heard.peak_db() > -40.0).then_some(()));

    let result = host.wait_for(json!({"event": "result"}));
    assert_eq!(window.game.wait_for(json!({"event": "result"})), result);
    let mut players = result["players"].as_array().unwrap().iter();
    assert!(players.any(|it| it["name"] == "Win" && it["shots"].as_u64() > Some(0)), "{result}");
    window.until("the pointer go free", |_| (!stays_inside(&window)).then_some(()));
    thread::sleep(Duration::from_secs(2));
    wine.screenshot("5-results");

    window.press("alt+F4");
    assert!(window.game.finish().success(), "{}", window.game.log());
    host.wait_for(json!({"event": "left", "player": "Win"}));
}

fn stays_inside(window: &GameWindow<'_>) -> bool {
    window.point_at(vec2(1400.0, 360.0));
    window.pointer().x <= 1280.0
}

fn a_link(wine: &WinePrefix) {
    // Windows looks for a link's program among the user's classes too, and Wine does not.
    wine.edit_registry(&["copy", r"HKCU\Software\Classes\bankshot", r"HKCR\bankshot", "/s"]);
    wine.set(r"HKCU\Control Panel\Desktop", "LogPixels", 144);
    let (mut host, ticket) = wine.linux_host();
    let link = ticket.replacen("bankshot", "bankshot://", 1);
    let mut window = GameWindow::as_it_opens(
        &wine.desktop,
        wine.as_if_clicked(&link, &[("BANKSHOT_QUALITY", "low")]),
    );
    host.wait_for(json!({"event": "joined", "player": "Win"}));
    window.see("the lobby", ACCENT, READY_BUTTON);
    wine.screenshot("6-link-at-150");
    let windowed = window.measure();
    assert_eq!(windowed.1, SCREEN * 0.9);

    for wanted in [(Vec2::ZERO, SCREEN), windowed] {
        window.press("F11");
        let reached = poll(|| (window.measure() == wanted).then_some(()));
        assert!(reached.is_some(), "the window is at {:?}, not {wanted:?}", window.measure());
    }
    window.press("alt+F4");
    host.wait_for(json!({"event": "left", "player": "Win"}));
    wine.set(r"HKCU\Control Panel\Desktop", "LogPixels", 96);
}

fn hosting(wine: &WinePrefix) {
    let mut host = GameProcess::spawn(&mut wine.game(&[
        "host",
        "--headless",
        "--bots",
        "1",
        "--duration",
        "10",
        "--matches",
        "1",
    ]));
    let ticket = host.ticket();
    let args = ["join", &ticket, "--headless", "--autopilot", "hard"];
    let mut guest = GameProcess::start(&wine.desktop.path("guest"), &args);
    assert_eq!(
        guest.wait_for(json!({"event": "result"})),
        host.wait_for(json!({"event": "result"}))
    );
    assert!(host.finish().success(), "{}", host.log());
}

fn a_failure(wine: &WinePrefix) {
    let old = [("MESA_GL_VERSION_OVERRIDE", "2.1"), ("MESA_GLSL_VERSION_OVERRIDE", "120")];
    let _game = wine.as_if_clicked("bankshot.exe", &old);
    let search = ["search", "--onlyvisible", "--name", "Bankshot has stopped"];
    poll(|| (!wine.desktop.run("xdotool", &search).is_empty()).then_some(())).expect("a dialog");
    thread::sleep(Duration::from_secs(1));
    wine.screenshot("7-failure");
    let log = fs::read_to_string(wine.files().join("data/logs/bankshot.log")).unwrap();
    assert!(log.contains("on windows: Bankshot needs OpenGL 3.1"), "{log}");
}

/// A new installation of Wine, on a screen of its own.
struct WinePrefix {
    desktop: VirtualDesktop,
    folder: PathBuf,
}

impl WinePrefix {
    fn start(folder: &Path) -> Self {
        let folder = std::path::absolute(folder).unwrap();
        let wine = Self { desktop: VirtualDesktop::with_screen(SCREEN), folder };
        assert!(wine.command("wine").arg("wineboot").status().unwrap().success());
        // Without it, a crash would wait for a click.
        wine.set(r"HKCU\Software\Wine\WineDbg", "ShowCrashDialog", 0);
        fs::create_dir_all(wine.files().join("config")).unwrap();
        fs::write(wine.files().join("config/settings.toml"), "name = 'Win'\r\n").unwrap();
        wine
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        self.desktop.show(&mut command).current_dir(&self.folder).stdin(Stdio::null());
        command
            .env("WINEPREFIX", self.desktop.path("wine"))
            .env("WINEDEBUG", "-all")
            .env("USER", "player");
        // Wine itself hangs on a context that lacks the old functions.
        command.env("MESA_GL_VERSION_OVERRIDE", "3.1COMPAT");
        // No .NET and no browser, which it would offer to download, and nothing in this user's menus.
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
        // It finds its folders as it does on Windows.
        command.env_remove("BANKSHOT_HOME").env("BANKSHOT_NETWORK", "loopback");
        command.env("BANKSHOT_MAX_FPS", "20").env("LC_ALL", "C.UTF-8");
        command
    }

    fn game(&self, args: &[&str]) -> Command {
        let mut command = self.command("wine");
        command.arg("bankshot.exe").args(args);
        command
    }

    /// Opens a file or a link through the shell, which gives a program a console of its own.
    fn as_if_clicked(&self, what: &str, variables: &[(&str, &str)]) -> GameProcess {
        let mut start = self.command("wine");
        GameProcess::spawn_as_it_is(
            start.args(["start", "/wait", what]).envs(variables.iter().copied()),
        )
    }

    fn files(&self) -> PathBuf {
        self.desktop.path("wine/drive_c/users/player/AppData/Roaming/Bankshot")
    }

    /// Sets a number in the registry, and ends every program so that the next ones heed it.
    fn set(&self, key: &str, name: &str, value: u32) {
        self.edit_registry(&["add", key, "/v", name, "/t", "REG_DWORD", "/d", &value.to_string()]);
        self.shut_down();
    }

    fn edit_registry(&self, args: &[&str]) {
        let ran = run_to_end(self.command("wine").arg("reg").args(args).arg("/f"));
        assert!(ran.status.success(), "{ran:?}");
    }

    /// Only this installation's programs.
    fn shut_down(&self) {
        for flag in ["--kill", "--wait"] {
            self.command("wineserver").arg(flag).status().ok();
        }
    }

    fn linux_host(&self) -> (GameProcess, String) {
        let args = ["host", "--headless", "--bots", "3", "--duration", "30", "--target", "0"];
        let mut host = GameProcess::start(&self.desktop.path("host"), &args);
        let ticket = host.ticket();
        (host, ticket)
    }

    fn screenshot(&self, name: &str) {
        self.desktop.picture(Vec2::ZERO, SCREEN).save(&self.folder.join(format!("{name}.png")));
    }
}

impl Drop for WinePrefix {
    fn drop(&mut self) {
        if thread::panicking() {
            self.screenshot("failed");
        }
        self.shut_down();
    }
}

fn run_to_end(command: &mut Command) -> Output {
    command.output().expect("Wine starts; `cargo xtask wine` installs it")
}
