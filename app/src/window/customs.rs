//! What the player has told their system about language and motion.

use std::{
    process::{Command, Stdio},
    sync::{Arc, OnceLock},
    thread,
    time::Duration,
};

use bankshot_render::Language;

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

pub(super) struct Customs {
    pub(super) language: Language,
    wants_stillness: Arc<OnceLock<bool>>,
}

impl Default for Customs {
    /// Those of a system that says nothing.
    fn default() -> Self {
        Self { language: Language::ENGLISH, wants_stillness: Arc::default() }
    }
}

impl Customs {
    pub(super) fn ask() -> Self {
        let language = sys_locale::get_locales().find_map(|locale| Language::matching(&locale));
        let customs = Self { language: language.unwrap_or(Language::ENGLISH), ..Self::default() };
        let (answer, (done, is_done)) = (customs.wants_stillness.clone(), flume::bounded::<()>(0));
        let asking = thread::Builder::new().name("customs".to_owned()).spawn(move || {
            answer.get_or_init(|| QUERIES.iter().any(says_so));
            drop(done);
        });
        if asking.is_ok() {
            is_done.recv_timeout(PATIENCE).ok();
        }
        customs
    }

    pub(super) fn wants_stillness(&self) -> bool {
        self.wants_stillness.get() == Some(&true)
    }
}

fn says_so(&(words, sign): &Query) -> bool {
    let output = Command::new(words[0]).args(&words[1..]).stdin(Stdio::null()).output();
    output
        .is_ok_and(|it| String::from_utf8_lossy(&it.stdout).split_whitespace().last() == Some(sign))
}
