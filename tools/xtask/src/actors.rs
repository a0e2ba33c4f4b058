//! `cargo xtask actors`: the actor-level tests alone, which build no socket, GPU or sound code.

use std::{env, ffi::OsString};

use anyhow::Result;

use crate::{cargo, command};

pub(crate) fn run(args: &[OsString]) -> Result<()> {
    let mut tests = cargo(&["test", "--package", "bankshot-actor-tests", "--test", "actors", "--"]);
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
            _ => tests.arg(arg),
        };
    }
    command::run(&mut tests)
}
