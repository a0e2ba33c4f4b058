//! What is logged when nobody has asked for more.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use bankshot_system_tests::{desktop::poll, process::GameProcess};

#[test]
fn a_relay_that_limits_a_host_is_heard_of() {
    let mut servers = Command::new(env!("CARGO_BIN_EXE_netlab-servers"));
    let mut relay =
        servers.arg("throttled").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let url = BufReader::new(relay.stdout.take().unwrap()).lines().next().unwrap().unwrap();

    let home = tempfile::tempdir().unwrap();
    let mut host = GameProcess::start(home.path(), &["host", "--headless", "--relay", &url]);
    let guest =
        GameProcess::start(home.path(), &["join", &host.ticket(), "--headless", "--relay", &url]);
    let logs = || host.log() + &guest.log();
    let warned = poll(|| logs().contains("rate-limiting this endpoint").then_some(()));
    assert!(warned.is_some(), "{}", logs());
    // That closes its standard input, which ends it.
    relay.wait().unwrap();
}
