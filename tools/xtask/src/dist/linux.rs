//! The packages for Linux: the game as a tarball and a .deb, and the server as a tarball.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use super::{
    staging::{StagingFolder, VERSION, in_project, packaging},
    target::BuildTarget,
};
use crate::{command, setup::AptPackage};

pub(super) const PACKAGES: &[AptPackage] =
    &[AptPackage { name: "dpkg-dev", purpose: "finds what the .deb depends on" }];

/// Where each shell looks for completions, under `share/`.
const COMPLETIONS: &[(&str, &str)] = &[
    ("bash", "bash-completion/completions/bankshot"),
    ("zsh", "zsh/vendor-completions/_bankshot"),
    ("fish", "fish/vendor_completions.d/bankshot.fish"),
];

pub(super) fn pack(target: &BuildTarget) -> Result<Vec<PathBuf>> {
    ensure!(target.is_host, "packing for Linux runs the game, so do it on {}", target.triple);

    // The server is built first, so that the game is what stays in `target/release/`.
    let server = StagingFolder::new(&target.package("bankshot-server"))?;
    add_program(&server, "", &target.build_game(&["--no-default-features"])?)?;
    for file in ["bankshot.service", "host.toml"] {
        server.copy(&packaging(file), format!("share/bankshot/{file}"))?;
    }

    let binary = target.build_game(&[])?;
    let game = StagingFolder::new(&target.package("bankshot"))?;
    add_game(&game, "", &binary)?;

    let mut packages = vec![server.tarball()?, game.tarball()?];
    match command::output(Command::new("dpkg").arg("--print-architecture")) {
        Some(processor) => packages.push(deb(processor.trim(), &binary)?),
        None => eprintln!("warning: there is no dpkg here, so no .deb is made"),
    }
    Ok(packages)
}

fn add_game(folder: &StagingFolder, prefix: &str, binary: &Path) -> Result<()> {
    add_program(folder, prefix, binary)?;
    let share = Path::new(prefix).join("share");
    folder.copy(&packaging("bankshot.desktop"), share.join("applications/bankshot.desktop"))?;
    folder.copy(&packaging("bankshot.svg"), share.join("icons/hicolor/scalable/apps/bankshot.svg"))
}

fn add_program(folder: &StagingFolder, prefix: &str, binary: &Path) -> Result<()> {
    folder.copy(binary, format!("{prefix}bin/bankshot"))?;
    for (shell, file) in COMPLETIONS {
        let script = command::output(Command::new(binary).args(["completions", shell]));
        let script = script.with_context(|| format!("`bankshot completions {shell}` failed"))?;
        folder.write(&format!("{prefix}share/{file}"), &script)?;
    }
    folder.add_manual(&format!("{prefix}share/doc/bankshot"))
}

fn deb(processor: &str, binary: &Path) -> Result<PathBuf> {
    let folder = StagingFolder::new(&format!("bankshot_{VERSION}_{processor}"))?;
    add_game(&folder, "usr/", binary)?;
    folder.copy(&in_project("LICENSE-MIT"), "usr/share/doc/bankshot/copyright")?;

    let kibibytes = command::output(Command::new("du").arg("-sk").arg(&folder.path));
    let kibibytes = kibibytes.as_deref().and_then(|line| line.split_whitespace().next());
    let values = [
        ("VERSION", VERSION),
        ("PROCESSOR", processor),
        ("KIBIBYTES", kibibytes.context("cannot measure the package")?),
        ("LINKED", &linked_packages(binary)?),
    ];
    folder.fill_in("control", "DEBIAN/control", &values)?;

    let package = folder.package("deb");
    // The files take the builder's umask, and dpkg would install them with it.
    command::run(Command::new("chmod").args(["-R", "u=rwX,go=rX"]).arg(&folder.path))?;
    let mut build = Command::new("dpkg-deb");
    command::run(build.args(["--root-owner-group", "--build"]).arg(&folder.path).arg(&package))?;
    Ok(package)
}

/// The packages of the libraries that the binary links, with the versions that it needs.
fn linked_packages(binary: &Path) -> Result<String> {
    // dpkg-shlibdeps works only in something like a source package.
    let source = StagingFolder::new("source")?;
    source.write("debian/control", "Source: bankshot\n")?;
    let mut ask = Command::new("dpkg-shlibdeps");
    let answer = command::output(ask.arg("-O").arg(binary).current_dir(&source.path));
    let packages = answer.as_deref().and_then(|it| it.trim().strip_prefix("shlibs:Depends="));
    Ok(packages.context("dpkg-shlibdeps cannot tell what the game links")?.to_owned())
}
