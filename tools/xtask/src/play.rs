//! `cargo xtask play`: from a fresh checkout to the game.

use std::{env, ffi::OsString};

use anyhow::Result;

use crate::{AptPackage, cargo, command, setup};

pub(crate) const PACKAGES: &[AptPackage] = &[
    AptPackage { name: "gcc", purpose: "compiles the C in the cryptography library" },
    AptPackage { name: "libc6-dev", purpose: "the C library's headers" },
    AptPackage { name: "pkg-config", purpose: "finds the sound and gamepad libraries" },
    AptPackage { name: "libasound2-dev", purpose: "sound, through ALSA" },
    AptPackage { name: "libudev-dev", purpose: "gamepads, as they are plugged in" },
    // miniquad loads the rest as the window opens, so the build would not miss them.
    AptPackage { name: "libx11-6", purpose: "the window" },
    AptPackage { name: "libxi6", purpose: "the mouse" },
    AptPackage { name: "libxkbcommon0", purpose: "the keyboard" },
    AptPackage { name: "libgl1", purpose: "OpenGL" },
    AptPackage { name: "libglx-mesa0", purpose: "OpenGL under X11" },
    AptPackage { name: "libgl1-mesa-dri", purpose: "graphics drivers, a software one among them" },
];

pub(crate) fn run(args: &[OsString]) -> Result<()> {
    setup::install_packages(PACKAGES)?;
    let game = ["run", "--profile", "play", "--package", "bankshot", "--bin", "bankshot", "--"];
    let mut game = cargo(&game);
    if cfg!(target_os = "linux") && env::var_os("MALLOC_CONF").is_none() {
        // rustc's allocator then uses huge pages, which saves about a tenth of the build.
        game.env("MALLOC_CONF", "thp:always,metadata_thp:always");
    }
    command::run(game.args(args))
}
