//! `cargo xtask wine [EXE]`: plays the optimized Windows game under Wine, against a Linux host.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, bail};

use crate::{
    command::{self, cargo},
    play,
    setup::{self, Package},
    test,
    toolchain::{Toolchain, cross_folder, target_folder},
    trials,
};

pub(crate) const TARGET: &str = "x86_64-pc-windows-gnu";

const PACKAGES: &[Package] = &[
    Package { name: "gcc-mingw-w64-x86-64-win32", purpose: "compiles and links for Windows" },
    Package { name: "wine", purpose: "runs the Windows game" },
    Package { name: "wine64", purpose: "its 64-bit half" },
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
    let (mut build, folder) = (Toolchain::find(TARGET)?.cargo("build"), cross_folder()?);
    command::run(build.args(["--release", "--package", "bankshot", "--target-dir"]).arg(&folder))?;
    Ok(folder.join(TARGET).join("release/bankshot.exe"))
}

/// Rust's programs need a library that Wine 8.0, which is Debian 12's, lacks. This one passes its
/// only function on to the older one that does the same.
fn add_random_numbers(folder: &Path) -> Result<()> {
    fs::write(folder.join("forward.def"), "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")?;
    let mut link = Command::new("x86_64-w64-mingw32-gcc");
    command::run(
        link.args(["-shared", "-o", "bcryptprimitives.dll", "forward.def"]).current_dir(folder),
    )
}
