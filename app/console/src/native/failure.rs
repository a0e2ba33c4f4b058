//! Says why the program cannot go on: on standard error, in the log file and, where nobody would
//! see either, in a dialog.

use std::{path::Path, sync::OnceLock};

use anyhow::Error;
use bankshot_content::Problems;

use crate::{UsageError, logging, output};

/// Shows an error, and names the log file.
type ShowDialog = fn(&Error, Option<&Path>);

static DIALOG: OnceLock<ShowDialog> = OnceLock::new();

/// For a game that was started from an icon or a link.
pub fn report_in(dialog: ShowDialog) {
    DIALOG.get_or_init(|| dialog);
}

/// Returns the exit code.
pub fn report(error: &Error) -> u8 {
    let (label, cause) = match error.downcast_ref::<Problems>() {
        Some(problems) => ("", problems.to_string()),
        None => ("error: ", format!("{error:#}")),
    };
    output::note(format_args!("{label}{cause}"));
    logging::keep_failure(&cause);
    output::finish();
    show_dialog(error);
    if error.is::<UsageError>() { 2 } else { 1 }
}

pub fn show_dialog(error: &Error) {
    if let Some(show) = DIALOG.get() {
        show(error, logging::file());
    }
}
