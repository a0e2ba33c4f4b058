//! Results go to standard output, and messages to standard error.
//!
//! Neither panics when its reader has gone, so a closed pipe does not end a match.

use std::fmt::Display;

use bankshot_analysis::report::Line;
use serde::Serialize;

pub(crate) use crate::platform::{write_note as note, write_result as print};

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
        self.room_line(None, line);
    }

    /// A host with several rooms gives the number of the one that the line is about.
    pub(crate) fn room_line(self, room: Option<u32>, line: &Line) {
        let label = room.map(|number| format!("Room {number}: ")).unwrap_or_default();
        match line {
            _ if self.is_json => print_json(&RoomLine { line, room }),
            Line::Ready { code, web_link, .. } => {
                note(format_args!(
                    "{label}The room is open. Friends join it with the code {code}, or this ticket:"
                ));
                print(line);
                if let Some(link) = web_link {
                    note(format_args!("{label}In a browser, they open {link}"));
                }
            }
            Line::Result { .. } if room.is_some() => print(format_args!("{label}results\n{line}")),
            Line::Result { .. } => print(line),
            _ => note(format_args!("{label}{line}")),
        }
    }
}

#[derive(Serialize)]
struct RoomLine<'a> {
    #[serde(flatten)]
    line: &'a Line,
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<u32>,
}

pub(crate) fn print_json(value: &impl Serialize) {
    print(serde_json::to_string(value).expect("output has no maps with keys that are not text"));
}
