//! What Linux desktops and macOS offer through their own programs.

use std::{
    ffi::OsStr,
    process::{Command, Stdio},
    sync::{Arc, OnceLock},
    thread,
    time::Duration,
};

/// How long the window waits for the system's answer. A later one still counts.
const TIMEOUT: Duration = Duration::from_millis(200);

/// A command that prints a setting, and the last word that it prints if the setting is on.
pub(super) type SettingQuery = (&'static [&'static str], &'static str);

/// Sets `answer` to whether any of the queries finds its setting on.
pub(super) fn ask(queries: &'static [SettingQuery], answer: Arc<OnceLock<bool>>) {
    let (done, is_done) = flume::bounded::<()>(0);
    let asking = thread::Builder::new().name("system settings".to_owned()).spawn(move || {
        answer.get_or_init(|| queries.iter().any(is_on));
        drop(done);
    });
    if asking.is_ok() {
        is_done.recv_timeout(TIMEOUT).ok();
    }
}

fn is_on(&(words, sign): &SettingQuery) -> bool {
    let output = command(words).output();
    output
        .is_ok_and(|it| String::from_utf8_lossy(&it.stdout).split_whitespace().last() == Some(sign))
}

/// Returns whether the program is installed. It outlives the game, so that no script waits for a click.
pub(super) fn start(words: &[impl AsRef<OsStr>]) -> bool {
    command(words).stdout(Stdio::null()).stderr(Stdio::null()).spawn().is_ok()
}

fn command(words: &[impl AsRef<OsStr>]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdin(Stdio::null());
    command
}
