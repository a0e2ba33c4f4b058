//! What a test leaves behind to show what happened: its last messages, and a replay.

use std::{cell::Cell, env, fs, path::PathBuf, sync::Arc, thread};

use bankshot_rules::Frame;

use super::trace;
use crate::recording;

/// With this variable set to a folder, each test's matches are saved there.
const REPLAY_FOLDER: &str = "BANKSHOT_TEST_REPLAYS";

thread_local! {
    /// A test may open several rooms, and play several matches in each.
    static REPLAYS_SAVED: Cell<u32> = const { Cell::new(0) };
}

/// It does its work as it is dropped, which a failing test does too.
pub(super) struct Diagnostics {
    replay_folder: Option<PathBuf>,
    frames: Vec<Arc<Frame>>,
}

impl Diagnostics {
    pub(super) fn start() -> Self {
        trace::start();
        Self { replay_folder: env::var_os(REPLAY_FOLDER).map(PathBuf::from), frames: Vec::new() }
    }

    pub(super) fn record(&mut self, frame: &Arc<Frame>) {
        if self.replay_folder.is_some() {
            self.frames.push(frame.clone());
        }
    }
}

impl Drop for Diagnostics {
    fn drop(&mut self) {
        let test = thread::current().name().unwrap_or("test").to_owned();
        if thread::panicking() {
            eprintln!("\nThe last messages between the actors:\n{}\n", trace::recent_messages());
            if self.replay_folder.is_none() {
                eprintln!(
                    "To watch it, or see every message: cargo xtask actors {test} --replay --trace"
                );
            }
        }
        let Some(folder) = &self.replay_folder else { return };
        for file in recording::record_however_short(self.frames.iter().map(|frame| &**frame)) {
            REPLAYS_SAVED.set(REPLAYS_SAVED.get() + 1);
            let path = folder.join(format!(
                "{}-{}.bankshot",
                test.replace("::", "-"),
                REPLAYS_SAVED.get()
            ));
            match fs::create_dir_all(folder).and_then(|()| fs::write(&path, file)) {
                Ok(()) => eprintln!("To watch it: cargo xtask play replay {}", path.display()),
                Err(error) => eprintln!("Cannot save {}: {error}", path.display()),
            }
        }
    }
}
