//! The real binary, as separate processes, over real iroh on loopback.

mod commands;
mod content;
mod disks;
mod doctor;
mod limits;
mod logging;
mod matches;
mod migration;
mod replays;
mod schemas;
mod settings;
mod sharing;
mod sound;

use std::{path::Path, process::Command};

use bankshot_system_tests::process::command;

/// What a command that runs to its end gave.
struct CommandOutput {
    code: i32,
    stdout: String,
    stderr: String,
}

/// Runs the game in `home`, with arguments that hold no spaces.
fn run(home: &Path, args: &str) -> CommandOutput {
    run_to_end(&mut call(home, args))
}

fn call(home: &Path, args: &str) -> Command {
    let mut command = command(home);
    command.current_dir(home).args(args.split(' '));
    command
}

fn run_to_end(command: &mut Command) -> CommandOutput {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    CommandOutput {
        code: output.status.code().unwrap_or_else(|| panic!("{}: {stderr}", output.status)),
        stdout,
        stderr,
    }
}

fn write(home: &Path, file: &str, bytes: impl AsRef<[u8]>) {
    std::fs::create_dir_all(home.join(file).parent().unwrap()).unwrap();
    std::fs::write(home.join(file), bytes).unwrap();
}
