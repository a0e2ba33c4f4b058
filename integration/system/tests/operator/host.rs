//! A dedicated host on loopback, and `bankshot admin` in its home.

use std::{
    path::Path,
    process::{Command, Stdio},
};

use bankshot_system_tests::process::{GameProcess, command};
use serde_json::{Value, json};

/// What a command that ran to its end gave.
pub(crate) struct Outcome {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Outcome {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.stdin(Stdio::null()).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub(crate) fn events(&self) -> Vec<Value> {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub(crate) fn event(&self) -> Value {
        let [event] = self.events().try_into().unwrap();
        event
    }

    #[track_caller]
    pub(crate) fn assert_fails(&self, code: i32, cause: &str) {
        assert!(self.code == Some(code) && self.stderr.contains(cause), "{}", self.stderr);
    }
}

/// The arguments hold no spaces.
pub(crate) fn call(home: &Path, args: &str) -> Command {
    let mut call = command(home);
    call.current_dir(home).args(args.split_whitespace());
    call
}

pub(crate) fn admin(home: &Path, args: &str) -> Outcome {
    Outcome::of(&mut call(home, &format!("admin --json {args}")))
}

/// A host whose rooms have had their first tick, and their tickets.
pub(crate) fn host<const ROOMS: usize>(home: &Path, args: &str) -> (GameProcess, [String; ROOMS]) {
    let mut host = GameProcess::spawn(&mut call(home, &format!("host --headless {args}")));
    let tickets = [(); ROOMS].map(|()| host.ticket());
    for _ in 0..ROOMS {
        host.wait_for(json!({"event": "phase"}));
    }
    (host, tickets)
}

/// Each name has a home of its own, and so keeps its key.
pub(crate) fn join(home: &Path, ticket: &str, name: &str, more: &str) -> GameProcess {
    let args = ["join", ticket, "--headless", "--name", name];
    GameProcess::spawn(command(&home.join(name)).args(args).args(more.split_whitespace()))
}

#[track_caller]
pub(crate) fn enter(home: &Path, ticket: &str, name: &str) -> GameProcess {
    let mut player = join(home, ticket, name, "");
    player.wait_for(json!({"event": "joined", "player": name}));
    player
}

#[track_caller]
pub(crate) fn assert_sent_away(mut player: GameProcess, cause: &str) {
    player.finish();
    assert!(player.log().contains(cause), "{}", player.log());
}
