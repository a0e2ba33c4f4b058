//! The game: the command line, and the window unless it is built as a server.
//!
//! It is a library only because Android loads one. Nothing here is offered to other programs.
#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, reason = "a page has no commands, which alone use parts of the rest")
)]

#[cfg(all(target_os = "android", feature = "window"))]
mod android;
#[cfg(feature = "window")]
mod best_scores;
mod browser;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod commands;
#[cfg(not(target_family = "wasm"))]
mod doctor;
#[cfg(all(test, feature = "window"))]
mod fixtures;
mod flags;
mod folders;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
#[cfg(not(target_family = "wasm"))]
mod host_file;
mod invite_printer;
mod known_hosts;
mod listing;
mod matchmaker;
mod output;
mod platform;
#[cfg(feature = "window")]
mod preferences;
mod replays;
mod server;
mod session;
mod settings_file;
mod setup;
mod site;
mod stored;
#[cfg(feature = "window")]
mod window;

/// A mistake in how the program was called, which exits with 2 as clap's own do.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct WrongCall(String);

impl WrongCall {
    fn from(cause: impl ToString) -> anyhow::Error {
        Self(cause.to_string()).into()
    }
}

/// Carries out a command line, which starts with the program's name.
#[cfg(not(target_family = "wasm"))]
pub fn run(arguments: Vec<std::ffi::OsString>) -> std::process::ExitCode {
    use std::process::ExitCode;

    start_logging();
    let cli = cli::Cli::read(arguments);
    match cli.map_err(Into::into).and_then(commands::run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            match error.downcast_ref::<bankshot_content::Problems>() {
                Some(problems) => output::note(problems),
                None => output::note(format_args!("error: {error:#}")),
            }
            ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
        }
    }
}

/// `BANKSHOT_LOG=debug` or `BANKSHOT_LOG=iroh=debug` shows more.
#[cfg(not(target_family = "wasm"))]
fn start_logging() {
    use std::io::IsTerminal;

    use tracing::level_filters::LevelFilter;
    use tracing_subscriber::{filter::Targets, prelude::*};

    let chosen = std::env::var("BANKSHOT_LOG").ok().and_then(|filter| filter.parse().ok());
    let filter =
        chosen.unwrap_or_else(|| Targets::new().with_target("bankshot", LevelFilter::WARN));
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        // It would report a full disk to that same disk, and panic when that failed.
        .log_internal_errors(false)
        .with_ansi(std::io::stderr().is_terminal());
    tracing_subscriber::registry().with(lines).with(filter).init();
}
