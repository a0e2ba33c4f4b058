//! Neither stream panics when its reader has gone, so a closed pipe does not end a match.

use std::{
    fmt::Display,
    io::{self, Write},
    sync::OnceLock,
};

static RESULT_FAILURE: OnceLock<io::Error> = OnceLock::new();

pub fn print(text: impl Display) {
    let mut stdout = io::stdout().lock();
    if let Err(error) = writeln!(stdout, "{text}").and_then(|()| stdout.flush()) {
        RESULT_FAILURE.set(error).ok();
    }
}

/// Why a result could not be written, if one could not.
pub fn result_failure() -> Option<&'static io::Error> {
    RESULT_FAILURE.get()
}

pub fn note(text: impl Display) {
    writeln!(io::stderr(), "{text}").ok();
}
