//! What the player chooses about the network.

use std::str::FromStr;

use iroh::{RelayConfig, RelayMap, RelayMode, RelayUrl, defaults::prod};
use rustls::{pki_types::CertificateDer, pki_types::pem::PemObject};
use serde::{Deserialize, Serialize};

use super::Ticket;
use crate::Network;

/// Which of iroh's public relays is an endpoint's home.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Region {
    /// Whichever answers soonest.
    #[default]
    Nearest,
    UsEast,
    UsWest,
    Europe,
    Asia,
}

impl Region {
    pub const ALL: [Self; 5] =
        [Self::Nearest, Self::UsEast, Self::UsWest, Self::Europe, Self::Asia];

    pub const fn id(self) -> &'static str {
        match self {
            Self::Nearest => "nearest",
            Self::UsEast => "us-east",
            Self::UsWest => "us-west",
            Self::Europe => "europe",
            Self::Asia => "asia",
        }
    }

    fn relays(self) -> RelayMap {
        let pinned = match self {
            Self::Nearest => return RelayMode::Default.relay_map(),
            Self::UsEast => prod::default_na_east_relay(),
            Self::UsWest => prod::default_na_west_relay(),
            Self::Europe => prod::default_eu_relay(),
            Self::Asia => prod::default_ap_relay(),
        };
        pinned.into()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown region {0:?}; the known ones are {known}", known = Region::ALL.map(Region::id).join(", "))]
pub struct UnknownRegion(String);

impl FromStr for Region {
    type Err = UnknownRegion;

    fn from_str(id: &str) -> Result<Self, UnknownRegion> {
        let known = Self::ALL.into_iter().find(|region| region.id().eq_ignore_ascii_case(id));
        known.ok_or_else(|| UnknownRegion(id.to_owned()))
    }
}

/// A certificate to trust besides the usual authorities, for a relay that signs its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RelayCertificate(pub(super) CertificateDer<'static>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it holds no certificate in PEM form, which starts with -----BEGIN CERTIFICATE-----")]
pub struct BadCertificate;

impl RelayCertificate {
    pub fn from_pem(pem: &[u8]) -> Result<Self, BadCertificate> {
        CertificateDer::from_pem_slice(pem).map(Self).map_err(|_| BadCertificate)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NetOptions {
    pub network: Network,
    /// A relay of your own, which must be within `network`. No other server is then contacted.
    pub relay: Option<RelayUrl>,
    pub relay_certificate: Option<RelayCertificate>,
    /// It matters only on the internet, and without a relay of your own.
    pub region: Region,
    /// Whether strangers may have a direct path, and so learn this machine's addresses.
    pub allows_direct: bool,
    /// Hosts of public rooms, through which to find the others.
    pub peers: Vec<Ticket>,
    /// The UDP port to bind, or any free one.
    pub port: Option<u16>,
}

impl NetOptions {
    /// For someone who has nothing but a ticket: a host's own relay becomes theirs, so that no
    /// public server is contacted, and the room is still found if it moves to another player.
    pub fn following(mut self, ticket: &Ticket) -> Self {
        let is_own = |relay: &&RelayUrl| !Region::Nearest.relays().contains(relay);
        self.relay = self.relay.or_else(|| ticket.relay().filter(is_own).cloned());
        self
    }

    /// The relays of which this endpoint makes the nearest its home.
    pub(super) fn home_relays(&self) -> RelayMap {
        match self.relay.clone() {
            // Without TLS it cannot tell us our address, and asking would waste three seconds.
            Some(own) if own.scheme() == "http" => RelayConfig::new(own, None).into(),
            Some(own) => own.into(),
            None if self.uses_public_servers() => self.region.relays(),
            None => RelayMap::empty(),
        }
    }

    /// Every relay that a player with these options, in any region, may call home.
    pub fn known_relays(&self) -> Vec<RelayUrl> {
        Self { region: Region::Nearest, ..self.clone() }.home_relays().urls()
    }

    /// Whether strangers are met only at a relay. On `lan` and `loopback` there are none.
    pub(super) fn hides_addresses(&self) -> bool {
        self.network == Network::Internet && !self.allows_direct
    }

    pub fn has_relay(&self) -> bool {
        self.relay.is_some() || self.uses_public_servers()
    }

    pub(super) fn uses_public_servers(&self) -> bool {
        self.network == Network::Internet && self.relay.is_none()
    }
}

impl From<Network> for NetOptions {
    fn from(network: Network) -> Self {
        Self { network, ..Self::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_ignore_letter_case_and_an_unknown_one_lists_the_known() {
        let error = "wifi".parse::<Network>().unwrap_err().to_string();
        for network in Network::ALL {
            assert_eq!(network.to_string().to_uppercase().parse(), Ok(network));
            assert!(error.contains(network.id()));
        }
    }

    #[test]
    fn only_a_hosts_own_relay_is_followed_and_never_in_place_of_a_chosen_one() {
        let [theirs, mine] = ["https://theirs.example", "https://mine.example"]
            .map(|url| url.parse::<RelayUrl>().unwrap());
        let followed = |chosen: Option<&RelayUrl>, hosts: &RelayUrl| {
            let host = iroh::EndpointAddr::new(iroh::SecretKey::generate().public());
            let ticket = Ticket::new(&host.with_relay_url(hosts.clone()), crate::RoomId::random());
            NetOptions { relay: chosen.cloned(), ..NetOptions::default() }.following(&ticket).relay
        };
        assert_eq!(followed(None, &theirs).as_ref(), Some(&theirs));
        assert_eq!(followed(Some(&mine), &theirs).as_ref(), Some(&mine));
        assert_eq!(followed(None, &prod::default_eu_relay().url), None);
    }

    #[test]
    fn a_pinned_region_has_one_relay_of_its_own() {
        let all: Vec<RelayUrl> = Region::Nearest.relays().urls();
        let mut pinned = Vec::new();
        for region in &Region::ALL[1..] {
            assert_eq!(region.id().to_uppercase().parse(), Ok(*region));
            pinned.extend(region.relays().urls::<Vec<_>>());
        }
        pinned.sort();
        assert_eq!(pinned, all);
    }
}
