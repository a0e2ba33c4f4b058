//! `cargo xtask web [--serve | --test]`: builds the game for browsers.

use std::{env, ffi::OsString, path::Path, process::Command};

use anyhow::{Result, bail};

use crate::{
    AptPackage, cargo, command, play, setup,
    toolchain::{Toolchain, WEB_TARGET, target_folder},
};

const WEB: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../app/web");
const PORT: &str = "8080";

const CLANG: AptPackage = AptPackage { name: "clang", purpose: "compiles ring's C to WebAssembly" };
const LLVM: AptPackage = AptPackage { name: "llvm", purpose: "archives it" };
const NODE: AptPackage =
    AptPackage { name: "nodejs", purpose: "serves the page, and runs its tests" };
const NPM: AptPackage = AptPackage { name: "npm", purpose: "fetches its linters and test driver" };
const CHROMIUM: AptPackage =
    AptPackage { name: "chromium", purpose: "plays the game in those tests" };

pub(crate) fn run(args: &[OsString]) -> Result<()> {
    let then: fn(&Path) -> Result<()> = match args {
        [] => |_| Ok(()),
        [flag] if flag == "--serve" => serve,
        [flag] if flag == "--test" => test,
        _ => bail!("usage: cargo xtask web [--serve | --test]"),
    };
    let target = &target_folder()?;
    build(target)?;
    then(target)
}

fn build(target: &Path) -> Result<()> {
    install_missing(&[("clang", CLANG), ("llvm-ar", LLVM)])?;
    let mut build = Toolchain::find(WEB_TARGET)?.cargo("build");
    command::run(build.args(["--package", "bankshot-web", "--profile", "web"]))?;
    let mut bundler = cargo(&["run", "--locked", "--manifest-path"]);
    bundler.arg(Path::new(WEB).join("bundle/Cargo.toml"));
    bundler.arg("--target-dir").arg(target.join("bundle"));
    bundler.arg(target.join(WEB_TARGET).join("web/bankshot-web.wasm"));
    command::run(bundler.args([target.join("web/site"), target.join("web/bankshot-web.zip")]))
}

fn serve(target: &Path) -> Result<()> {
    install_missing(&[("node", NODE)])?;
    let script = Path::new(WEB).join("serve.js");
    command::run(Command::new("node").arg(script).arg(target.join("web/site")).arg(PORT))
}

fn test(target: &Path) -> Result<()> {
    install_missing(&[("node", NODE), ("npm", NPM)])?;
    if env::var_os("CHROMIUM").is_none() {
        install_missing(&[("chromium", CHROMIUM)])?;
    }
    setup::install_packages(play::PACKAGES)?;
    command::run(&mut npm(&["ci", "--no-audit", "--no-fund"]))?;
    command::run(&mut npm(&["run", "lint"]))?;
    // The desktop game and a relay, for the match between the two.
    command::run(&mut cargo(&["build", "--workspace", "--bin=bankshot", "--bin=netlab-servers"]))?;
    command::run(npm(&["test"]).env("BANKSHOT_TARGET", target))
}

fn npm(args: &[&str]) -> Command {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.args(args).current_dir(WEB);
    command
}

/// Installs the package of each program that is not there, however it came to be.
fn install_missing(programs: &[(&str, AptPackage)]) -> Result<()> {
    let is_missing = |program: &str| !command::succeeds(Command::new(program).arg("--version"));
    let missing = programs.iter().filter(|(program, _)| is_missing(program));
    let packages: Vec<_> = missing.map(|&(_, package)| package).collect();
    if packages.is_empty() { Ok(()) } else { setup::install_packages(&packages) }
}
