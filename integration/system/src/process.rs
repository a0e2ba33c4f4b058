//! The real binary, as a child process that prints JSON.

use std::{
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::NamedTempFile;

/// How long any one thing may take, on a slow machine that is busy with other tests.
pub const TIMEOUT: Duration = Duration::from_secs(120);

/// The `bankshot` that was built along with the running test, unless `BANKSHOT_BINARY` names another.
pub fn binary() -> PathBuf {
    if let Some(path) = std::env::var_os("BANKSHOT_BINARY") {
        return std::path::absolute(path).unwrap();
    }
    let test = std::env::current_exe().unwrap();
    let name = format!("bankshot{}", std::env::consts::EXE_SUFFIX);
    let found = test.ancestors().map(|folder| folder.join(&name)).find(|path| path.is_file());
    found.expect("build the game first: cargo build --workspace")
}

/// A call of the game that keeps its files in `home` and sends to loopback only.
pub fn command(home: &Path) -> Command {
    let mut command = Command::new(binary());
    command.env("BANKSHOT_HOME", home).env("BANKSHOT_NETWORK", "loopback").stdin(Stdio::null());
    command
}

/// A running game, which is killed when this is dropped.
pub struct GameProcess {
    child: Child,
    lines: Receiver<String>,
    log: NamedTempFile,
    /// Every event that has been read so far.
    pub events: Vec<Value>,
}

impl GameProcess {
    /// Runs `bankshot --json` with these arguments.
    pub fn start(home: &Path, args: &[&str]) -> Self {
        Self::spawn(command(home).args(args))
    }

    /// Runs a [`command`] that has been given more, such as a display. It adds `--json`.
    pub fn spawn(command: &mut Command) -> Self {
        Self::spawn_as_it_is(command.arg("--json"))
    }

    pub(crate) fn spawn_as_it_is(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let command = command.stdout(Stdio::piped()).stderr(log.reopen().unwrap());
        let mut child = command.spawn().expect("the game starts");
        let stdout = child.stdout.take().unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(stdout)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self { child, lines, log, events: Vec::new() }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// What it has written to standard error.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.log.path()).unwrap()).into_owned()
    }

    /// The next event, if one comes within `timeout`.
    pub fn next_event(&mut self, timeout: Duration) -> Option<Value> {
        let line = self.lines.recv_timeout(timeout).ok()?;
        let event: Value =
            serde_json::from_str(&line).unwrap_or_else(|_| panic!("not JSON: {line}"));
        self.events.push(event.clone());
        Some(event)
    }

    /// The next event that has every field of `pattern`.
    #[track_caller]
    pub fn wait_for(&mut self, pattern: Value) -> Value {
        let deadline = Instant::now() + TIMEOUT;
        while let Some(event) = self.next_event(deadline.saturating_duration_since(Instant::now()))
        {
            if matches(&event, &pattern) {
                return event;
            }
        }
        panic!(
            "no {pattern} came.\nEvents: {:#?}\nLog:\n{}",
            self.events.iter().map(Value::to_string).collect::<Vec<_>>(),
            self.log()
        );
    }

    /// The events so far that have every field of `pattern`.
    pub fn seen(&self, pattern: Value) -> Vec<&Value> {
        self.events.iter().filter(|event| matches(event, &pattern)).collect()
    }

    /// A host's ticket.
    #[track_caller]
    pub fn ticket(&mut self) -> String {
        self.wait_for(serde_json::json!({"event": "ready"}))["ticket"].as_str().unwrap().to_owned()
    }

    /// Sends a signal by its name, such as `STOP`.
    pub fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    pub fn is_running(&mut self) -> bool {
        self.child.try_wait().unwrap().is_none()
    }

    /// Reads all that is left, and waits for it to exit.
    #[track_caller]
    pub fn finish(&mut self) -> ExitStatus {
        let deadline = Instant::now() + TIMEOUT;
        while self.next_event(deadline.saturating_duration_since(Instant::now())).is_some() {}
        assert!(Instant::now() < deadline, "it did not exit. Log:\n{}", self.log());
        self.child.wait().unwrap()
    }
}

impl Drop for GameProcess {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn matches(event: &Value, pattern: &Value) -> bool {
    pattern.as_object().unwrap().iter().all(|(key, value)| event[key] == *value)
}
