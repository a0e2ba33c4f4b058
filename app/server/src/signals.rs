//! The signals that stop the program.

use anyhow::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShutdownSignal {
    /// Ctrl+C, or the terminal has gone.
    Interrupt,
    /// SIGTERM.
    Terminate,
}

/// Waits for a signal to stop. The handlers are in place as soon as this is called.
#[cfg(unix)]
pub fn shutdown_signal() -> Result<impl Future<Output = ShutdownSignal>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    // Under `nohup` it is to be ignored, and a handler would undo that.
    let mut hangup = if is_hangup_ignored() { None } else { Some(signal(SignalKind::hangup())?) };
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => ShutdownSignal::Interrupt,
            Some(()) = async { hangup.as_mut()?.recv().await } => ShutdownSignal::Interrupt,
            _ = terminate.recv() => ShutdownSignal::Terminate,
        }
    })
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe interface tells how a signal is handled")]
fn is_hangup_ignored() -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills that in.
    unsafe {
        let mut present: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut present) == 0
            && present.sa_sigaction == libc::SIG_IGN
    }
}

/// Waits for Ctrl+C, or for the console to close. The handlers are in place as soon as this is called.
#[cfg(windows)]
pub fn shutdown_signal() -> Result<impl Future<Output = ShutdownSignal>> {
    use tokio::signal::windows::{ctrl_c, ctrl_close};

    let (mut interrupt, mut close) = (ctrl_c()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => ShutdownSignal::Interrupt,
            _ = close.recv() => ShutdownSignal::Interrupt,
        }
    })
}
