//! A browser's console.

use std::{fmt::Display, io};

use tracing::{Level, Metadata};
use tracing_subscriber::{filter::Targets, fmt::MakeWriter, prelude::*};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_namespace = console)]
extern "C" {
    fn log(text: &str);
    fn info(text: &str);
    fn warn(text: &str);
    fn error(text: &str);
}

pub fn print(text: impl Display) {
    log(&text.to_string());
}

pub fn note(text: impl Display) {
    info(&text.to_string());
}

pub fn start_logging(filter: Targets) {
    let lines = tracing_subscriber::fmt::layer().with_writer(BrowserConsole).with_ansi(false);
    tracing_subscriber::registry().with(lines.without_time()).with(filter).init();
}

struct BrowserConsole;

/// Each write is one whole event.
struct ConsoleLine(fn(&str));

impl MakeWriter<'_> for BrowserConsole {
    type Writer = ConsoleLine;

    fn make_writer(&self) -> ConsoleLine {
        ConsoleLine(info)
    }

    fn make_writer_for(&self, event: &Metadata<'_>) -> ConsoleLine {
        ConsoleLine(match *event.level() {
            Level::ERROR => error,
            Level::WARN => warn,
            _ => info,
        })
    }
}

impl io::Write for ConsoleLine {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0(String::from_utf8_lossy(bytes).trim_end());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
