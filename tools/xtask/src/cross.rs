//! `cargo xtask cross [SYSTEM]`: clippy for the code that this machine's own build leaves out.

use std::ffi::OsString;

use anyhow::{Result, ensure};

use crate::{
    command, test,
    toolchain::{Toolchain, cross_folder},
};

/// Each system, its target, and whether its tests are ever built.
const SYSTEMS: [(&str, &str, bool); 4] = [
    ("windows", crate::wine::TARGET, true),
    ("macos", "aarch64-apple-darwin", true),
    ("android", "aarch64-linux-android", false),
    ("web", crate::web::TARGET, false),
];

pub(crate) fn run(args: &[OsString]) -> Result<()> {
    let names = SYSTEMS.map(|(name, ..)| name);
    let is_known = |arg: &OsString| names.iter().any(|name| arg == name);
    ensure!(args.iter().all(is_known), "the systems are {}", names.join(", "));

    let is_wanted = |name: &str| args.is_empty() || args.iter().any(|arg| arg == name);
    for (_, target, has_tests) in SYSTEMS.into_iter().filter(|(name, ..)| is_wanted(name)) {
        let mut clippy = Toolchain::find(target)?.cargo("clippy");
        clippy.arg("--target-dir").arg(cross_folder()?);
        // Nothing is linked, so the dependencies' C is not compiled, and needs no SDK.
        for tool in ["CC", "AR"] {
            clippy.env(format!("{tool}_{}", target.replace('-', "_")), "true");
        }
        if target == crate::web::TARGET {
            clippy.args(["--package", "bankshot-web"]);
        }
        if has_tests {
            clippy.args(test::WITHOUT_LINUX_ONLY).arg("--all-targets");
        }
        command::run(clippy.args(["--", "-D", "warnings"]))?;
    }
    Ok(())
}
