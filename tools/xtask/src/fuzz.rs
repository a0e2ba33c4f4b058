//! `cargo xtask fuzz [TARGET] [SECONDS]`: coverage-guided fuzzing of what reads a stranger's bytes.

use std::ffi::OsString;

use anyhow::{Context, Result, ensure};

use crate::command::{self, cargo};
use crate::setup::{self, AptPackage};

/// A crate of targets, and its example that writes their samples.
#[derive(Clone, Copy)]
struct FuzzCrate {
    folder: &'static str,
    package: &'static str,
    example: &'static str,
}

const GAME: FuzzCrate =
    FuzzCrate { folder: "integration/fuzz", package: "bankshot-fuzz", example: "samples" };
const AUDIO: FuzzCrate = FuzzCrate {
    folder: "integration/fuzz-audio",
    package: "bankshot-audio-fuzz",
    example: "graph_samples",
};
const TARGETS: [(&str, FuzzCrate); 9] = [
    ("decoders", GAME),
    ("to-host", GAME),
    ("to-client", GAME),
    ("ticket", GAME),
    ("replay", GAME),
    ("content", GAME),
    ("discovery", GAME),
    ("files", GAME),
    ("graph", AUDIO),
];
const CORPUS: &str = "target/fuzz-corpus";

pub(crate) fn run(args: &[OsString]) -> Result<()> {
    let mut targets = TARGETS.to_vec();
    let mut seconds = 600_u32;
    for arg in args.iter().map(|arg| arg.to_string_lossy()) {
        match arg.parse() {
            Ok(number) => seconds = number,
            Err(_) => targets.retain(|(target, _)| *target == arg),
        }
    }
    ensure!(!targets.is_empty(), "the targets are {}", TARGETS.map(|(name, _)| name).join(", "));

    setup::install_packages(&[AptPackage { name: "g++", purpose: "compiles libFuzzer" }])?;
    let found = cargo(&["fuzz", "--version"]).output().context("cannot run cargo")?;
    if !found.status.success() {
        eprintln!("Installing cargo-fuzz");
        command::run(&mut cargo(&["install", "--locked", "cargo-fuzz"]))?;
    }
    for (target, FuzzCrate { folder, package, example }) in targets {
        command::run(&mut cargo(&["run", "--package", package, "--example", example, CORPUS]))?;
        // The game has no unsafe code for a sanitizer to watch, and without one stable Rust will do.
        let mut fuzzer = cargo(&["fuzz", "run", "--dev", "--sanitizer", "none"]);
        fuzzer.args(["--fuzz-dir", folder, "--features", "libfuzzer", target]);
        fuzzer.arg(format!("{CORPUS}/{target}")).args(["--", "-timeout=10", "-max_len=8192"]);
        command::run(fuzzer.arg(format!("-max_total_time={seconds}")))?;
    }
    Ok(())
}
