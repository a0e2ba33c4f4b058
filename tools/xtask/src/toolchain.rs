//! Finds or installs a Rust toolchain that can build for another platform.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::command;

pub(crate) const WEB_TARGET: &str = "wasm32-unknown-unknown";
pub(crate) const WINDOWS_TARGET: &str = "x86_64-pc-windows-gnu";

/// rustup points it at its own compiler, which another `rustc` of that version would then load.
const LIBRARY_PATH: &str = "LD_LIBRARY_PATH";

pub(crate) struct Toolchain {
    sysroot: PathBuf,
    target: &'static str,
}

impl Toolchain {
    /// The first on the `PATH` that has the target's standard library, or to which rustup can add
    /// it. Failing that, one that has the library's source, if need be from conda-forge.
    pub(crate) fn find(target: &'static str) -> Result<Self> {
        let folders = env::var_os("PATH").unwrap_or_default();
        let sysroot = |folder: PathBuf| {
            let mut rustc = Command::new(folder.join("rustc"));
            let answer = command::output(rustc.arg("--print=sysroot").env_remove(LIBRARY_PATH));
            Some(PathBuf::from(answer?.trim())).filter(|sysroot| sysroot.is_dir())
        };
        let sysroots = env::split_paths(&folders).filter_map(sysroot);
        let mut all: Vec<_> = sysroots.map(|sysroot| Self { sysroot, target }).collect();
        let is_rustups = all.first().is_some_and(|usual| usual.has("multirust-config.toml"));
        if is_rustups
            && !all.iter().any(Self::has_library)
            && let Err(error) = command::run(Command::new("rustup").args(["target", "add", target]))
        {
            eprintln!("warning: {error:#}");
        }
        let found = all.iter().position(Self::has_library);
        let found = found.or_else(|| all.iter().position(|it| it.has("src/rust/library")));
        match found {
            Some(index) => Ok(all.swap_remove(index)),
            None => Self::from_conda_forge(target).with_context(|| {
                format!("no Rust toolchain here has {target} or rust-src; put one on the PATH")
            }),
        }
    }

    /// For a machine where rustup can fetch nothing. It is the oldest Rust that builds the game.
    fn from_conda_forge(target: &'static str) -> Result<Self> {
        let version = env!("CARGO_PKG_RUST_VERSION");
        let toolchain = Self { sysroot: cross_folder()?.join(format!("rust-{version}")), target };
        if !toolchain.has("src/rust/library") {
            let mut create = Command::new("micromamba");
            create.args(["create", "--yes", "--override-channels", "--channel", "conda-forge"]);
            create.args([format!("rust={version}"), format!("rust-src={version}")]);
            command::run(create.arg("--prefix").arg(&toolchain.sysroot))?;
        }
        Ok(toolchain)
    }

    /// `cargo SUBCOMMAND` for the target.
    pub(crate) fn cargo(&self, subcommand: &str) -> Command {
        let programs = self.sysroot.join("bin");
        // cargo would take rustup's clippy over its own.
        let program = if subcommand == "clippy" { "cargo-clippy" } else { "cargo" };
        let mut cargo = command::cargo_at(programs.join(program));
        cargo.env("CARGO", programs.join("cargo")).env("RUSTC", programs.join("rustc"));
        cargo.env_remove(LIBRARY_PATH).args([subcommand, "--locked", "--target", self.target]);
        if !self.has_library() {
            // Building the standard library is not stable yet.
            let unwinding = if self.target.starts_with("wasm") { "abort" } else { "unwind" };
            cargo.env("RUSTC_BOOTSTRAP", "1").arg(format!("-Zbuild-std=std,panic_{unwinding}"));
        }
        cargo
    }

    fn has_library(&self) -> bool {
        self.has(&format!("{}/lib", self.target))
    }

    fn has(&self, part: &str) -> bool {
        self.sysroot.join("lib/rustlib").join(part).exists()
    }
}

/// A target folder for builds that may use another toolchain, which would undo the usual builds.
pub(crate) fn cross_folder() -> Result<PathBuf> {
    let folder = target_folder()?.join("cross");
    fs::create_dir_all(&folder)?;
    Ok(if folder.is_symlink() { folder.canonicalize()? } else { folder })
}

pub(crate) fn target_folder() -> Result<PathBuf> {
    let task = env::current_exe()?;
    task.ancestors().nth(2).map(Path::to_owned).context("the task is not in a target folder")
}
