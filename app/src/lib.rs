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
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod commands;
#[cfg(not(target_family = "wasm"))]
mod doctor;
#[cfg(not(target_family = "wasm"))]
mod failure;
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
#[cfg(not(target_family = "wasm"))]
mod logging;
mod output;
mod platform;
#[cfg(feature = "window")]
mod preferences;
mod replays;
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
    logging::start();
    platform::timers::make_precise();
    let cli = cli::Cli::read(arguments).inspect(choose_where_messages_go);
    let outcome = cli.map_err(Into::into).and_then(commands::run);
    outcome.map_or_else(|error| failure::report(&error), |()| 0).into()
}

#[cfg(not(target_family = "wasm"))]
fn choose_where_messages_go(cli: &cli::Cli) {
    use platform::console;

    if !cli.opens_window() {
        return console::open_if_missing();
    }
    if let Some(folders) = folders::Folders::find() {
        logging::keep_in(&folders.logs());
    }
    if !cli.json {
        console::close_if_own();
        if !console::has_reader() {
            failure::report_in_dialogs();
        }
    }
}
