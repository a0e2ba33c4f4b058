//! `cargo xtask bench [NAME]`: the benchmarks in `integration/bench/benches/`, optimized.

use std::ffi::OsString;

use anyhow::Result;

use crate::command::{self, cargo};

/// What follows the name goes to criterion.
pub(crate) fn run(args: &[OsString]) -> Result<()> {
    let mut bench = cargo(&["bench", "--package", "bankshot-bench", "--features", "criterion"]);
    if let Some((name, rest)) = args.split_first() {
        bench.arg("--bench").arg(name).arg("--").args(rest);
    }
    command::run(&mut bench)
}
