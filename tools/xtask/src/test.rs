//! `cargo xtask test`: every check that a change must pass, the quickest first.

use std::ffi::OsString;

use anyhow::Result;

use crate::{AptPackage, cargo, command, cross, play, setup, web};

pub(crate) const PACKAGES: &[AptPackage] = &[
    AptPackage { name: "xvfb", purpose: "a screen for the windowed tests" },
    AptPackage { name: "xdotool", purpose: "presses their keys" },
    AptPackage { name: "xclip", purpose: "reads and fills their clipboard" },
    AptPackage { name: "x11-xkb-utils", purpose: "changes their keyboard's layout" },
    AptPackage { name: "fonts-dejavu-core", purpose: "draws names in other scripts" },
    AptPackage { name: "pulseaudio", purpose: "a virtual sound device" },
    AptPackage { name: "pulseaudio-utils", purpose: "records from it" },
    AptPackage { name: "libasound2-plugins", purpose: "routes ALSA to it" },
    AptPackage { name: "iproute2", purpose: "lays out networks for the network tests" },
    AptPackage { name: "nftables", purpose: "gives them NAT and firewalls" },
];

pub(crate) fn run(args: &[OsString]) -> Result<()> {
    setup::install_packages(&[play::PACKAGES, PACKAGES].concat())?;
    setup::install_component("rustfmt", "fmt")?;
    setup::install_component("clippy", "clippy")?;

    command::run(&mut cargo(&["fmt", "--all", "--check"]))?;
    let mut clippy = cargo(&["clippy", "--all-targets"]);
    command::run(clippy.args(setup::workspace_flags()).args(["--", "-D", "warnings"]))?;
    // The server build. Its features must resolve without the other members', which ask for more.
    command::run(&mut cargo(&["check", "--package", "bankshot", "--no-default-features"]))?;
    cross::run(&["web".into()])?;
    // Tests in other crates start the game's binary, which `cargo test` would not build for them.
    command::run(cargo(&["build"]).args(setup::workspace_flags()))?;
    command::run(cargo(&["test"]).args(setup::workspace_flags()).args(args))?;
    // Set-up can install a browser and its tools only on Linux. ARGS ask for some Rust tests alone.
    if cfg!(target_os = "linux") && args.is_empty() { web::test_main_path() } else { Ok(()) }
}
