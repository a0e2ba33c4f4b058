//! Files, threads and signals.

use std::{
    fmt::Display,
    fs,
    io::{self, Write},
    path::Path,
    sync::OnceLock,
    thread::{self, JoinHandle},
};

use anyhow::{Context, Result};
use bankshot_content::SourceFile;
use bankshot_link::{Identity, IdentityError};

use crate::server::Parting;

/// The user's content is all in folders.
pub(crate) const STORED_CONTENT: Option<fn() -> Vec<SourceFile>> = None;

static RESULT_FAILURE: OnceLock<io::Error> = OnceLock::new();

/// `None` if there is no such file. The error says why one that is there cannot be used.
pub(crate) fn read_text(path: &Path, max_kib: u64) -> Result<Option<String>, String> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Ok(file) if !file.is_file() => Err("it is not a file".to_owned()),
        Ok(file) if file.len() > max_kib * 1024 => Err(super::over_limit(max_kib)),
        _ => fs::read_to_string(path).map(Some).map_err(|error| error.to_string()),
    }
}

#[cfg(feature = "window")]
pub(crate) fn read_content(path: &Path, kind: bankshot_content::Kind) -> Option<SourceFile> {
    bankshot_content::read_file(path, Some(kind)).ok()
}

#[cfg(feature = "window")]
pub(crate) fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Replaces a file all at once, so that neither a reader nor a crash can find it half written.
pub(crate) fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device or a pipe, such as /dev/stdout, must be written to rather than replaced.
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes);
    }
    // A link stays one, and what it leads to is replaced.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    if let Ok(existing) = fs::metadata(path) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

pub(crate) fn claim_identity(folder: &Path) -> Result<Identity, IdentityError> {
    Identity::claim(folder)
}

pub(crate) fn write_result(text: impl Display) {
    let mut stdout = io::stdout().lock();
    if let Err(error) = writeln!(stdout, "{text}").and_then(|()| stdout.flush()) {
        RESULT_FAILURE.set(error).ok();
    }
}

/// Why a result could not be written, if one could not.
pub(crate) fn result_failure() -> Option<&'static io::Error> {
    RESULT_FAILURE.get()
}

pub(crate) fn write_note(text: impl Display) {
    writeln!(io::stderr(), "{text}").ok();
}

/// Asynchronous work, actors included, that goes on beside the window. Dropping it lets it run on.
pub(crate) struct Worker(JoinHandle<()>);

impl Worker {
    pub(crate) fn start(name: &str, work: impl AsyncFnOnce() + Send + 'static) -> Result<Self> {
        let runtime = runtime()?;
        let thread = thread::Builder::new().name(name.to_owned());
        thread.spawn(move || runtime.block_on(work())).map(Self).context("cannot start a thread")
    }

    pub(crate) fn wait(self) {
        self.0.join().ok();
    }
}

/// One thread is enough for a room, and wakes far less often than a pool would.
pub(crate) fn runtime() -> Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build().context("cannot start tokio")
}

/// Waits for Ctrl+C, which is quitting, or SIGTERM, which ends a room. The handlers are in place as
/// soon as this is called.
pub(crate) fn interruption() -> Result<impl Future<Output = Parting>> {
    #[cfg(unix)]
    let (mut first, mut second) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
    };
    #[cfg(windows)]
    let (mut first, mut second) =
        (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = first.recv() => Parting::HandOn,
            _ = second.recv() => Parting::CloseRoom,
        }
    })
}
