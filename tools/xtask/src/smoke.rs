//! `cargo xtask smoke [--window-optional]`: the least that shows the game to run on this system.
//!
//! A host plays a short match against a guest with no window, and then against one with a window.
//! `--window-optional` is for a machine that may have no OpenGL: the game may then say so instead.

use std::{
    env::consts::EXE_SUFFIX,
    ffi::OsString,
    fs::{self, File},
    path::Path,
    process::{Child, Command},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};

use crate::{capture::on_a_screen, cargo, command, play, setup, toolchain::target_folder};

const TIMEOUT: Duration = Duration::from_secs(180);

pub(crate) fn run(args: &[OsString]) -> Result<()> {
    let is_window_optional = match args {
        [] => false,
        [flag] if flag == "--window-optional" => true,
        _ => bail!("usage: cargo xtask smoke [--window-optional]"),
    };
    setup::install_packages(play::PACKAGES)?;
    command::run(cargo(&["build", "--bin", "bankshot"]).args(setup::workspace_flags()))?;
    let game = std::env::current_exe()?.with_file_name(format!("bankshot{EXE_SUFFIX}"));

    play_against_host(&game, Command::new(&game), &["--headless"])?;
    println!("A guest with no window finished a match.");
    match play_against_host(&game, on_a_screen(&game)?, &[]) {
        Ok(()) => println!("A guest in a window finished a match."),
        Err(error) if is_window_optional && error.to_string().contains("cannot open a window") => {
            println!("No window was tried, since this machine cannot open one: {error}");
        }
        Err(error) => return Err(error),
    }
    Ok(())
}

fn play_against_host(game: &Path, mut guest: Command, flags: &[&str]) -> Result<()> {
    let home = target_folder()?.join("smoke");
    fs::remove_dir_all(&home).ok();
    fs::create_dir_all(&home)?;

    let mut host = Command::new(game);
    host.args(["host", "--headless", "--bots", "1", "--duration", "5", "--ticket-file", "ticket"]);
    let _host = GameProcess::start(&mut host, &home, "host")?;
    let ticket = wait(|| fs::read_to_string(home.join("ticket")).ok().filter(|it| !it.is_empty()));
    let ticket = ticket.with_context(|| format!("no room opened:\n{}", printed(&home, "host")))?;

    guest.args(["join", ticket.trim(), "--autopilot", "hard", "--matches", "1"]).args(flags);
    let mut guest = GameProcess::start(&mut guest, &home, "guest")?;
    let status = wait(|| guest.0.try_wait().ok().flatten());
    let printed = printed(&home, "guest");
    let has_result = printed.contains(r#""event":"result""#);
    let has_succeeded = status.is_some_and(|status| status.success());
    ensure!(has_succeeded && has_result, "the guest did not finish its match:\n{printed}");
    Ok(())
}

/// It is ended when this is dropped.
struct GameProcess(Child);

impl GameProcess {
    fn start(command: &mut Command, home: &Path, name: &str) -> Result<Self> {
        let log = File::create(home.join(name))?;
        command.args(["--json", "--network", "loopback"]).env("BANKSHOT_HOME", home);
        command.current_dir(home).stdout(log.try_clone()?).stderr(log);
        command.spawn().map(Self).with_context(|| format!("cannot start the {name}"))
    }
}

impl Drop for GameProcess {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

fn printed(home: &Path, name: &str) -> String {
    String::from_utf8_lossy(&fs::read(home.join(name)).unwrap_or_default()).into_owned()
}

fn wait<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + TIMEOUT;
    loop {
        match attempt() {
            None if Instant::now() < deadline => thread::sleep(Duration::from_millis(100)),
            outcome => return outcome,
        }
    }
}
