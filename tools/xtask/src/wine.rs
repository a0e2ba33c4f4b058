//! `cargo xtask wine [EXE]`: plays the optimized Windows game under Wine, against a Linux host.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, bail};

use crate::{
    AptPackage, cargo, command, play, setup, test,
    toolchain::{Toolchain, WINDOWS_TARGET, cross_folder, target_folder},
    trials,
};

const PACKAGES: &[AptPackage] = &[
    AptPackage { name: "gcc-mingw-w64-x86-64-win32", purpose: "compiles and links for Windows" },
    AptPackage { name: "wine", purpose: "runs the Windows game" },
    AptPackage { name: "wine64", purpose: "its 64-bit half" },
];

pub(crate) fn run(args: &[OsString]) -> Result<()> {
    setup::install_packages(&[play::PACKAGES, test::PACKAGES, PACKAGES].concat())?;
    let game = match args {
        [] => build()?,
        [game] => game.into(),
        _ => bail!("usage: cargo xtask wine [EXE]"),
    };
    let folder = target_folder()?.join("wine");
    fs::create_dir_all(&folder)?;
    fs::copy(game, folder.join("bankshot.exe"))?;
    add_random_numbers(&folder)?;
    command::run(&mut cargo(&["build", "--workspace", "--bin", "bankshot"]))?;
    command::run(trials::command("wine")?.arg(folder))
}

fn build() -> Result<PathBuf> {
    let mut build = Toolchain::find(WINDOWS_TARGET)?.cargo("build");
    let folder = cross_folder()?;
    command::run(build.args(["--release", "--package", "bankshot", "--target-dir"]).arg(&folder))?;
    Ok(folder.join(WINDOWS_TARGET).join("release/bankshot.exe"))
}

/// Rust's programs need a library that Wine 8.0, which is Debian 12's, lacks. This one passes its
/// only function on to the older one that does the same.
fn add_random_numbers(folder: &Path) -> Result<()> {
    fs::write(folder.join("forward.def"), "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")?;
    let mut link = Command::new("x86_64-w64-mingw32-gcc");
    link.args(["-shared", "-o", "bcryptprimitives.dll", "forward.def"]);
    command::run(link.current_dir(folder))
}
