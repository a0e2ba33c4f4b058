//! `cargo xtask soak`, `netcode`, `balance` and the like: the trials that are too long for every test run.

use std::ffi::OsString;

use anyhow::Result;

use crate::command::{self, cargo};
use crate::{play, setup};

/// It uses the tests' profile, which is optimized enough, and in which an overflow panics.
pub(crate) fn run(trial: &str, args: &[OsString]) -> Result<()> {
    setup::install_packages(play::PACKAGES)?;
    command::run(&mut cargo(&["build", "--workspace", "--bin", "trials"]))?;
    let target = std::env::current_exe()?.with_file_name("trials");
    command::run(std::process::Command::new(target).arg(trial).args(args))
}
