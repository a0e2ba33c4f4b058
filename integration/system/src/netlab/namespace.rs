//! A network namespace, held open by a process that does nothing.

use std::{
    ffi::OsStr,
    io::{self, BufRead, BufReader, Read},
    process::{Child, Command, Stdio},
};

const NEEDS: &str = "the network tests need Linux with unshare, nsenter, iproute2 and nftables, \
                     and either root or unprivileged user namespaces (on Ubuntu: sysctl \
                     kernel.apparmor_restrict_unprivileged_userns=0)";
const HOLD: [&str; 3] = ["sh", "-c", "echo held; exec cat"];

/// A process that ends when its standard input does, so it cannot outlive even a killed test.
pub(crate) struct TetheredProcess(pub(super) Child);

impl TetheredProcess {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).spawn().map(Self)
    }
}

impl Drop for TetheredProcess {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub(crate) struct NetworkNamespace {
    holder: TetheredProcess,
    /// It belongs to a user namespace, which is what makes an ordinary user root in it.
    is_unprivileged: bool,
}

impl NetworkNamespace {
    /// The first of a lab.
    pub(crate) fn outermost() -> Self {
        let unshare = |flags: &[&str]| hold(Command::new("unshare").args(flags));
        let (holder, is_unprivileged) = match unshare(&["--net"]) {
            Ok(holder) => (holder, false),
            Err(_) => match unshare(&["--user", "--map-root-user", "--net"]) {
                Ok(holder) => (holder, true),
                Err(cause) => panic!("{NEEDS}: {cause}"),
            },
        };
        Self::held_by(holder, is_unprivileged)
    }

    /// Another, which can be wired to this one.
    pub(super) fn sibling(&self) -> Self {
        let holder = hold(self.command("unshare").arg("--net"));
        Self::held_by(
            holder.unwrap_or_else(|cause| panic!("{NEEDS}: {cause}")),
            self.is_unprivileged,
        )
    }

    fn held_by(holder: TetheredProcess, is_unprivileged: bool) -> Self {
        let namespace = Self { holder, is_unprivileged };
        namespace.run("ip link set lo up");
        namespace
    }

    pub(crate) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--target", &self.holder.0.id().to_string(), "--net"]);
        if self.is_unprivileged {
            command.args(["--user", "--preserve-credentials"]);
        }
        command.arg(program);
        command
    }

    /// Runs a shell script inside, and gives what it printed.
    #[track_caller]
    pub(crate) fn run(&self, script: &str) -> String {
        let script = format!("PATH=$PATH:/usr/sbin:/sbin\n{script}");
        let output = self.command("sh").args(["-ec", &script]).output().expect(NEEDS);
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{script}\nfailed: {complaint}\n{NEEDS}");
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// A switch, on which this namespace has the address `ip`.
    pub(super) fn add_switch(&self, ip: &str) {
        // Left to itself a bridge takes its ports' lowest MAC address, so plugging in a machine
        // could cut off those that remember the old one.
        self.run(&format!(
            "ip link add name switch address 02:00:00:00:00:01 type bridge mcast_snooping 0
             ip address add {ip}/24 dev switch
             ip link set switch up"
        ));
    }

    /// Wires `other` to a port of this namespace's switch, by an interface called `uplink`.
    pub(super) fn plug_in(&self, other: &Self, port: u8, ip: &str) {
        self.run(&format!(
            "ip link add name port{port} type veth peer name uplink netns {}
             ip link set port{port} master switch up",
            other.holder.0.id()
        ));
        other.run(&format!("ip address add {ip}/24 dev uplink; ip link set uplink up"));
    }

    /// The `packets` or the `bytes` that an nftables counter has seen.
    pub(crate) fn counter(&self, name: &str, unit: &str) -> u64 {
        let listing = self.run(&format!("nft list counter {name}"));
        let count = listing.split_whitespace().skip_while(|&word| word != unit).nth(1);
        count.and_then(|count| count.parse().ok()).unwrap_or_else(|| panic!("{listing}"))
    }
}

/// Returns only once the holder is inside its namespace. Before that, entering it would mean
/// entering this machine's own network.
fn hold(unshare: &mut Command) -> io::Result<TetheredProcess> {
    let mut holder =
        TetheredProcess::spawn(unshare.args(HOLD).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
    let mut said = String::new();
    BufReader::new(holder.0.stdout.as_mut().unwrap()).read_line(&mut said)?;
    if said.trim() == "held" {
        return Ok(holder);
    }
    holder.0.stderr.as_mut().unwrap().read_to_string(&mut said)?;
    Err(io::Error::other(said))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_switch_keeps_its_mac_address_whatever_is_plugged_in() {
        let router = NetworkNamespace::outermost();
        router.add_switch("192.168.0.1");
        let mac_address = || router.run("ip -oneline link show switch | grep -o 'ether [^ ]*'");
        let before = mac_address();
        let machine = router.sibling();
        router.plug_in(&machine, 1, "192.168.0.11");
        router.run("ip link set port1 address 00:00:00:00:00:01");
        assert_eq!(mac_address(), before);
    }
}
