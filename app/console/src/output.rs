//! Results go to standard output, and messages to standard error.

use std::fmt::Display;

use bankshot_analysis::report::ReportLine;
use serde::Serialize;

#[cfg(target_family = "wasm")]
pub use crate::browser::{note, print};
#[cfg(not(target_family = "wasm"))]
pub use crate::native::{
    backlog::Stream,
    streams::{dropped_lines, finish, never_wait, note, print, result_failure},
};

#[derive(Clone, Copy, Debug)]
pub struct Printer {
    pub is_json: bool,
}

impl Printer {
    /// Prints a command's result in the form that was asked for.
    pub fn result(self, value: &(impl Serialize + Display)) {
        if self.is_json { print_json(value) } else { print(value) }
    }

    pub fn line(self, line: &ReportLine) {
        self.room_line(None, line);
    }

    /// A host with several rooms gives the number of the one that the line is about.
    pub fn room_line(self, room: Option<u32>, line: &ReportLine) {
        let label = room.map(|number| format!("Room {number}: ")).unwrap_or_default();
        match line {
            _ if self.is_json => print_json(&NumberedLine { line, room }),
            ReportLine::Ready { code, web_link, .. } => {
                note(format_args!(
                    "{label}The room is open. Friends join it with the code {code}, or this ticket:"
                ));
                print(line);
                if let Some(link) = web_link {
                    note(format_args!("{label}In a browser, they open {link}"));
                }
            }
            ReportLine::Result { .. } if room.is_some() => {
                print(format_args!("{label}results\n{line}"))
            }
            ReportLine::Result { .. } | ReportLine::Party { .. } => print(line),
            _ => note(format_args!("{label}{line}")),
        }
    }
}

#[derive(Serialize)]
struct NumberedLine<'a> {
    #[serde(flatten)]
    line: &'a ReportLine,
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<u32>,
}

pub fn print_json(value: &impl Serialize) {
    print(serde_json::to_string(value).expect("output has no maps with keys that are not text"));
}

/// Each line of `problem` is a warning of its own.
pub fn warn(problem: impl Display) {
    for line in problem.to_string().lines() {
        note(format_args!("warning: {line}"));
    }
}
