//! `cargo xtask dist [TARGET]`: the packages of one platform, in `target/dist/`.

mod android;
mod linux;
mod staging;
mod target;

use std::{ffi::OsString, path::PathBuf, process::Command};

use anyhow::{Result, bail};

use self::{
    staging::{StagingFolder, VERSION},
    target::{BuildTarget, OperatingSystem, host_triple},
};
use crate::{command, play, setup};

pub(crate) fn run(args: &[OsString]) -> Result<()> {
    let target = match args {
        [] => BuildTarget::named(&host_triple()?)?,
        [triple] => BuildTarget::named(&triple.to_string_lossy())?,
        _ => bail!("give at most one target, such as x86_64-pc-windows-gnu"),
    };
    let packages = match target.system {
        OperatingSystem::Linux => {
            setup::install_packages(&[play::PACKAGES, linux::PACKAGES].concat())?;
            linux::pack(&target)?
        }
        OperatingSystem::Windows => vec![pack_for_windows(&target)?],
        OperatingSystem::MacOs => vec![pack_for_macos(&target)?],
        OperatingSystem::Android => vec![android::pack(&target)?],
    };
    for package in &packages {
        println!("{}", package.display());
    }
    Ok(())
}

fn pack_for_windows(target: &BuildTarget) -> Result<PathBuf> {
    let folder = StagingFolder::new(&target.package("bankshot"))?;
    folder.copy(&target.build_game(&[])?, "bankshot.exe")?;
    folder.add_manual("")?;
    folder.zip()
}

fn pack_for_macos(target: &BuildTarget) -> Result<PathBuf> {
    let folder = StagingFolder::new(&target.package("bankshot"))?;
    folder.copy(&target.build_game(&[])?, "Bankshot.app/Contents/MacOS/bankshot")?;
    folder.fill_in("Info.plist", "Bankshot.app/Contents/Info.plist", &[("VERSION", VERSION)])?;
    // The linker signs only the binary, and macOS calls a bundle that is not sealed damaged.
    let app = folder.path.join("Bankshot.app");
    command::run(Command::new("codesign").args(["--force", "--sign", "-"]).arg(&app))?;
    command::run(Command::new("codesign").args(["--verify", "--strict"]).arg(&app))?;
    folder.add_manual("")?;
    folder.tarball()
}
