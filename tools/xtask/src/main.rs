//! The project's automation, run as `cargo xtask TASK`. Each task does its own set-up.
//!
//! To add a task, write a module with a `run` function and list it in [`TASKS`].

mod actors;
mod bench;
mod capture;
mod command;
mod cross;
mod dist;
mod fuzz;
mod play;
mod setup;
mod smoke;
mod test;
mod toolchain;
mod trials;
mod web;
mod wine;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;

struct Task {
    name: &'static str,
    about: &'static str,
    run: fn(&[OsString]) -> Result<()>,
}

const TASKS: &[Task] = &[
    Task {
        name: "play",
        about: "builds the game quickly and runs it; ARGS go to the game",
        run: play::run,
    },
    Task {
        name: "test",
        about: "checks format and lints, for the web too, and runs every test; ARGS go to `cargo test`",
        run: test::run,
    },
    Task {
        name: "actors",
        about: "runs the actor-level tests whose names hold ARGS; --trace shows their messages, --replay saves replays",
        run: actors::run,
    },
    Task {
        name: "dist",
        about: "makes the packages, in target/dist; ARGS may name another platform's target",
        run: dist::run,
    },
    Task {
        name: "cross",
        about: "runs clippy for Windows, macOS, Android and the web; ARGS may name one",
        run: cross::run,
    },
    Task {
        name: "smoke",
        about: "starts the game, and has its window finish a match against a host",
        run: smoke::run,
    },
    Task {
        name: "wine",
        about: "builds the game for Windows, and plays it under Wine against a Linux host",
        run: wine::run,
    },
    Task {
        name: "soak",
        about: "runs the fault simulator on 2,000 seeds; --seed N runs one",
        run: |args| trials::run("soak", args),
    },
    Task {
        name: "netcode",
        about: "measures how online play feels on bad lines",
        run: |args| trials::run("netcode", args),
    },
    Task {
        name: "balance",
        about: "measures the bots' skills and the maps' fairness",
        run: |args| trials::run("balance", args),
    },
    Task {
        name: "listen",
        about: "records a full match from a virtual sound device; ARGS may name a WAV file",
        run: trials::listen,
    },
    Task {
        name: "web",
        about: "builds the game for browsers; --serve serves it, and --test plays it in Chromium",
        run: web::run,
    },
    Task {
        name: "bench",
        about: "measures what docs/performance.md gives; ARGS may name one benchmark",
        run: bench::run,
    },
    Task {
        name: "collapse",
        about: "measures how long bots of each skill last in Collapse",
        run: |args| trials::run("collapse", args),
    },
    Task {
        name: "objective",
        about: "measures how bots play a team mode such as `ball`, and the fairness of its sides",
        run: |args| trials::run("objective", args),
    },
    Task {
        name: "portals",
        about: "measures how often bots capture in Portals, and the fairness of its sides",
        run: |args| trials::run("portals", args),
    },
    Task {
        name: "fuzz",
        about: "fuzzes the decoders and parsers; ARGS may name a target and the seconds for each",
        run: fuzz::run,
    },
    Task {
        name: "capture",
        about: "films a match into docs/images/match.gif; --help lists what ARGS can change",
        run: capture::run,
    },
];

fn main() -> ExitCode {
    if env::var_os(cross::AS_IDLE_COMPILER).is_some() {
        return ExitCode::SUCCESS;
    }
    let mut args = env::args_os().skip(1);
    let name = args.next().unwrap_or_default();
    let args: Vec<_> = args.collect();

    if matches!(name.to_str(), Some("help" | "--help" | "-h")) {
        print!("{}", usage());
        return ExitCode::SUCCESS;
    }
    let Some(task) = TASKS.iter().find(|task| name == task.name) else {
        if !name.is_empty() {
            eprintln!("error: unknown task {name:?}\n");
        }
        eprint!("{}", usage());
        return ExitCode::from(command::WRONG_CALL);
    };
    match (task.run)(&args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            error.downcast_ref().map_or(ExitCode::FAILURE, command::CommandFailed::exit_code)
        }
    }
}

fn usage() -> String {
    let tasks = TASKS.iter().map(|task| format!("  {:<9}{}\n", task.name, task.about));
    format!("Usage: cargo xtask TASK [ARGS]\n\nTasks:\n{}", tasks.collect::<String>())
}
