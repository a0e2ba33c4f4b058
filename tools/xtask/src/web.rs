//! `cargo xtask web [--serve | --test | --bench]`: builds the game for browsers.

use std::{env, ffi::OsString, fs, path::Path, process::Command};

use anyhow::{Result, bail, ensure};

use crate::{
    AptPackage, cargo, command, play, setup,
    toolchain::{Toolchain, WEB_TARGET, cross_folder, target_folder},
};

const WEB: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../app/web");
const PORT: &str = "8080";
const MAX_DOWNLOAD_BYTES: u64 = 5_000_000;

const CLANG: AptPackage = AptPackage { name: "clang", purpose: "compiles ring's C to WebAssembly" };
const LLVM: AptPackage = AptPackage { name: "llvm", purpose: "archives it" };
const NODE: AptPackage =
    AptPackage { name: "nodejs", purpose: "serves the page, and runs its tests" };
const NPM: AptPackage = AptPackage { name: "npm", purpose: "fetches its linters and test driver" };
const CHROMIUM: AptPackage =
    AptPackage { name: "chromium", purpose: "plays the game in those tests" };
const FIREFOX: AptPackage = AptPackage { name: "firefox-esr", purpose: "plays it too" };
/// For the whole suite.
const DESKTOP_PACKAGES: &[AptPackage] = &[
    AptPackage { name: "xvfb", purpose: "a screen for Firefox and the desktop game" },
    AptPackage { name: "xauth", purpose: "lets Firefox onto it" },
    AptPackage { name: "xdotool", purpose: "clicks on the desktop game" },
    AptPackage { name: "fonts-noto-core", purpose: "draws names in other scripts" },
    AptPackage { name: "fonts-wqy-microhei", purpose: "and in Chinese" },
    AptPackage { name: "fonts-noto-color-emoji", purpose: "and emoji" },
];

pub(crate) fn run(args: &[OsString]) -> Result<()> {
    let then: fn(&Path) -> Result<()> = match args {
        [] => |_| Ok(()),
        [flag] if flag == "--serve" => serve,
        [flag] if flag == "--test" => test,
        [flag] if flag == "--bench" => bench,
        _ => bail!("usage: cargo xtask web [--serve | --test | --bench]"),
    };
    let target = &target_folder()?;
    build(target, "web", &target.join("web"))?;
    let bytes = fs::metadata(target.join("web/bankshot-web.zip"))?.len();
    ensure!(bytes <= MAX_DOWNLOAD_BYTES, "that is over the limit of {MAX_DOWNLOAD_BYTES} bytes");
    then(target)
}

/// For `cargo xtask test`, which has built the desktop game. The site is one that is quick to build.
pub(crate) fn test_main_path() -> Result<()> {
    let target = &target_folder()?;
    let output = target.join("web-quick");
    build(target, "play", &output)?;
    prepare_tests()?;
    command::run(&mut npm(&["run", "lint"]))?;
    let mut test = npm(&["run", "main-path"]);
    command::run(
        test.env("BANKSHOT_TARGET", target).env("BANKSHOT_SITE_FOLDER", output.join("site")),
    )
}

fn build(target: &Path, profile: &str, output: &Path) -> Result<()> {
    install_missing(&[("clang", CLANG), ("llvm-ar", LLVM)])?;
    // Another toolchain may build it, which would undo the usual builds' macros and build scripts.
    let cross = cross_folder()?;
    let mut build = Toolchain::find(WEB_TARGET)?.cargo("build");
    build.arg("--target-dir").arg(&cross);
    command::run(build.args(["--package", "bankshot-web", "--profile", profile]))?;
    let mut bundler = cargo(&["run", "--locked", "--manifest-path"]);
    bundler.arg(Path::new(WEB).join("bundle/Cargo.toml"));
    bundler.arg("--target-dir").arg(target.join("bundle"));
    bundler.arg(cross.join(WEB_TARGET).join(profile).join("bankshot-web.wasm"));
    command::run(bundler.args([output.join("site"), output.join("bankshot-web.zip")]))
}

fn serve(target: &Path) -> Result<()> {
    install_missing(&[("node", NODE)])?;
    let script = Path::new(WEB).join("serve.js");
    command::run(Command::new("node").arg(script).arg(target.join("web/site")).arg(PORT))
}

fn prepare_tests() -> Result<()> {
    install_missing(&[("node", NODE), ("npm", NPM)])?;
    if env::var_os("CHROMIUM").is_none() {
        install_missing(&[("chromium", CHROMIUM)])?;
    }
    command::run(&mut npm(&["ci", "--no-audit", "--no-fund"]))
}

/// The desktop game and a relay, for matches between the two.
fn build_desktop() -> Result<()> {
    setup::install_packages(play::PACKAGES)?;
    command::run(&mut cargo(&["build", "--workspace", "--bin=bankshot", "--bin=netlab-servers"]))
}

fn test(target: &Path) -> Result<()> {
    prepare_tests()?;
    setup::install_packages(DESKTOP_PACKAGES)?;
    if env::var_os("FIREFOX").is_none() {
        install_missing(&[("firefox-esr", FIREFOX)])?;
    }
    command::run(&mut npm(&["run", "lint"]))?;
    build_desktop()?;
    command::run(npm(&["test"]).env("BANKSHOT_TARGET", target))?;
    let mut firefox = Command::new("xvfb-run");
    firefox.args(["--auto-servernum", "npm", "run", "main-path"]).current_dir(WEB);
    command::run(firefox.env("BANKSHOT_TARGET", target).env("BROWSER", "firefox"))
}

fn bench(target: &Path) -> Result<()> {
    prepare_tests()?;
    build_desktop()?;
    command::run(npm(&["run", "bench"]).env("BANKSHOT_TARGET", target))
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
