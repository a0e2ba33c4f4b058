//! `cargo xtask fuzz [TARGET] [SECONDS]`: coverage-guided fuzzing of what reads a stranger's bytes.

use std::{
    env,
    ffi::OsString,
    path::PathBuf,
    process::{Command, ExitCode},
};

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

/// With this variable set, xtask stands between cargo and the compiler.
pub(crate) const AS_COMPILER_WRAPPER: &str = "XTASK_AS_FUZZING_COMPILER";
/// The game has no unsafe code for a sanitizer to watch, and without one stable Rust will do.
const COVERAGE_FLAGS: [&str; 5] = [
    "-Copt-level=2",
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=3",
    "-Cllvm-args=-sanitizer-coverage-inline-8bit-counters",
    "-Cllvm-args=-sanitizer-coverage-pc-table",
];
/// It shows libFuzzer the values that a parser looks for, but makes all other code several times slower.
const TRACE_COMPARISONS: &str = "-Cllvm-args=-sanitizer-coverage-trace-compares";
const PARSING_CRATES: [&str; 8] = [
    "bankshot-audio-graph",
    "bankshot-discovery",
    "bankshot-link",
    "bankshot-preferences",
    "bankshot-replay",
    "bankshot-sharing",
    "bankshot-storage",
    "bankshot-wire",
];
/// These decide nothing by a stranger's bytes. A panic in them is still a finding.
const UNWATCHED_CRATES: [&str; 6] = [
    "bankshot-doctor",
    "bankshot-game",
    "bankshot-gfx",
    "bankshot-ui",
    "bankshot-widgets",
    "bankshot-window",
];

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
    // Each crate of targets has an example that writes their samples.
    for example in ["samples", "graph_samples"] {
        command::run(cargo(&["build", "--example", example]).args(setup::workspace_flags()))?;
        command::run(Command::new(built("examples")?.join(example)).arg(CORPUS))?;
    }
    let mut build = cargo(&["build", "--features", "libfuzzer"]);
    build.args(setup::workspace_flags()).args(targets.iter().flat_map(|&it| ["--bin", it]));
    // Only our own crates report coverage, and with them whatever generic code they use of others.
    build.env("RUSTC_WORKSPACE_WRAPPER", env::current_exe()?).env(AS_COMPILER_WRAPPER, "1");
    command::run(&mut build)?;
    for target in targets {
        let mut fuzzer = Command::new(built(target)?);
        fuzzer.arg(format!("{CORPUS}/{target}")).args(["-timeout=10", "-max_len=8192"]);
        // Otherwise it spends most of its time on the slowest inputs.
        fuzzer.arg("-entropic_scale_per_exec_time=1");
        fuzzer.arg(format!("-artifact_prefix={CORPUS}/{target}-"));
        command::run(fuzzer.arg(format!("-max_total_time={seconds}")))?;
    }
    Ok(())
}

fn built(name: &str) -> Result<PathBuf> {
    Ok(env::current_exe()?.with_file_name(name))
}

/// Runs the compiler that cargo has named, so that what it builds reports its coverage to libFuzzer.
pub(crate) fn compile_with_coverage() -> ExitCode {
    let mut args = env::args_os().skip(1);
    let mut compiler = Command::new(args.next().unwrap_or_default());
    compiler.args(args);
    let package = env::var("CARGO_PKG_NAME").unwrap_or_default();
    // A build script is not linked with libFuzzer.
    let is_ours = env::var("CARGO_CRATE_NAME").is_ok_and(|name| !name.starts_with("build_script"));
    if is_ours && !UNWATCHED_CRATES.contains(&package.as_str()) {
        compiler.args(COVERAGE_FLAGS);
        if PARSING_CRATES.contains(&package.as_str()) {
            compiler.arg(TRACE_COMPARISONS);
        }
    }
    if compiler.status().is_ok_and(|it| it.success()) {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
