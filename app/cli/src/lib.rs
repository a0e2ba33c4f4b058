//! The command line. It hands each command to the crate that carries it out.
//!
//! It is a library only because Android loads one. Nothing here is offered to other programs.

mod cli;
mod commands;
#[cfg(all(test, feature = "window"))]
mod fixtures;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod host_file;
mod schema;
mod timers;
#[cfg_attr(not(feature = "window"), path = "no_window.rs")]
mod window;

use bankshot_console::{failure, logging, output, terminal};
use bankshot_storage::UserFolders;

/// Carries out a command line, which starts with the program's name.
pub fn run(arguments: Vec<std::ffi::OsString>) -> std::process::ExitCode {
    logging::start();
    timers::make_precise();
    let cli = cli::Cli::read(arguments).inspect(choose_where_messages_go);
    let outcome = cli.map_err(Into::into).and_then(commands::run);
    outcome.map_or_else(|error| failure::report(&error), |()| 0).into()
}

fn choose_where_messages_go(cli: &cli::Cli) {
    if cli.may_hold_a_room() {
        output::never_wait();
    }
    if !cli.opens_window() {
        return terminal::open_if_missing();
    }
    if let Some(folders) = UserFolders::find() {
        logging::keep_in(&folders.logs());
    }
    if !cli.json {
        terminal::close_if_own();
        if !terminal::has_reader() {
            #[cfg(feature = "window")]
            failure::report_in(bankshot_window::show_failure);
        }
    }
}

/// miniquad's activity calls this each time that it is created, which may be several times in one
/// process. It returns once the window has its thread.
#[cfg(all(target_os = "android", feature = "window"))]
#[expect(unsafe_code, reason = "Java calls it by name")]
#[unsafe(no_mangle)]
extern "C" fn quad_main() {
    bankshot_window::prepare_android();
    run(vec!["bankshot".into()]);
}
