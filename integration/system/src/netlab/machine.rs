//! A computer in a lab, with its own copy of the game's files.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    rc::Rc,
};

use serde_json::Value;
use tempfile::TempDir;

use super::NetworkNamespace;
use crate::process::{self, GameProcess};

/// They would lead out of the lab, or hide its roots.
const INHERITED: [&str; 5] = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "SSL_CERT_DIR"];
/// Run in a mount namespace of the program's own, with the lab's folder as `$0`.
const WITH_SYSTEM_FILES: &str = r#"mount --bind "$0/hosts" /etc/hosts
    mount --bind "$0/resolv.conf" /etc/resolv.conf
    SSL_CERT_FILE="${SSL_CERT_FILE:-$0/root.pem}" exec "$@""#;

/// How a machine's games come to know of the lab's servers.
pub(super) enum ServerAccess {
    ByFlags(Vec<String>),
    /// The folder has a `hosts`, a `resolv.conf` and a `root.pem`.
    BySystemFiles(PathBuf),
}

pub struct LabMachine {
    namespace: NetworkNamespace,
    home: TempDir,
    servers: Rc<ServerAccess>,
}

impl LabMachine {
    pub(super) fn new(namespace: NetworkNamespace, servers: Rc<ServerAccess>) -> Self {
        Self { namespace, home: TempDir::new().unwrap(), servers }
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Runs `bankshot --json` with these arguments, on the lab's network.
    pub fn start(&self, args: &[&str]) -> GameProcess {
        self.start_with(&[], args)
    }

    /// As [`start`](Self::start), with these variables in its environment.
    pub fn start_with(&self, variables: &[(&str, &str)], args: &[&str]) -> GameProcess {
        let mut command = self.command();
        command.args(args).envs(variables.iter().copied());
        match &*self.servers {
            ServerAccess::ByFlags(flags) => command.args(flags),
            ServerAccess::BySystemFiles(_) => command.env_remove("BANKSHOT_NETWORK"),
        };
        GameProcess::spawn(&mut command)
    }

    /// A call of the game that is yet to be told which network it is on.
    pub fn command(&self) -> Command {
        // Under `nohup` the game would inherit an ignored SIGHUP.
        let mut command = self.program("env");
        command.arg("--default-signal=HUP").arg(process::binary());
        command.env("BANKSHOT_HOME", self.home.path()).env("BANKSHOT_NETWORK", "loopback");
        command
    }

    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = match &*self.servers {
            ServerAccess::ByFlags(_) => self.namespace.command(program),
            ServerAccess::BySystemFiles(folder) => {
                let mut command = self.namespace.command("unshare");
                command.args(["--mount", "sh", "-ec", WITH_SYSTEM_FILES]).arg(folder).arg(program);
                command.env_remove("SSL_CERT_FILE");
                command
            }
        };
        for name in INHERITED {
            command.env_remove(name).env_remove(name.to_lowercase());
        }
        command.stdin(Stdio::null());
        command
    }

    /// What `bankshot rooms` lists within this many seconds.
    pub fn rooms(&self, seconds: u32) -> Vec<Value> {
        let mut browser = self.start(&["rooms", "--wait", &seconds.to_string()]);
        assert!(browser.finish().success(), "{}", browser.log());
        std::mem::take(&mut browser.events)
    }

    /// Gives it this address in place of the one that it has, or leaves it with none.
    pub fn set_address(&self, address: Option<&str>) {
        self.namespace.run("ip -4 address flush dev uplink");
        if let Some(address) = address {
            self.namespace.run(&format!("ip address add {address}/24 dev uplink"));
        }
    }

    /// Starts counting the packets that this machine sends and that match an nftables expression.
    pub fn watch_output(&self, expression: &str) -> impl Fn() -> u64 {
        self.namespace.run(&format!(
            "nft -f - <<END
             table inet watch {{
                 counter sent {{}}
                 chain out {{ type filter hook output priority filter; {expression} counter name sent; }}
             }}\nEND"
        ));
        || self.namespace.counter("inet watch sent", "packets")
    }
}
