//! `cargo xtask fuzz [TARGET] [SECONDS]`: coverage-guided fuzzing of what reads a stranger's bytes.

use std::ffi::OsString;

use anyhow::{Result, ensure};

use crate::{AptPackage, cargo, command, setup};

const TARGETS: [&str; 11] = [
    "decoders",
    "to-host",
    "to-client",
    "ticket",
    "replay",
    "content",
    "discovery",
    "files",
    "share-code",
    "zip",
    "graph",
];
const CORPUS: &str = "target/fuzz-corpus";

pub(crate) fn run(args: &[OsString]) -> Result<()> {
    let mut targets = TARGETS.to_vec();
    let mut seconds = 600_u32;
    for arg in args.iter().map(|arg| arg.to_string_lossy()) {
        match arg.parse() {
            Ok(number) => seconds = number,
            Err(_) => targets.retain(|target| *target == arg),
        }
    }
    ensure!(!targets.is_empty(), "the targets are {}", TARGETS.join(", "));

    setup::install_packages(&[AptPackage { name: "g++", purpose: "compiles libFuzzer" }])?;
    if !command::succeeds(&mut cargo(&["fuzz", "--version"])) {
        eprintln!("Installing cargo-fuzz");
        command::run(&mut cargo(&["install", "--locked", "cargo-fuzz"]))?;
    }
    for target in targets {
        // Each crate of targets has an example that writes their samples.
        let (folder, package, example) = match target {
            "graph" => ("integration/fuzz-audio", "bankshot-audio-fuzz", "graph_samples"),
            _ => ("integration/fuzz", "bankshot-fuzz", "samples"),
        };
        command::run(&mut cargo(&["run", "--package", package, "--example", example, CORPUS]))?;
        // The game has no unsafe code for a sanitizer to watch, and without one stable Rust will do.
        let mut fuzzer = cargo(&["fuzz", "run", "--dev", "--sanitizer", "none"]);
        fuzzer.args(["--fuzz-dir", folder, "--features", "libfuzzer", target]);
        fuzzer.arg(format!("{CORPUS}/{target}")).args(["--", "-timeout=10", "-max_len=8192"]);
        command::run(fuzzer.arg(format!("-max_total_time={seconds}")))?;
    }
    Ok(())
}
