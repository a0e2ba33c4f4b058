//! `cargo xtask soak`, `netcode`, `balance` and the like: the trials that are too long, or too
//! dependent on timing, for every test run.

use std::ffi::OsString;

use anyhow::Result;

use crate::command::{self, cargo};
use crate::{play, setup, test};

/// It uses the tests' profile, which is optimized enough, and in which an overflow panics.
pub(crate) fn run(trial: &str, args: &[OsString]) -> Result<()> {
    setup::install_packages(play::PACKAGES)?;
    command::run(&mut cargo(&["build", "--workspace", "--bin", "trials"]))?;
    let target = std::env::current_exe()?.with_file_name("trials");
    command::run(std::process::Command::new(target).arg(trial).args(args))
}

/// This one needs the game itself, a screen and a sound device.
pub(crate) fn listen(args: &[OsString]) -> Result<()> {
    setup::install_packages(&[play::PACKAGES, test::PACKAGES].concat())?;
    command::run(&mut cargo(&["build", "--workspace"]))?;
    run("listen", args)
}
