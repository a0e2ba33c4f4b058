//! Small internets made of Linux network namespaces, with real NATs and iroh's real relay.
//!
//! ```text
//!  machine ─┐                                 ┌─ machine
//!  machine ─┴─ router ─── internet ─── router ┴─ machine
//!               (NAT)      (relay)      (NAT)
//! ```
//!
//! Nothing in a lab is joined to the network of the machine that runs it. Its namespaces have no
//! names, and vanish with the processes in them.

pub mod delay_line;
mod namespace;

use std::{
    cell::Cell,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    rc::Rc,
};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) use self::namespace::{Namespace, Tethered};
use crate::process::{self, Game};

/// From a range that is set aside for documentation.
const RELAY_IP: &str = "203.0.113.1";

/// One network that joins routers, with a relay on it.
pub struct Internet {
    namespace: Namespace,
    relay: Option<Tethered>,
    files: TempDir,
    routers: Cell<u8>,
}

impl Internet {
    /// `relay` is the path of the `netlab-relay` program.
    pub fn with_relay(relay: &str) -> Self {
        let namespace = Namespace::outermost();
        namespace.add_switch(RELAY_IP);
        let (files, routers) = (TempDir::new().unwrap(), Cell::new(0));
        let mut internet = Self { namespace, relay: None, files, routers };

        let mut command = internet.namespace.command(relay);
        command.args([RELAY_IP, &internet.certificate()]).stdout(Stdio::piped());
        let mut relay = Tethered::spawn(&mut command).expect("the relay starts");
        let mut ready = String::new();
        BufReader::new(relay.0.stdout.take().unwrap()).read_line(&mut ready).unwrap();
        assert_eq!(ready.trim(), "ready", "the relay did not start");
        internet.relay = Some(relay);
        internet
    }

    /// A home network behind a NAT, which like most drops whatever it did not ask for.
    pub fn home(&self) -> Lan {
        let number = self.routers.get() + 1;
        self.routers.set(number);
        let router = self.namespace.sibling();
        self.namespace.plug_in(&router, number, &format!("203.0.113.{}", 10 + number));
        router.run(&format!(
            "echo 1 > /proc/sys/net/ipv4/ip_forward
             nft -f - <<END
             table ip router {{
                 counter direct {{}}
                 chain translate {{
                     type nat hook postrouting priority srcnat; oifname uplink masquerade
                 }}
                 chain inward {{
                     type filter hook input priority filter; iifname uplink ct state new drop
                 }}
                 chain through {{
                     type filter hook forward priority filter
                     iifname uplink ct state new drop
                     iifname uplink ip saddr != {RELAY_IP} ip protocol udp counter name direct
                 }}
             }}\nEND"
        ));
        let url = format!("https://{RELAY_IP}");
        let flags = ["--network", "internet", "--relay", &url, "--relay-cert", &self.certificate()];
        Lan::behind(router, number, flags.map(str::to_owned).into(), true)
    }

    fn certificate(&self) -> String {
        self.files.path().join("relay.pem").display().to_string()
    }
}

/// One switch, and the machines on it.
pub struct Lan {
    router: Namespace,
    subnet: String,
    flags: Rc<[String]>,
    has_gateway: bool,
    machines: Cell<u8>,
}

impl Lan {
    /// With no way out, nor even a default route. `network` is what its games get for `--network`.
    pub fn isolated(network: &str) -> Self {
        let flags = ["--network", network].map(str::to_owned);
        Self::behind(Namespace::outermost(), 0, flags.into(), false)
    }

    fn behind(router: Namespace, number: u8, flags: Rc<[String]>, has_gateway: bool) -> Self {
        let subnet = format!("192.168.{number}");
        router.add_switch(&format!("{subnet}.1"));
        Self { router, subnet, flags, has_gateway, machines: Cell::new(0) }
    }

    pub fn machine(&self) -> Machine {
        let number = self.machines.get() + 1;
        self.machines.set(number);
        let namespace = self.router.sibling();
        self.router.plug_in(&namespace, number, &format!("{}.{}", self.subnet, 10 + number));
        if self.has_gateway {
            namespace.run(&format!("ip route add default via {}.1", self.subnet));
        }
        Machine { namespace, home: TempDir::new().unwrap(), flags: self.flags.clone() }
    }

    /// From now on, UDP crosses this home's router only to and from the relay.
    pub fn block_direct_udp(&self) {
        self.router.run(&format!(
            "nft insert rule ip router through ip protocol udp \
                 ip saddr != {RELAY_IP} ip daddr != {RELAY_IP} drop"
        ));
    }

    /// How many UDP packets have come into this home straight from another.
    pub fn direct_packets(&self) -> u64 {
        self.router.counter("ip router direct", "packets")
    }
}

/// A computer with its own copy of the game's files.
pub struct Machine {
    namespace: Namespace,
    home: TempDir,
    flags: Rc<[String]>,
}

impl Machine {
    /// Runs `bankshot --json` with these arguments, and the network's own.
    pub fn start(&self, args: &[&str]) -> Game {
        Game::spawn(self.command().args(args).args(&*self.flags))
    }

    /// A call of the game that is yet to be told which network it is on.
    pub fn command(&self) -> Command {
        let mut command = self.namespace.command(process::binary());
        command.env("BANKSHOT_HOME", self.home.path()).env("BANKSHOT_NETWORK", "loopback");
        command.stdin(Stdio::null());
        command
    }

    /// What `bankshot rooms` lists within this many seconds.
    pub fn rooms(&self, seconds: u32) -> Vec<Value> {
        let mut browser = self.start(&["rooms", "--wait", &seconds.to_string()]);
        assert!(browser.finish().success(), "{}", browser.log());
        std::mem::take(&mut browser.events)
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
