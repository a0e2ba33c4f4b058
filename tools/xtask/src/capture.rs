//! `cargo xtask capture`: films a match for the README.

use std::{env, ffi::OsString, path::Path, process::Command};

use anyhow::Result;

use crate::{AptPackage, cargo, command, play, setup};

const PRIVATE_SCREEN: &[AptPackage] = &[
    AptPackage { name: "xvfb", purpose: "a screen where there is none" },
    AptPackage { name: "xauth", purpose: "keeps that screen private" },
];

pub(crate) fn run(args: &[OsString]) -> Result<()> {
    setup::install_packages(play::PACKAGES)?;
    command::run(&mut cargo(&["build", "--workspace", "--bin", "capture"]))?;
    command::run(on_a_screen(&env::current_exe()?.with_file_name("capture"))?.args(args))
}

/// A call of `program`, on a screen of its own if there is no other.
pub(crate) fn on_a_screen(program: &Path) -> Result<Command> {
    if cfg!(target_os = "linux") && env::var_os("DISPLAY").is_none() {
        setup::install_packages(PRIVATE_SCREEN)?;
        let mut command = Command::new("xvfb-run");
        command.arg("-a").arg(program);
        return Ok(command);
    }
    Ok(Command::new(program))
}
