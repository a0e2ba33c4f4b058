//! `cargo xtask test`: every check that a change must pass, the quickest first.

use std::ffi::OsString;

use anyhow::Result;

use crate::command::{self, cargo};
use crate::play;
use crate::setup::{self, Package};

pub(crate) const PACKAGES: &[Package] = &[
    Package { name: "xvfb", purpose: "a screen for the windowed tests" },
    Package { name: "xdotool", purpose: "presses their keys" },
    Package { name: "xclip", purpose: "reads and fills their clipboard" },
    Package { name: "x11-xkb-utils", purpose: "changes their keyboard's layout" },
    Package { name: "fonts-dejavu-core", purpose: "draws names in other scripts" },
    Package { name: "pulseaudio", purpose: "a virtual sound device" },
    Package { name: "pulseaudio-utils", purpose: "records from it" },
    Package { name: "libasound2-plugins", purpose: "routes ALSA to it" },
    Package { name: "iproute2", purpose: "lays out networks for the network tests" },
    Package { name: "nftables", purpose: "gives them NAT and firewalls" },
];

/// Leaves out the packages that need namespaces, /proc or an X server.
pub(crate) const WITHOUT_LINUX_ONLY: &[&str] =
    &["--workspace", "--exclude=bankshot-system-tests", "--exclude=bankshot-capture"];

/// The flags that choose the packages which build on this system.
pub(crate) fn packages() -> &'static [&'static str] {
    if cfg!(target_os = "linux") { &["--workspace"] } else { WITHOUT_LINUX_ONLY }
}

pub(crate) fn run(args: &[OsString]) -> Result<()> {
    setup::install_packages(&[play::PACKAGES, PACKAGES].concat())?;
    setup::install_component("rustfmt", "fmt")?;
    setup::install_component("clippy", "clippy")?;

    command::run(&mut cargo(&["fmt", "--all", "--check"]))?;
    command::run(
        cargo(&["clippy", "--all-targets"]).args(packages()).args(["--", "-D", "warnings"]),
    )?;
    // The server build. Its features must resolve without the other members', which ask for more.
    command::run(&mut cargo(&["check", "--package", "bankshot", "--no-default-features"]))?;
    // Tests in other crates start the game's binary, which `cargo test` would not build for them.
    command::run(cargo(&["build"]).args(packages()))?;
    command::run(cargo(&["test"]).args(packages()).args(args))
}
