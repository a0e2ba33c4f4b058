//! Records matches to disk. The writing is another thread's, so no disk can hold a match up.

mod index;
mod store;
#[cfg(test)]
mod tests;

use std::{
    collections::HashMap,
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use bankshot_client::ConfirmedTick;
use bankshot_link::BackgroundWorker;
use bankshot_replay::{FileWrite, Recorder, Replay, format::PREAMBLE};
use flume::{Receiver, Sender};
use web_time::SystemTime;

use crate::{
    StoreError, WriteError,
    files::{self, GrowingFile},
};

pub use self::store::{EXTENSION, ReplayFile, ReplayStore};

/// A few seconds of the busiest host, or minutes of one room.
const QUEUE: usize = 512;
/// How long the last of a recording may take to reach the disk.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(5);

/// The recordings of one room or more. Dropping it ends them.
pub struct ReplayWriter {
    store: ReplayStore,
    /// By the number of their room, and with whether a piece of the present file has been lost.
    recorders: HashMap<u32, (Recorder, bool)>,
    pieces: Option<Sender<(u32, FileWrite)>>,
    /// Disconnects when the thread is done.
    writer: Receiver<()>,
    waits_for_disk: bool,
}

impl ReplayWriter {
    /// There are none without a store, or a thread.
    pub fn start(store: Option<&ReplayStore>) -> Option<Self> {
        let (store, own_store) = (store?.clone(), store?.clone());
        let (pieces, queue) = flume::bounded(QUEUE);
        let (alive, writer) = flume::bounded(0);
        let write = async move || {
            let _alive: Sender<()> = alive;
            write_files(&own_store, &queue).await;
        };
        let started = BackgroundWorker::start("replays", write);
        started.map_err(|error| store.report_problem(error)).ok()?;
        let recorders = HashMap::new();
        Some(Self { store, recorders, pieces: Some(pieces), writer, waits_for_disk: false })
    }

    /// For matches that nobody is waiting on, which lose nothing to a slow disk.
    pub fn blocking(mut self) -> Self {
        self.waits_for_disk = true;
        self
    }

    /// `room` tells the rooms of one host apart.
    pub fn record(&mut self, room: u32, tick: impl Into<ConfirmedTick>) {
        let pieces = self.recorders.entry(room).or_default().0.record(tick.into(), unix_seconds);
        self.send(room, pieces);
    }

    fn send(&mut self, room: u32, pieces: Vec<FileWrite>) {
        let Some(queue) = &self.pieces else { return };
        let Some((_, has_gap)) = self.recorders.get_mut(&room) else { return };
        for piece in pieces {
            *has_gap &= !matches!(piece, FileWrite::Begin { .. });
            if self.waits_for_disk {
                queue.send((room, piece)).ok();
            } else if !*has_gap && queue.try_send((room, piece)).is_err() {
                *has_gap = true;
                self.store.report_problem(io::Error::other(WriteError::SlowDisk));
            }
        }
    }
}

impl Drop for ReplayWriter {
    fn drop(&mut self) {
        let endings = self.recorders.iter_mut().map(|(&room, it)| (room, it.0.finish()));
        for (room, pieces) in endings.collect::<Vec<_>>() {
            self.send(room, pieces);
        }
        self.pieces = None;
        match self.waits_for_disk {
            // A page cannot wait, and writes the rest as soon as this frame is over.
            _ if cfg!(target_family = "wasm") => {}
            true => _ = self.writer.recv(),
            false => _ = self.writer.recv_timeout(FLUSH_TIMEOUT),
        }
    }
}

struct Recording {
    path: PathBuf,
    file: GrowingFile,
    bytes: u64,
}

impl Recording {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.bytes += bytes.len() as u64;
        self.file.write_all(bytes)
    }
}

/// A file that fails is given up, and plays as far as it got. The next match tries afresh.
async fn write_files(store: &ReplayStore, queue: &Receiver<(u32, FileWrite)>) {
    let mut recordings: HashMap<u32, Recording> = HashMap::new();
    while let Ok((room, piece)) = queue.recv_async().await {
        let is_opening = !matches!(&piece, FileWrite::Chunk(chunk) if chunk.ticks > 0);
        let outcome = match (piece, recordings.get_mut(&room)) {
            (FileWrite::Begin { unix_seconds, mode, map }, _) => {
                recordings.remove(&room);
                store.prune(recordings.values().map(|it| &*it.path));
                store.create(unix_seconds, &[&mode, &map]).and_then(|(path, file)| {
                    recordings
                        .entry(room)
                        .or_insert(Recording { path, file, bytes: 0 })
                        .write(&PREAMBLE)
                })
            }
            (FileWrite::Chunk(chunk), Some(recording)) => recording.write(&chunk.to_bytes()),
            (FileWrite::End, Some(recording)) => {
                // Unless that is noted, it only counts as one that was cut off.
                store.finish(&recording.path, recording.bytes).ok();
                store.prune(recordings.values().map(|it| &*it.path));
                recordings.remove(&room);
                Ok(())
            }
            (_, None) => Ok(()),
        };
        if let Err(error) = outcome {
            store.report_problem(error);
            // The file is closed first, since Windows may not delete an open one.
            if let Some(path) = recordings.remove(&room).map(|it| it.path)
                && is_opening
            {
                files::remove(&path).ok();
            }
        }
    }
}

pub fn unix_seconds() -> u64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs()
}

pub fn open(path: &Path) -> Result<Replay, StoreError> {
    let replay = files::open(path).map_err(Into::into).and_then(Replay::read);
    replay.map_err(|cause| StoreError::Unplayable { path: path.to_owned(), cause })
}
