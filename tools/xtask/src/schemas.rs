//! `cargo xtask schemas`: has taplo check the shipped files, and some faulty ones, against the schemas.

use std::{ffi::OsString, path::PathBuf, process::Command};

use anyhow::{Result, ensure};

use crate::{cargo, command, play, setup, toolchain::target_folder};

const TAPLO: &str = "taplo-cli@0.10.0";

pub(crate) fn run(args: &[OsString]) -> Result<()> {
    ensure!(args.is_empty(), "usage: cargo xtask schemas");
    setup::install_packages(play::PACKAGES)?;
    let taplo = find_or_build_taplo()?;
    command::run(&mut cargo(&["build", "--workspace", "--bin", "bankshot"]))?;
    let mut test = cargo(&["test", "--workspace", "--test", "processes"]);
    command::run(test.args(["--", "--ignored", "taplo"]).env("TAPLO", taplo))
}

fn find_or_build_taplo() -> Result<PathBuf> {
    if command::succeeds(Command::new("taplo").args(["lint", "--help"])) {
        return Ok("taplo".into());
    }
    let folder = target_folder()?.join("taplo");
    command::run(cargo(&["install", "--locked", "--debug", TAPLO, "--root"]).arg(&folder))?;
    Ok(folder.join("bin/taplo"))
}
