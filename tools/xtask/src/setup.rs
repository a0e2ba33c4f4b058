//! Installs what a task needs and this machine lacks.

use std::collections::HashSet;
use std::io::{IsTerminal, stdin};
use std::process::Command;

use anyhow::{Context, Result};

use crate::{cargo, command};

/// A Debian package, and what a person is told that it is for.
#[derive(Clone, Copy)]
pub(crate) struct AptPackage {
    pub(crate) name: &'static str,
    pub(crate) purpose: &'static str,
}

/// Leaves out the packages that need namespaces, /proc or an X server.
pub(crate) const WITHOUT_LINUX_ONLY: &[&str] =
    &["--workspace", "--exclude=bankshot-system-tests", "--exclude=bankshot-capture"];

/// The flags that choose the packages which build on this system.
pub(crate) fn workspace_flags() -> &'static [&'static str] {
    if cfg!(target_os = "linux") { &["--workspace"] } else { WITHOUT_LINUX_ONLY }
}

/// On Debian and its relatives, installs the packages that are missing. On another Linux, lists
/// them and carries on.
pub(crate) fn install_packages(needed: &[AptPackage]) -> Result<()> {
    if !cfg!(target_os = "linux") {
        eprintln!("On this system the build needs a C compiler, and set-up installs nothing.");
        return Ok(());
    }
    let Some(report) = package_report() else {
        let heading =
            "Without apt, set-up installs nothing. You need your system's equivalents of:";
        list(heading, needed);
        return Ok(());
    };
    let present = installed(&report);
    let missing: Vec<_> = needed.iter().filter(|it| !present.contains(it.name)).copied().collect();
    if missing.is_empty() {
        return Ok(());
    }

    list("Installing the system packages that this machine lacks:", &missing);
    // One broken source fails the update, though the others may well have all that is needed.
    if let Err(error) = command::run(apt_get().arg("update")) {
        eprintln!("warning: {error:#}");
    }
    let names: Vec<_> = missing.iter().map(|package| package.name).collect();
    let help = format!("set-up failed; as root, run `apt-get install {}`", names.join(" "));
    command::run(apt_get().args(["install", "--yes", "--no-install-recommends"]).args(&names))
        .context(help)
}

/// Adds the rustup `component` unless cargo already has its `subcommand`.
pub(crate) fn install_component(component: &str, subcommand: &str) -> Result<()> {
    if command::succeeds(&mut cargo(&[subcommand, "--version"])) {
        return Ok(());
    }
    eprintln!("Installing {component}, which this Rust toolchain lacks.");
    command::run(Command::new("rustup").args(["component", "add", component]))
        .with_context(|| format!("set-up failed; install {component} the way you installed Rust"))
}

fn list(heading: &str, packages: &[AptPackage]) {
    eprintln!("{heading}");
    for AptPackage { name, purpose } in packages {
        eprintln!("  {name:<20}{purpose}");
    }
}

/// One line for each package that dpkg knows, or `None` on a system that apt does not manage.
fn package_report() -> Option<String> {
    command::output(Command::new("apt-get").arg("--version"))?;
    let format = "--showformat=${db:Status-Status},${Package},${Provides}\n";
    command::output(Command::new("dpkg-query").args(["--show", format]))
}

/// The installed packages, and the names that they stand in for, as pkgconf does for pkg-config.
fn installed(report: &str) -> HashSet<&str> {
    let lines = report.lines().filter_map(|line| line.strip_prefix("installed,"));
    let names = lines.flat_map(|line| line.split(','));
    names.filter_map(|name| name.split_whitespace().next()).collect()
}

fn apt_get() -> Command {
    let is_root = command::output(Command::new("id").arg("-u")).is_some_and(|id| id.trim() == "0");
    let mut command = Command::new(if is_root { "apt-get" } else { "sudo" });
    if !is_root {
        command.arg("apt-get");
    }
    if !stdin().is_terminal() {
        command.env("DEBIAN_FRONTEND", "noninteractive");
    }
    // A machine that has just started is often busy with its own updates.
    command.args(["-o", "DPkg::Lock::Timeout=120"]);
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_provided_package_counts_and_a_removed_one_does_not() {
        let report = "installed,gcc,\n\
                      installed,pkgconf,pkg-config (= 1.8.1), other\n\
                      config-files,pulseaudio,\n\
                      half-installed,xvfb,xserver\n";
        assert_eq!(installed(report), HashSet::from(["gcc", "pkgconf", "pkg-config", "other"]));
    }
}
