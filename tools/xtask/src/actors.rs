//! `cargo xtask actors`: the actor-level tests alone, which build no socket, GPU or sound code.

use std::{env, ffi::OsString, process::Stdio};

use anyhow::{Result, ensure};

use crate::{cargo, command};

pub(crate) fn run(args: &[OsString]) -> Result<()> {
    const TESTS: &[&str] = &["test", "--package", "bankshot-actor-tests", "--test", "actors", "--"];
    let mut tests = cargo(TESTS);
    let mut list = cargo(TESTS);
    for arg in args {
        match arg.to_str() {
            // One test at a time, so that their lines are not mixed.
            Some("--trace") => {
                tests.env("BANKSHOT_TRACE", "1").args(["--no-capture", "--test-threads=1"])
            }
            Some("--replay") => {
                let folder = env::current_exe()?.with_file_name("test-replays");
                tests.env("BANKSHOT_TEST_REPLAYS", folder).arg("--show-output")
            }
            _ => {
                list.arg(arg);
                tests.arg(arg)
            }
        };
    }
    let listed = list.arg("--list").stderr(Stdio::inherit()).output()?;
    ensure!(listed.status.success(), "the tests do not build");
    ensure!(String::from_utf8_lossy(&listed.stdout).contains(": test"), "no test has such a name");
    command::run(&mut tests)
}
