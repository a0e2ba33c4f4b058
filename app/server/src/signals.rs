//! The signals that stop the program.

use anyhow::Result;
use bankshot_session::LeaveAction;

/// Waits for Ctrl+C, which is quitting, or SIGTERM, which ends a room. The handlers are in place as
/// soon as this is called.
pub fn shutdown_signal() -> Result<impl Future<Output = LeaveAction>> {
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
            _ = first.recv() => LeaveAction::HandOn,
            _ = second.recv() => LeaveAction::CloseRoom,
        }
    })
}
