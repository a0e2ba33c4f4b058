//! Asks a desktop whether motion is unwelcome.

use std::{
    process::{Command, Stdio},
    sync::{Arc, OnceLock},
    thread,
    time::Duration,
};

/// How long the window waits for the system's answer. A later one still counts.
const PATIENCE: Duration = Duration::from_millis(200);

/// A command that prints a setting, and the last word that it prints if motion is unwelcome.
type Query = (&'static [&'static str], &'static str);

#[rustfmt::skip]
const QUERIES: &[Query] = if cfg!(target_os = "macos") {
    &[(&["defaults", "read", "com.apple.universalaccess", "reduceMotion"], "1")]
} else if cfg!(windows) {
    &[(&["reg", "query", r"HKCU\Control Panel\Desktop\WindowMetrics", "/v", "MinAnimate"], "0")]
} else {
    &[
        (&["gsettings", "get", "org.gnome.desktop.interface", "enable-animations"], "false"),
        (&["kreadconfig6", "--group", "KDE", "--key", "AnimationDurationFactor"], "0"),
        (&["kreadconfig5", "--group", "KDE", "--key", "AnimationDurationFactor"], "0"),
    ]
};

pub(crate) fn ask_about_stillness(answer: Arc<OnceLock<bool>>) {
    let (done, is_done) = flume::bounded::<()>(0);
    let asking = thread::Builder::new().name("customs".to_owned()).spawn(move || {
        answer.get_or_init(|| QUERIES.iter().any(says_so));
        drop(done);
    });
    if asking.is_ok() {
        is_done.recv_timeout(PATIENCE).ok();
    }
}

fn says_so(&(words, sign): &Query) -> bool {
    let output = Command::new(words[0]).args(&words[1..]).stdin(Stdio::null()).output();
    output
        .is_ok_and(|it| String::from_utf8_lossy(&it.stdout).split_whitespace().last() == Some(sign))
}
