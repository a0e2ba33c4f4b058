//! Files, threads and signals.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
    sync::OnceLock,
};

use anyhow::{Context, Result};
use bankshot_content::{SourceFile, TextError};
use bankshot_link::{Identity, IdentityError};

use bankshot_session::Parting;

/// The user's content is all in folders.
pub(crate) const STORED_CONTENT: Option<fn() -> Vec<SourceFile>> = None;

static RESULT_FAILURE: OnceLock<io::Error> = OnceLock::new();

/// `None` if there is no such file. The error says why one that is there cannot be used.
pub(crate) fn read_text(path: &Path, max_kib: usize) -> Result<Option<String>, TextError> {
    match bankshot_content::read_text(path, max_kib * 1024) {
        Err(error) if error.is_missing() => Ok(None),
        text => text.map(Some),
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
