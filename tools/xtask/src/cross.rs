//! `cargo xtask cross [SYSTEM]`: clippy for the code that this machine's own build leaves out.

use std::{env, ffi::OsString};

use anyhow::{Result, ensure};

use crate::{
    command,
    setup::WITHOUT_LINUX_ONLY,
    toolchain::{Toolchain, WEB_TARGET, WINDOWS_TARGET, cross_folder},
};

/// With this variable set, xtask succeeds at once. It is `true` for the systems that lack that.
pub(crate) const AS_IDLE_COMPILER: &str = "XTASK_AS_IDLE_COMPILER";

pub(crate) fn run(args: &[OsString]) -> Result<()> {
    let with_tests = &[WITHOUT_LINUX_ONLY, &["--all-targets"]].concat();
    let systems: [(_, _, &[&str]); 4] = [
        ("windows", WINDOWS_TARGET, with_tests),
        ("macos", "aarch64-apple-darwin", with_tests),
        ("android", "aarch64-linux-android", &[]),
        ("web", WEB_TARGET, &["--package", "bankshot-web"]),
    ];
    let names = systems.map(|(name, ..)| name);
    let is_known = |arg: &OsString| names.iter().any(|name| arg == name);
    ensure!(args.iter().all(is_known), "the systems are {}", names.join(", "));

    for (name, target, packages) in systems {
        if args.is_empty() || args.iter().any(|arg| arg == name) {
            let mut clippy = Toolchain::find(target)?.cargo("clippy");
            clippy.arg("--target-dir").arg(cross_folder()?).env(AS_IDLE_COMPILER, "1");
            // Nothing is linked, so the dependencies' C is not compiled, and needs no SDK.
            for tool in ["CC", "AR"] {
                clippy.env(format!("{tool}_{}", target.replace('-', "_")), env::current_exe()?);
            }
            command::run(clippy.args(packages).args(["--", "-D", "warnings"]))?;
        }
    }
    Ok(())
}
