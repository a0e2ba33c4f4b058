//! `cargo xtask soak`, `netcode`, `balance` and the like: the trials that are too long, or too
//! dependent on timing, for every test run.

use std::{env, ffi::OsString, process::Command};

use anyhow::Result;

use crate::{cargo, command, play, setup, test};

pub(crate) fn run(trial: &str, args: &[OsString]) -> Result<()> {
    command::run(command(trial)?.args(args))
}

/// Builds the trials in the tests' profile, which is optimized enough, and in which an overflow panics.
pub(crate) fn command(trial: &str) -> Result<Command> {
    setup::install_packages(play::PACKAGES)?;
    command::run(&mut cargo(&["build", "--workspace", "--bin", "trials"]))?;
    let mut command = Command::new(env::current_exe()?.with_file_name("trials"));
    command.arg(trial);
    Ok(command)
}

/// This one needs the game itself, a screen and a sound device.
pub(crate) fn listen(args: &[OsString]) -> Result<()> {
    setup::install_packages(&[play::PACKAGES, test::PACKAGES].concat())?;
    command::run(&mut cargo(&["build", "--workspace"]))?;
    run("listen", args)
}

/// This one needs the game itself, and network namespaces with iroh's servers in them.
pub(crate) fn takeovers(args: &[OsString]) -> Result<()> {
    setup::install_packages(&[play::PACKAGES, test::PACKAGES].concat())?;
    command::run(&mut cargo(&["build", "--workspace"]))?;
    run("takeovers", args)
}
