//! `cargo xtask dist [TARGET]`: the packages of one platform, in `target/dist/`.

mod android;
mod linux;
mod shelf;

use std::{ffi::OsString, path::PathBuf, process::Command};

use anyhow::{Context, Result, bail};

use self::shelf::{Shelf, VERSION};
use crate::command::{self, cargo};
use crate::{play, setup};

pub(crate) fn run(args: &[OsString]) -> Result<()> {
    let target = match args {
        [] => Target::host()?,
        [triple] => Target::named(&triple.to_string_lossy())?,
        _ => bail!("give at most one target, such as x86_64-pc-windows-gnu"),
    };
    let shelf = Shelf::open()?;
    let packages = match target.system {
        System::Linux => {
            setup::install_packages(&[play::PACKAGES, linux::PACKAGES].concat())?;
            linux::pack(&target, &shelf)?
        }
        System::Windows => vec![pack_for_windows(&target, &shelf)?],
        System::MacOs => vec![pack_for_macos(&target, &shelf)?],
        System::Android => vec![android::pack(&target, &shelf)?],
    };
    packages.iter().for_each(|package| println!("{}", package.display()));
    Ok(())
}

fn pack_for_windows(target: &Target, shelf: &Shelf) -> Result<PathBuf> {
    let folder = shelf.folder(&target.package("bankshot"))?;
    folder.copy(&target.build_game(shelf, &[])?, "bankshot.exe")?;
    folder.add_manual("")?;
    folder.zip()
}

fn pack_for_macos(target: &Target, shelf: &Shelf) -> Result<PathBuf> {
    let folder = shelf.folder(&target.package("bankshot"))?;
    folder.copy(&target.build_game(shelf, &[])?, "Bankshot.app/Contents/MacOS/bankshot")?;
    folder.fill_in("Info.plist", "Bankshot.app/Contents/Info.plist", &[("VERSION", VERSION)])?;
    // The linker signs only the binary, and macOS calls a bundle that is not sealed damaged.
    let app = folder.path.join("Bankshot.app");
    command::run(Command::new("codesign").args(["--force", "--sign", "-"]).arg(&app))?;
    command::run(Command::new("codesign").args(["--verify", "--strict"]).arg(&app))?;
    folder.add_manual("")?;
    folder.tarball()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum System {
    Linux,
    Windows,
    MacOs,
    Android,
}

struct Target {
    triple: String,
    system: System,
    is_host: bool,
}

impl Target {
    fn host() -> Result<Self> {
        Self::named(&host_triple()?)
    }

    fn named(triple: &str) -> Result<Self> {
        let system = system_of(triple).with_context(|| {
            format!("{triple:?} is not a Rust target for Linux, Windows, macOS or Android")
        })?;
        Ok(Self { triple: triple.to_owned(), system, is_host: triple == host_triple()? })
    }

    fn processor(&self) -> &str {
        self.triple.split('-').next().unwrap_or_default()
    }

    /// Such as `bankshot-0.1.0-linux-x86_64`.
    fn package(&self, product: &str) -> String {
        let system = format!("{:?}", self.system).to_lowercase();
        format!("{product}-{VERSION}-{system}-{}", self.processor())
    }

    /// Builds the binary, and returns where it is until the next build.
    fn build_game(&self, shelf: &Shelf, flags: &[&str]) -> Result<PathBuf> {
        let mut build = cargo(&["build", "--release", "--locked", "--package", "bankshot"]);
        // Naming the host would build everything again, in a folder of its own.
        if !self.is_host {
            build.args(["--target", &self.triple]);
        }
        command::run(build.args(flags))?;
        let name = if self.system == System::Windows { "bankshot.exe" } else { "bankshot" };
        Ok(self.release_folder(shelf).join(name))
    }

    fn release_folder(&self, shelf: &Shelf) -> PathBuf {
        shelf.builds.join(if self.is_host { "" } else { &self.triple }).join("release")
    }
}

fn system_of(triple: &str) -> Option<System> {
    // Android's triples say Linux too.
    let systems = [
        ("-android", System::Android),
        ("-linux-", System::Linux),
        ("-windows-", System::Windows),
        ("-darwin", System::MacOs),
    ];
    systems.into_iter().find(|(mark, _)| triple.contains(mark)).map(|(_, system)| system)
}

fn host_triple() -> Result<String> {
    let triple = command::output(Command::new("rustc").args(["--print", "host-tuple"]));
    Ok(triple.context("cannot ask rustc for this machine's target")?.trim().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_names_its_system() {
        assert_eq!(system_of("aarch64-linux-android"), Some(System::Android));
        assert_eq!(system_of("aarch64-unknown-linux-gnu"), Some(System::Linux));
        assert_eq!(system_of("x86_64-pc-windows-msvc"), Some(System::Windows));
        assert_eq!(system_of("aarch64-apple-darwin"), Some(System::MacOs));
        assert_eq!(system_of("aarch64-apple-ios"), None);
    }
}
