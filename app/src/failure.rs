//! Says why the program cannot go on: on standard error, in the log file and, where nobody would
//! see either, in a dialog.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Error;
use bankshot_content::Problems;

use crate::{WrongCall, logging, output};

static WANTS_DIALOG: AtomicBool = AtomicBool::new(false);

/// For a game that was started from an icon or a link.
pub(crate) fn report_in_dialogs() {
    WANTS_DIALOG.store(true, Ordering::Relaxed);
}

/// Returns the exit code.
pub(crate) fn report(error: &Error) -> u8 {
    let (label, cause) = match error.downcast_ref::<Problems>() {
        Some(problems) => ("", problems.to_string()),
        None => ("error: ", format!("{error:#}")),
    };
    output::note(format_args!("{label}{cause}"));
    logging::keep_failure(&cause);
    show_dialog(&cause);
    if error.is::<WrongCall>() { 2 } else { 1 }
}

#[cfg(feature = "window")]
pub(crate) fn show_dialog(cause: &str) {
    if WANTS_DIALOG.load(Ordering::Relaxed) {
        crate::window::dialog::show_failure(cause, logging::file());
    }
}

#[cfg(not(feature = "window"))]
fn show_dialog(_: &str) {}
