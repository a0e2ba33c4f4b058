//! `cargo xtask bench [NAME]`: every figure of docs/performance.md, from release builds.

use std::{env, ffi::OsString};

use anyhow::Result;

use crate::{cargo, command, play, setup, test, trials};

/// The files in `integration/bench/benches/`. Any other name is one of the `costs` trial's.
const IN_PROCESS: [&str; 4] = ["mixer", "swarm", "tick", "week"];

/// What follows the name goes to that benchmark.
pub(crate) fn run(args: &[OsString]) -> Result<()> {
    setup::install_packages(&[play::PACKAGES, test::PACKAGES].concat())?;
    let mut bench = cargo(&["bench", "--package", "bankshot-bench", "--features", "criterion"]);
    match args.split_first() {
        Some((name, rest)) if IN_PROCESS.iter().any(|known| name == known) => {
            command::run(bench.arg("--bench").arg(name).arg("--").args(rest))
        }
        Some(_) => costs(args),
        None => costs(args).and_then(|()| command::run(&mut bench)),
    }
}

fn costs(names: &[OsString]) -> Result<()> {
    let mut trial = trials::command("costs")?;
    command::run(&mut cargo(&["build", "--release", "--package", "bankshot"]))?;
    let game = env::current_exe()?.with_file_name("../release/bankshot");
    command::run(trial.args(names).env("BANKSHOT_BINARY", game))
}
