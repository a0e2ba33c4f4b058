//! `cargo xtask capture`: films a match for the README.

use std::{env, ffi::OsString, process::Command};

use anyhow::Result;

use crate::command::{self, cargo};
use crate::play;
use crate::setup::{self, Package};

const PRIVATE_SCREEN: &[Package] = &[
    Package { name: "xvfb", purpose: "a screen where there is none" },
    Package { name: "xauth", purpose: "keeps that screen private" },
];

pub(crate) fn run(args: &[OsString]) -> Result<()> {
    setup::install_packages(play::PACKAGES)?;
    command::run(&mut cargo(&["build", "--workspace", "--bin", "capture"]))?;
    let capture = env::current_exe()?.with_file_name("capture");
    if cfg!(target_os = "linux") && env::var_os("DISPLAY").is_none() {
        setup::install_packages(PRIVATE_SCREEN)?;
        return command::run(Command::new("xvfb-run").arg("-a").arg(capture).args(args));
    }
    command::run(Command::new(capture).args(args))
}
