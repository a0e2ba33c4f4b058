//! Runs other programs, and says which.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, ExitCode, ExitStatus, Stdio};
use std::{env, fmt, iter};

use anyhow::{Context, Result};

/// The exit code for a mistake in the arguments, here and in the game.
pub(crate) const WRONG_CALL: u8 = 2;

/// The cargo that started this task, with `args`. It keeps the caller's folder, so that relative
/// paths mean what the caller meant.
pub(crate) fn cargo(args: &[&str]) -> Command {
    let mut command = cargo_at(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args(args);
    command
}

pub(crate) fn cargo_at(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    // `cargo run` describes this package in the environment. Some build scripts watch those
    // variables, and would rebuild whenever cargo is next run without them.
    for (name, _) in env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_"].iter().any(|it| name.to_string_lossy().starts_with(it))
        {
            command.env_remove(name);
        }
    }
    command
}

/// Shows a command and runs it to its end.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    let line = describe(command);
    eprintln!("$ {line}");
    let status = command.status().with_context(|| format!("cannot start `{line}`"))?;
    if status.success() { Ok(()) } else { Err(CommandFailed { line, status }.into()) }
}

/// Whether a command exists and succeeds. Its output is hidden.
pub(crate) fn succeeds(command: &mut Command) -> bool {
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
    status.is_ok_and(|status| status.success())
}

/// What a command prints whatever its status, or `None` if there is no such program.
pub(crate) fn output(command: &mut Command) -> Option<String> {
    command.output().ok().map(|output| String::from_utf8_lossy(&output.stdout).into_owned())
}

fn describe(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_stem().unwrap_or_default();
    let words = iter::once(program).chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}

/// A command that ran and did not succeed.
#[derive(Debug)]
pub(crate) struct CommandFailed {
    line: String,
    status: ExitStatus,
}

impl CommandFailed {
    /// Keeps 2, by which the game reports a wrong call. Any other failure is 1.
    pub(crate) fn exit_code(&self) -> ExitCode {
        let is_wrong_call = self.status.code() == Some(WRONG_CALL.into());
        if is_wrong_call { WRONG_CALL.into() } else { ExitCode::FAILURE }
    }
}

impl fmt::Display for CommandFailed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` failed ({})", self.line, self.status)
    }
}

impl std::error::Error for CommandFailed {}
