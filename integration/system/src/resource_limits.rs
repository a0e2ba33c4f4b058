//! Runs the game on a machine that is short of something.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

/// What has become of the disk that `BANKSHOT_HOME` is on.
#[derive(Clone, Copy, Debug)]
pub enum DiskFault {
    Full,
    ReadOnly,
}

impl DiskFault {
    /// `game`, in a mount namespace of its own. `redirection` is added to its command line.
    pub fn under(self, game: &Command, redirection: &str) -> Command {
        let mount = match self {
            // The shell stays in the folder that the mount hides, and copies from there.
            Self::Full => {
                r#"(cd "$BANKSHOT_HOME" && mount -t tmpfs -o size=1m tmpfs "$PWD" && cp -r . "$PWD")
                   cat /dev/zero > "$BANKSHOT_HOME/.filler" 2> /dev/null || true"#
            }
            Self::ReadOnly => r#"mount --bind -o ro "$BANKSHOT_HOME" "$BANKSHOT_HOME""#,
        };
        let script = format!("{mount}\nexec \"$@\" {redirection}");
        wrap(&["unshare", "--map-root-user", "--mount", "sh", "-ec", &script, "sh"], game)
    }
}

/// `game`, started by a shell that runs `script` first, in a mount namespace of its own.
pub fn after(script: &str, game: &Command) -> Command {
    let script = format!("{script}\nexec \"$@\"");
    wrap(&["unshare", "--map-root-user", "--mount", "sh", "-ec", &script, "sh"], game)
}

/// `game`, which the kernel stops if it asks for over 400 MB or 20 s of processor time.
pub fn capped(game: &Command) -> Command {
    wrap(&["prlimit", "--data=400000000", "--cpu=20", "--core=0"], game)
}

/// From now on, the kernel kills a process as it writes the 1,001st byte of any file.
pub fn kill_in_mid_save(process: u32) {
    let limits = [&format!("--pid={process}"), "--fsize=1000", "--core=0"];
    assert!(Command::new("prlimit").args(limits).status().unwrap().success());
}

fn wrap(wrapper: &[&str], game: &Command) -> Command {
    let mut command = Command::new(wrapper[0]);
    command.args(&wrapper[1..]).arg(game.get_program()).args(game.get_args()).stdin(Stdio::null());
    command.envs(game.get_envs().filter_map(|(name, value)| Some((name, value?))));
    command.current_dir(game.get_current_dir().unwrap_or(Path::new(".")));
    command
}

/// Every file under `folder` that is not hidden, by its path from there.
pub fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    let mut pending = vec![folder.to_owned()];
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if !path.file_name().unwrap().as_encoded_bytes().starts_with(b".") {
            files.insert(path.strip_prefix(folder).unwrap().into(), fs::read(&path).unwrap());
        }
    }
    files
}
