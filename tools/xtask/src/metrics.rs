//! `cargo xtask metrics`: has Debian's `promtool` check a host's metrics, and its Prometheus scrape them.

use std::{ffi::OsString, fs, process::Command};

use anyhow::{Context, Result, ensure};

use crate::{cargo, command, play, setup, toolchain::target_folder};

/// Installing the package would start a service, so it is only unpacked. Newer systems have `promtool` apart.
const UNPACK: &str = r#"apt-get download prometheus
    if apt-cache show promtool > /dev/null 2>&1; then apt-get download promtool; fi
    for package in *.deb; do dpkg-deb --extract "$package" .; done"#;

pub(crate) fn run(args: &[OsString]) -> Result<()> {
    ensure!(args.is_empty(), "usage: cargo xtask metrics");
    setup::install_packages(play::PACKAGES)?;
    let folder = target_folder()?.join("prometheus");
    let programs = folder.join("usr/bin");
    if !programs.join("promtool").exists() {
        fs::create_dir_all(&folder)?;
        command::run(Command::new("sh").args(["-ec", UNPACK]).current_dir(&folder))
            .context("cannot fetch Prometheus; this takes apt, after an `apt-get update`")?;
    }
    command::run(&mut cargo(&["build", "--workspace", "--bin", "bankshot"]))?;
    let mut test = cargo(&["test", "--workspace", "--test", "operator"]);
    command::run(test.args(["--", "--ignored", "prometheus"]).env("PROMETHEUS_FOLDER", programs))
}
