//! Notices when a content file is saved.
//!
//! It reads the files again a few times a second. That is cheap for content of this size, and
//! unlike a watch on the folders it works with every editor's way of saving and every file system.

use std::{thread, time::Duration};

use bankshot_tools::library::{Library, Loaded};
use flume::{Receiver, RecvTimeoutError, Sender};

const INTERVAL: Duration = Duration::from_millis(200);

pub(crate) struct Watcher {
    changes: Receiver<Loaded>,
    /// Dropping it ends the thread.
    _alive: Sender<()>,
}

impl Watcher {
    pub(crate) fn start(library: Library, mut last: Loaded) -> std::io::Result<Self> {
        let ((sender, changes), (alive, dropped)) = (flume::bounded(1), flume::bounded(0));
        if crate::platform::IS_WEB {
            // No editor can save into a browser's storage.
            return Ok(Self { changes, _alive: alive });
        }
        thread::Builder::new().name("content".to_owned()).spawn(move || {
            while dropped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if let Some(loaded) = library.reload(&last) {
                    last = loaded.clone();
                    sender.send(loaded).ok();
                }
            }
        })?;
        Ok(Self { changes, _alive: alive })
    }

    pub(crate) fn poll(&self) -> Option<Loaded> {
        self.changes.try_recv().ok()
    }
}
