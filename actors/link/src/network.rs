//! How far the player lets the game reach.

use std::{fmt, str::FromStr};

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
