//! Which addresses and relays an endpoint may contact.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use ipnet::{IpNet, Ipv4Net};
use iroh::{RelayUrl, TransportAddr};

use super::NetOptions;
use crate::Network;

const LOOPBACK: IpNet = IpNet::V4(Ipv4Net::new_assert(Ipv4Addr::LOCALHOST, 8));

/// A home or an office may route between several subnets of one of these.
const PRIVATE_RANGES: [IpNet; 3] = [
    IpNet::V4(Ipv4Net::new_assert(Ipv4Addr::new(10, 0, 0, 0), 8)),
    IpNet::V4(Ipv4Net::new_assert(Ipv4Addr::new(172, 16, 0, 0), 12)),
    IpNet::V4(Ipv4Net::new_assert(Ipv4Addr::new(192, 168, 0, 0), 16)),
];

/// Which addresses the [`NetOptions`] allow. Every address must pass it before it is contacted.
#[derive(Debug)]
pub struct AddressPolicy {
    pub(super) options: NetOptions,
    /// Each address to bind, with the prefix that its socket may send to. `None` is everywhere.
    pub(super) subnets: Option<Vec<IpNet>>,
    /// It has no sockets, and calls only the relays that it knows. Any other may be a stranger's.
    pub is_relay_only: bool,
}

impl AddressPolicy {
    pub(super) fn of(options: &NetOptions) -> Self {
        let subnets = match options.network {
            Network::Internet => None,
            Network::Lan => Some(local_subnets(&attached_subnets())),
            Network::Loopback => Some(vec![LOOPBACK]),
        };
        Self { options: options.clone(), subnets, is_relay_only: false }
    }

    pub(super) fn relay_only(options: &NetOptions) -> Self {
        Self { is_relay_only: true, ..Self::of(options) }
    }

    pub fn allows(&self, address: &TransportAddr) -> bool {
        match address {
            TransportAddr::Ip(address) => self.allows_socket(*address),
            TransportAddr::Relay(relay) => match &self.options.relay {
                Some(own) => relay == own,
                None if self.is_relay_only => self.options.known_relays().contains(relay),
                None => self.options.network == Network::Internet,
            },
            _ => false,
        }
    }

    pub(super) fn allows_socket(&self, address: SocketAddr) -> bool {
        !self.is_relay_only && address.port() != 0 && self.covers(address.ip().to_canonical())
    }

    /// A name other than `localhost` is never local: merely looking it up may leave the network.
    pub(super) fn covers_relay(&self, relay: &RelayUrl) -> bool {
        let host = relay.host_str().unwrap_or_default().trim_matches(['[', ']', '.']);
        self.subnets.is_none()
            || host == "localhost"
            || host.parse().is_ok_and(|ip| self.covers(ip))
    }

    fn covers(&self, ip: IpAddr) -> bool {
        let one_machine = !ip.is_unspecified() && !ip.is_multicast() && ip != Ipv4Addr::BROADCAST;
        one_machine
            && self.subnets.as_ref().is_none_or(|all| all.iter().any(|net| net.contains(&ip)))
    }
}

/// A page is not told.
#[cfg(target_family = "wasm")]
fn attached_subnets() -> Vec<IpNet> {
    Vec::new()
}

#[cfg(not(target_family = "wasm"))]
fn attached_subnets() -> Vec<IpNet> {
    let mut subnets = Vec::new();
    for interface in netdev::get_interfaces() {
        if interface.is_up() && !interface.is_loopback() {
            // A link-local IPv6 address means nothing in a ticket, which cannot name the interface.
            let ipv6 = interface.ipv6.into_iter().filter(|net| !net.addr().is_unicast_link_local());
            subnets.extend(interface.ipv4.into_iter().map(IpNet::V4).chain(ipv6.map(IpNet::V6)));
        }
    }
    subnets
}

/// Widens a subnet to its whole private range, unless another interface shares that range: there
/// only the true prefixes tell which socket leads where.
fn local_subnets(attached: &[IpNet]) -> Vec<IpNet> {
    let widened = attached.iter().map(|&subnet| {
        let range = PRIVATE_RANGES.iter().find(|range| range.contains(&subnet));
        range
            .filter(|range| attached.iter().filter(|net| range.contains(&net.addr())).count() == 1)
            .map_or(subnet, |range| IpNet::new_assert(subnet.addr(), range.prefix_len()))
    });
    widened.chain([LOOPBACK]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lan(attached: &[&str]) -> AddressPolicy {
        let attached: Vec<IpNet> = attached.iter().map(|net| net.parse().unwrap()).collect();
        AddressPolicy {
            subnets: Some(local_subnets(&attached)),
            ..AddressPolicy::of(&Network::Lan.into())
        }
    }

    #[track_caller]
    fn check(policy: &AddressPolicy, allowed: &[&str], refused: &[&str]) {
        let allows = |text: &&str| match text.parse() {
            Ok(socket) => policy.allows(&TransportAddr::Ip(socket)),
            Err(_) => policy.allows(&TransportAddr::Relay(text.parse().unwrap())),
        };
        let passed: Vec<_> = [allowed, refused].concat().into_iter().filter(allows).collect();
        assert_eq!(passed, allowed);
    }

    #[test]
    fn loopback_reaches_only_this_machine() {
        check(
            &AddressPolicy::of(&Network::Loopback.into()),
            &["127.0.0.1:9", "127.8.8.8:9", "[::ffff:127.0.0.1]:9"],
            &["192.168.1.2:9", "203.0.113.1:9", "0.0.0.0:9", "https://relay.example"],
        );
    }

    #[test]
    fn lan_reaches_its_own_subnets_and_their_private_range() {
        check(
            &lan(&["192.168.1.5/24", "198.51.100.7/24", "fd00::5/64"]),
            &["192.168.1.9:9", "192.168.7.9:9", "198.51.100.8:9", "[fd00::9]:9", "127.0.0.1:9"],
            &[
                "203.0.113.1:9",
                "[::ffff:203.0.113.1]:9",
                "[2001:db8::1]:9",
                "https://relay.example",
            ],
        );
    }

    #[test]
    fn two_interfaces_in_one_range_keep_their_prefixes() {
        let policy = lan(&["192.168.1.5/24", "192.168.56.1/24"]);
        check(&policy, &["192.168.1.9:9", "192.168.56.9:9"], &["192.168.7.9:9"]);
    }

    #[test]
    fn your_own_relay_excludes_every_other() {
        let relay = Some("https://mine.example".parse().unwrap());
        check(
            &AddressPolicy::of(&NetOptions { relay, ..Network::Internet.into() }),
            &["https://mine.example", "203.0.113.1:9"],
            &["https://relay.example", "224.0.0.1:9", "255.255.255.255:9", "203.0.113.1:0"],
        );
    }

    #[test]
    fn a_stranger_can_lead_only_to_the_public_relays() {
        let europe = iroh::defaults::prod::default_eu_relay().url.to_string();
        let options = NetOptions { region: crate::Region::Asia, ..Network::Internet.into() };
        check(
            &AddressPolicy::relay_only(&options),
            &[&europe],
            &["https://relay.example", "203.0.113.1:9"],
        );
    }

    #[test]
    fn a_local_relay_is_given_by_its_address() {
        let covers = |url: &str| lan(&["10.0.0.5/24"]).covers_relay(&url.parse().unwrap());
        assert!(covers("http://10.0.0.1:3340") && covers("http://localhost:3340"));
        assert!(!covers("http://203.0.113.1") && !covers("http://relay.example"));
    }
}
