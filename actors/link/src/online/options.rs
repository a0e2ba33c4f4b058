//! What the player chooses about the network.

use std::fmt;
use std::str::FromStr;

use iroh::RelayUrl;

/// How far an endpoint may reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Network {
    /// Anywhere, with iroh's public relays, address lookup and hole punching.
    #[default]
    Internet,
    /// Only this machine and the networks that it is attached to when it binds.
    Lan,
    /// Only this machine.
    Loopback,
}

impl Network {
    pub const ALL: [Self; 3] = [Self::Internet, Self::Lan, Self::Loopback];

    pub const fn id(self) -> &'static str {
        match self {
            Self::Internet => "internet",
            Self::Lan => "lan",
            Self::Loopback => "loopback",
        }
    }
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown network {0:?}; the known ones are internet, lan and loopback")]
pub struct UnknownNetwork(String);

impl FromStr for Network {
    type Err = UnknownNetwork;

    fn from_str(id: &str) -> Result<Self, UnknownNetwork> {
        let known = Self::ALL.into_iter().find(|network| network.id().eq_ignore_ascii_case(id));
        known.ok_or_else(|| UnknownNetwork(id.to_owned()))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NetOptions {
    pub network: Network,
    /// A relay of your own, which must be within `network`. No other server is then contacted.
    pub relay: Option<RelayUrl>,
    /// The UDP port to bind, or any free one.
    pub port: Option<u16>,
}

impl From<Network> for NetOptions {
    fn from(network: Network) -> Self {
        Self { network, relay: None, port: None }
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
}
