//! The project's automation, run as `cargo xtask TASK`. Each task does its own set-up.
//!
//! To add a task, write a module with a `run` function and list it in [`USAGE`] and in [`find_task`].

mod actors;
mod bench;
mod capture;
mod command;
mod cross;
mod dist;
mod fuzz;
mod metrics;
mod play;
mod schemas;
mod setup;
mod smoke;
mod test;
mod toolchain;
mod trials;
mod web;
mod wine;

use std::{env, ffi::OsString, process::ExitCode};

use anyhow::Result;

use self::{command::cargo, setup::AptPackage};

const USAGE: &str = "\
Usage: cargo xtask TASK [ARGS]

Tasks:
  play       builds the game quickly and runs it; ARGS go to the game
  test       checks format and lints, for the web too, and runs every test; ARGS go to `cargo test`
  actors     runs the actor-level tests whose names hold ARGS; --trace shows their messages, --replay saves replays
  dist       makes the packages, in target/dist; ARGS may name another platform's target
  cross      runs clippy for Windows, macOS, Android and the web; ARGS may name one
  smoke      starts the game, and has its window finish a match against a host
  wine       builds the game for Windows, and plays it under Wine against a Linux host
  metrics    has Debian's promtool check a host's metrics, and its Prometheus scrape them
  schemas    has taplo check the shipped files, and some faulty ones, against the schemas
  soak       runs the fault simulator on 2,000 seeds; --seed N runs one
  takeovers  times changes of host between real processes, and counts needless ones on a bad line
  netcode    measures how online play feels on bad lines; ARGS may name line-ups
  balance    measures the bots' skills and the teams' fairness; ARGS may name maps
  arenas     plays every mode and 400 duels on each shipped map; ARGS may name maps or files
  generated  checks 1,000 generated arenas, and has bots play on each
  weapons    measures each weapon's kills a minute
  lives      measures how long lives are, and how a blind bot fares
  draft      measures the pace and the variety of Draft
  cards      measures each card in duels; `--pack DIR` tries your own
  kits       measures the kits against each other
  listen     records a full match from a virtual sound device; ARGS may name a WAV file
  web        builds the game for browsers; --serve serves it, --test plays it in Chromium and Firefox, --bench times its loading
  bench      measures what docs/performance.md gives; ARGS may name one benchmark
  collapse   measures how long bots of each skill last in Collapse
  objective  measures how bots play a team mode such as `ball`, and the fairness of its sides
  portals    measures how often bots capture in Portals, and the fairness of its sides
  fuzz       fuzzes the decoders and parsers; ARGS may name a target and the seconds for each
  capture    films a match into docs/images/match.gif; --help lists what ARGS can change
";

type Task = fn(&[OsString]) -> Result<()>;

fn find_task(name: &str) -> Option<Task> {
    Some(match name {
        "play" => play::run,
        "test" => test::run,
        "actors" => actors::run,
        "dist" => dist::run,
        "cross" => cross::run,
        "smoke" => smoke::run,
        "wine" => wine::run,
        "metrics" => metrics::run,
        "schemas" => schemas::run,
        "soak" => |args| trials::run("soak", args),
        "takeovers" => trials::takeovers,
        "netcode" => |args| trials::run("netcode", args),
        "balance" => |args| trials::run("balance", args),
        "arenas" => |args| trials::run("arenas", args),
        "lives" => |args| trials::run("lives", args),
        "draft" => |args| trials::run("draft", args),
        "cards" => |args| trials::run("cards", args),
        "kits" => |args| trials::run("kits", args),
        "generated" => |args| trials::run("generated", args),
        "weapons" => |args| trials::run("weapons", args),
        "listen" => trials::listen,
        "web" => web::run,
        "bench" => bench::run,
        "collapse" => |args| trials::run("collapse", args),
        "objective" => |args| trials::run("objective", args),
        "portals" => |args| trials::run("portals", args),
        "fuzz" => fuzz::run,
        "capture" => capture::run,
        _ => return None,
    })
}

fn main() -> ExitCode {
    if env::var_os(cross::AS_IDLE_COMPILER).is_some() {
        return ExitCode::SUCCESS;
    }
    if env::var_os(fuzz::AS_COMPILER_WRAPPER).is_some() {
        return fuzz::compile_with_coverage();
    }
    let mut args = env::args_os().skip(1);
    let name = args.next().unwrap_or_default();
    let args: Vec<_> = args.collect();

    if matches!(name.to_str(), Some("help" | "--help" | "-h")) {
        print!("{USAGE}");
        return ExitCode::SUCCESS;
    }
    let Some(task) = name.to_str().and_then(find_task) else {
        if !name.is_empty() {
            eprintln!("error: unknown task {name:?}\n");
        }
        eprint!("{USAGE}");
        return ExitCode::from(command::WRONG_CALL);
    };
    match task(&args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            error.downcast_ref().map_or(ExitCode::FAILURE, command::CommandFailed::exit_code)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_task_in_the_usage_exists() {
        let (_, tasks) = USAGE.split_once("Tasks:\n").unwrap();
        for line in tasks.lines() {
            assert!(find_task(line[..11].trim()).is_some(), "{line}");
        }
    }
}
