//! Results go to standard output, and messages to standard error.
//!
//! Neither panics when its reader has gone, so a closed pipe does not end a match.

use std::{
    fmt::Display,
    io::{self, Write},
};

use bankshot_tools::report::Line;
use serde::Serialize;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Output {
    pub(crate) is_json: bool,
}

impl Output {
    /// Prints a command's result in the form that was asked for.
    pub(crate) fn result(self, value: &(impl Serialize + Display)) {
        if self.is_json { print_json(value) } else { print(value) }
    }

    pub(crate) fn line(self, line: &Line) {
        match line {
            _ if self.is_json => print_json(line),
            Line::Ready { .. } => {
                note("The room is open. Friends join it with this ticket:");
                print(line);
            }
            Line::Result { .. } => print(line),
            _ => note(line),
        }
    }
}

pub(crate) fn print_json(value: &impl Serialize) {
    print(serde_json::to_string(value).expect("output has no maps with keys that are not text"));
}

pub(crate) fn print(text: impl Display) {
    let mut stdout = io::stdout().lock();
    writeln!(stdout, "{text}").and_then(|()| stdout.flush()).ok();
}

pub(crate) fn note(text: impl Display) {
    writeln!(io::stderr(), "{text}").ok();
}
