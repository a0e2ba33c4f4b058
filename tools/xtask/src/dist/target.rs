//! The platform that packages are made for.

use std::{path::PathBuf, process::Command};

use anyhow::{Context, Result};

use super::staging::VERSION;
use crate::{cargo, command, toolchain::target_folder};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum OperatingSystem {
    Linux,
    Windows,
    MacOs,
    Android,
}

pub(super) struct BuildTarget {
    pub(super) triple: String,
    pub(super) system: OperatingSystem,
    pub(super) is_host: bool,
}

impl BuildTarget {
    pub(super) fn named(triple: &str) -> Result<Self> {
        let system = system_of(triple).with_context(|| {
            format!("{triple:?} is not a Rust target for Linux, Windows, macOS or Android")
        })?;
        Ok(Self { triple: triple.to_owned(), system, is_host: triple == host_triple()? })
    }

    /// Such as `bankshot-0.2.0-linux-x86_64`.
    pub(super) fn package(&self, product: &str) -> String {
        let system = format!("{:?}", self.system).to_lowercase();
        let processor = self.triple.split('-').next().unwrap_or_default();
        format!("{product}-{VERSION}-{system}-{processor}")
    }

    /// Builds the binary, and returns where it is until the next build.
    pub(super) fn build_game(&self, flags: &[&str]) -> Result<PathBuf> {
        let mut build = cargo(&["build", "--release", "--locked", "--package", "bankshot"]);
        // Naming the host would build everything again, in a folder of its own.
        if !self.is_host {
            build.args(["--target", &self.triple]);
        }
        command::run(build.args(flags))?;
        let name =
            if self.system == OperatingSystem::Windows { "bankshot.exe" } else { "bankshot" };
        Ok(self.release_folder()?.join(name))
    }

    pub(super) fn release_folder(&self) -> Result<PathBuf> {
        Ok(target_folder()?.join(if self.is_host { "" } else { &self.triple }).join("release"))
    }
}

fn system_of(triple: &str) -> Option<OperatingSystem> {
    // Android's triples say Linux too.
    let systems = [
        ("-android", OperatingSystem::Android),
        ("-linux-", OperatingSystem::Linux),
        ("-windows-", OperatingSystem::Windows),
        ("-darwin", OperatingSystem::MacOs),
    ];
    systems.into_iter().find(|(mark, _)| triple.contains(mark)).map(|(_, system)| system)
}

pub(super) fn host_triple() -> Result<String> {
    let triple = command::output(Command::new("rustc").args(["--print", "host-tuple"]));
    Ok(triple.context("cannot ask rustc for this machine's target")?.trim().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_names_its_system() {
        assert_eq!(system_of("aarch64-linux-android"), Some(OperatingSystem::Android));
        assert_eq!(system_of("aarch64-unknown-linux-gnu"), Some(OperatingSystem::Linux));
        assert_eq!(system_of("x86_64-pc-windows-msvc"), Some(OperatingSystem::Windows));
        assert_eq!(system_of("aarch64-apple-darwin"), Some(OperatingSystem::MacOs));
        assert_eq!(system_of("aarch64-apple-ios"), None);
    }
}
