//! The folder that replays go to, and its budget. Those to keep are moved to `kept/` inside it.

use std::{
    cmp::Reverse,
    collections::HashMap,
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use bankshot_content::file_name;
use bankshot_replay::Replay;
use flume::{Receiver, Sender};
use time::OffsetDateTime;

use super::index::{self, IndexEntry};
use crate::{
    StoreError, WriteError,
    files::{self, GrowingFile, ListedFile},
};

pub const EXTENSION: &str = "bankshot";
const KEPT: &str = "kept";
/// Beside the folder, which stays a folder of replays alone.
const INDEX: &str = ".recorded-replays";
const MAX_IN_ONE_SECOND: u32 = 999;
const MAX_WORD_CHARS: usize = 24;

#[derive(Clone, Debug)]
pub struct ReplayStore {
    pub folder: PathBuf,
    /// In bytes. With none, nothing is ever deleted.
    pub budget: Option<u64>,
    /// Holds the first problem that nobody has taken.
    problems: (Sender<StoreError>, Receiver<StoreError>),
}

#[derive(Clone, Debug)]
pub struct ReplayFile {
    pub path: PathBuf,
    pub bytes: u64,
    pub is_kept: bool,
    /// Whether this game recorded it.
    is_own: bool,
    modified: Duration,
}

impl ReplayStore {
    pub fn new(folder: PathBuf, budget: Option<u64>) -> Self {
        Self { folder, budget, problems: flume::bounded(1) }
    }

    /// Says why a match is not recorded, unless that is being said already.
    pub(super) fn report_problem(&self, cause: io::Error) {
        let problem = StoreError::NotRecorded { path: self.folder.clone(), cause };
        let message = problem.to_string();
        if self.problems.0.try_send(problem).is_ok() {
            tracing::warn!("{message}");
        }
    }

    /// Complains now of a folder that cannot be made, rather than at the first match.
    pub fn try_folder(&self) {
        if let Err(cause) = files::create_folder(&self.folder) {
            self.report_problem(cause);
        }
    }

    pub fn take_problem(&self) -> Option<StoreError> {
        self.problems.1.try_recv().ok()
    }

    /// A new file, named after its time in UTC and these `words`, which may be a stranger's.
    pub(super) fn create(
        &self,
        unix_seconds: u64,
        words: &[&str],
    ) -> io::Result<(PathBuf, GrowingFile)> {
        files::create_folder(&self.folder)?;
        let time = OffsetDateTime::from_unix_timestamp(unix_seconds as i64);
        let time = time.unwrap_or(OffsetDateTime::UNIX_EPOCH);
        let (year, month, day) = time.to_calendar_date();
        let (hour, minute, second) = time.to_hms();
        let stamp =
            format!("{year:04}-{:02}-{day:02}-{hour:02}{minute:02}{second:02}", month as u8);
        let plain = |word: &&str| -> String {
            let letters = word.chars().take(MAX_WORD_CHARS);
            letters.map(|it| if it.is_ascii_alphanumeric() { it } else { '-' }).collect()
        };
        let words = words.iter().map(plain).collect::<Vec<_>>().join("-");
        for number in 1..=MAX_IN_ONE_SECOND {
            let path = self.folder.join(format!("{stamp}-{number:03}-{words}.{EXTENSION}"));
            match files::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error),
                Ok(file) => {
                    // One that is not listed could never give way to others.
                    self.enter(&path, None).inspect_err(|_| _ = files::remove(&path))?;
                    return Ok((path, file));
                }
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    /// Notes that a recording is finished.
    pub(super) fn finish(&self, path: &Path, bytes: u64) -> io::Result<()> {
        self.enter(path, Some(bytes))
    }

    /// Adds a replay that was recorded elsewhere, and so is never deleted to make room. One of the same
    /// `name` stays as it is.
    pub fn import(&self, name: &Path, bytes: &[u8]) -> Result<(PathBuf, Replay), StoreError> {
        let replay = Replay::read(bytes)
            .map_err(|cause| StoreError::Unplayable { path: name.to_owned(), cause })?;
        let stem = name.file_stem().unwrap_or_default().to_string_lossy();
        let path = files::save_new(&self.folder, &stem, EXTENSION, bytes)
            .map_err(|cause| StoreError::Unwritable { path: self.folder.join(name), cause })?;
        Ok((path, replay))
    }

    fn index(&self) -> PathBuf {
        self.folder.with_file_name(INDEX)
    }

    /// Lists a file as this game's newest recording, if any is ever deleted here.
    fn enter(&self, path: &Path, bytes: Option<u64>) -> io::Result<()> {
        if self.budget.is_none() {
            return Ok(());
        }
        index::change(&self.index(), |entries| {
            let name = file_name(path);
            entries.retain(|other| other.name != name);
            entries.push(IndexEntry { name, bytes });
        })
    }

    /// Deletes this game's oldest recordings until the rest fit the budget. It spares those `in_use`.
    pub(super) fn prune<'a>(&self, in_use: impl Iterator<Item = &'a Path>) {
        let (Some(budget), true) = (self.budget, files::exists(&self.index())) else { return };
        let in_use = Vec::from_iter(in_use);
        let pruned = index::change(&self.index(), |entries| {
            let by_name = |files: Vec<ReplayFile>| -> HashMap<_, _> {
                files.into_iter().map(|file| (file_name(&file.path), file)).collect()
            };
            let files = by_name(list(&self.folder, false));
            let kept = by_name(list(&self.folder.join(KEPT), true));
            let file_of =
                |it: &IndexEntry| files.get(&it.name).filter(|file| it.matches_size(file.bytes));
            let mut total: u64 = entries.iter().filter_map(file_of).map(|it| it.bytes).sum();
            entries.retain(|entry| {
                let Some(file) = file_of(entry) else {
                    return kept.contains_key(&entry.name);
                };
                let is_due = total > budget && !in_use.contains(&&*file.path);
                let is_deleted = is_due && files::remove(&file.path).is_ok();
                total = total.saturating_sub(if is_deleted { file.bytes } else { 0 });
                !is_deleted
            });
        });
        if let Err(error) = pruned {
            tracing::debug!("cannot delete old replays: {error}");
        }
    }

    /// Newest first.
    pub fn list(&self) -> Vec<ReplayFile> {
        let mut files = [list(&self.folder, false), list(&self.folder.join(KEPT), true)].concat();
        let own = index::read(&self.index());
        let own: HashMap<_, _> = own.iter().map(|it| (&*it.name, it)).collect();
        for file in &mut files {
            file.is_own =
                own.get(&*file_name(&file.path)).is_some_and(|it| it.matches_size(file.bytes));
        }
        files.sort_by_key(|file| Reverse(file.modified));
        files
    }

    pub fn set_kept(&self, file: &mut ReplayFile, is_kept: bool) -> io::Result<()> {
        let folder = if is_kept { self.folder.join(KEPT) } else { self.folder.clone() };
        let path = folder.join(file.path.file_name().unwrap_or_default());
        if files::exists(&path) {
            return Err(io::Error::other(WriteError::NameTaken));
        }
        files::create_folder(&folder)?;
        files::rename(&file.path, &path)?;
        file.path = path;
        file.is_kept = is_kept;
        // It comes back as the newest, lest the next match delete it.
        if file.is_expendable() { self.enter(&file.path, Some(file.bytes)) } else { Ok(()) }
    }
}

impl ReplayFile {
    /// Whether it counts toward the budget, and may be deleted for it.
    pub fn is_expendable(&self) -> bool {
        self.is_own && !self.is_kept
    }
}

fn list(folder: &Path, is_kept: bool) -> Vec<ReplayFile> {
    let is_replay = |file: &ListedFile| file.path.extension().is_some_and(|it| it == EXTENSION);
    let describe = |ListedFile { path, bytes, modified }| ReplayFile {
        path,
        bytes,
        is_kept,
        is_own: false,
        modified,
    };
    files::list(folder).into_iter().filter(is_replay).map(describe).collect()
}
