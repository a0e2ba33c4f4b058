//! Small internets made of Linux network namespaces, with real NATs and iroh's real servers.
//!
//! ```text
//!  machine ─┐                                 ┌─ machine
//!  machine ─┴─ router ─── internet ─── router ┴─ machine
//!               (NAT)     (servers)     (NAT)
//! ```
//!
//! Nothing in a lab is joined to the network of the machine that runs it. Its namespaces have no
//! names, and vanish with the processes in them.

pub mod addresses;
pub mod code_lookup;
pub mod delay_line;
mod machine;
mod namespace;

use std::{
    cell::Cell,
    fs,
    io::{BufRead, BufReader},
    process::Stdio,
    rc::Rc,
};

use tempfile::TempDir;

pub use self::machine::LabMachine;
pub(crate) use self::namespace::{NetworkNamespace, TetheredProcess};
use self::{
    addresses::{NAME_SERVER, PROXY_IP, RELAYS, SERVERS},
    machine::ServerAccess,
};

/// One network that joins routers, with servers on it.
pub struct LabInternet {
    namespace: NetworkNamespace,
    _process: TetheredProcess,
    _files: TempDir,
    servers: Rc<ServerAccess>,
    routers: Cell<u8>,
}

impl LabInternet {
    /// Its games are given the relay with `--relay`. `program` is the path of `netlab-servers`.
    pub fn with_own_relay(program: &str) -> Self {
        let files = TempDir::new().unwrap();
        let root = files.path().join("root.pem").display().to_string();
        let url = format!("https://{}", RELAYS[0].1);
        let flags = ["--network", "internet", "--relay", &url, "--relay-cert", &root];
        Self::start(program, "own", files, ServerAccess::ByFlags(flags.map(str::to_owned).into()))
    }

    /// Its games get no flag. Their machines resolve n0's names to the lab's servers, and trust them.
    pub fn with_public_servers(program: &str) -> Self {
        let files = TempDir::new().unwrap();
        let hosts = RELAYS.iter().chain([&NAME_SERVER]).map(|(name, ip)| format!("{ip} {name}\n"));
        fs::write(files.path().join("hosts"), hosts.collect::<String>()).unwrap();
        let resolver = format!("nameserver {}\n", NAME_SERVER.1);
        fs::write(files.path().join("resolv.conf"), resolver).unwrap();
        let servers = ServerAccess::BySystemFiles(files.path().to_owned());
        Self::start(program, "public", files, servers)
    }

    fn start(program: &str, kind: &str, files: TempDir, servers: ServerAccess) -> Self {
        let namespace = NetworkNamespace::outermost();
        namespace.add_switch(PROXY_IP);
        for (_, ip) in RELAYS.iter().chain([&NAME_SERVER]) {
            namespace.run(&format!("ip address add {ip}/24 dev switch"));
        }
        let mut command = namespace.command(program);
        command.arg(kind).arg(files.path()).stdout(Stdio::piped());
        let mut process = TetheredProcess::spawn(&mut command).expect("the servers start");
        let mut ready = String::new();
        BufReader::new(process.0.stdout.take().unwrap()).read_line(&mut ready).unwrap();
        assert_eq!(ready.trim(), "ready", "the servers did not start");
        let servers = servers.into();
        let routers = Cell::new(0);
        Self { namespace, _process: process, _files: files, servers, routers }
    }

    /// A home network behind a NAT, which like most drops whatever it did not ask for.
    pub fn home(&self) -> LabLan {
        let number = self.routers.get() + 1;
        self.routers.set(number);
        let router = self.namespace.sibling();
        self.namespace.plug_in(&router, number, &public_ip(number));
        router.run(&format!(
            "echo 1 > /proc/sys/net/ipv4/ip_forward
             nft -f - <<END
             table ip router {{
                 counter direct {{}}
                 counter outward {{}}
                 chain blocked {{ type filter hook forward priority filter - 1; }}
                 chain translate {{
                     type nat hook postrouting priority srcnat; oifname uplink masquerade
                 }}
                 chain inward {{
                     type filter hook input priority filter; iifname uplink ct state new drop
                 }}
                 chain through {{
                     type filter hook forward priority filter
                     iifname uplink ct state new drop
                     iifname uplink ip saddr != {SERVERS} ip protocol udp counter name direct
                     oifname uplink ip daddr 203.0.113.8-203.0.113.254 counter name outward
                 }}
             }}\nEND"
        ));
        LabLan::behind(router, number, self.servers.clone())
    }
}

fn public_ip(router: u8) -> String {
    format!("203.0.113.{}", 10 + router)
}

/// One switch, and the machines on it.
pub struct LabLan {
    router: NetworkNamespace,
    /// It is 0 if the router leads nowhere.
    number: u8,
    servers: Rc<ServerAccess>,
    machines: Cell<u8>,
}

impl LabLan {
    /// With no way out, nor even a default route. `network` is what its games get for `--network`.
    pub fn isolated(network: &str) -> Self {
        let flags = ["--network", network].map(str::to_owned);
        Self::behind(NetworkNamespace::outermost(), 0, ServerAccess::ByFlags(flags.into()).into())
    }

    fn behind(router: NetworkNamespace, number: u8, servers: Rc<ServerAccess>) -> Self {
        router.add_switch(&format!("192.168.{number}.1"));
        Self { router, number, servers, machines: Cell::new(0) }
    }

    pub fn machine(&self) -> LabMachine {
        let subnet = format!("192.168.{}", self.number);
        let number = self.machines.get() + 1;
        self.machines.set(number);
        let namespace = self.router.sibling();
        self.router.plug_in(&namespace, number, &format!("{subnet}.{}", 10 + number));
        if self.number != 0 {
            namespace.run(&format!("ip route add default via {subnet}.1"));
        }
        LabMachine::new(namespace, self.servers.clone())
    }

    /// The address that others see this home at, and those of its machines.
    pub fn addresses(&self) -> Vec<String> {
        let machines =
            (1..=self.machines.get()).map(|it| format!("192.168.{}.{}", self.number, 10 + it));
        [public_ip(self.number)].into_iter().chain(machines).collect()
    }

    /// From now on, UDP crosses this home's router only to and from the servers.
    pub fn block_direct_udp(&self) {
        self.block(&format!("ip protocol udp ip saddr != {SERVERS} ip daddr != {SERVERS}"));
    }

    /// From now on, the router drops the packets that match an nftables expression.
    pub fn block(&self, expression: &str) {
        self.router.run(&format!("nft add rule ip router blocked {expression} drop"));
    }

    pub fn unblock(&self) {
        self.router.run("nft flush chain ip router blocked");
    }

    /// How many UDP packets have come into this home straight from another.
    pub fn direct_packets(&self) -> u64 {
        self.router.counter("ip router direct", "packets")
    }

    /// How many packets this home has sent to another's address, whether or not they got in.
    pub fn packets_to_other_homes(&self) -> u64 {
        self.router.counter("ip router outward", "packets")
    }
}
