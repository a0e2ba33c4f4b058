//! What machines say to each other while they look for a host.
//!
//! These go in datagrams, and are asked again and again. On a bad line that is far quicker than waiting
//! for a lost message to be sent again.

use bankshot_rules::Tick;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{HostStatus, encode};

/// Tells these from the inputs and snapshots that may follow on the same link.
const MAGIC: &[u8] = b"probe";

/// "Do you host the room?"
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Probe {
    /// It counts up, and the answer repeats it, so that both ends can tell what has been overtaken.
    pub sequence: u32,
    /// The sender's vote for the receiver, in the ballot with this number.
    pub vote: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ProbeAnswer {
    Hosting(HostStatus),
    /// It plays with this host.
    Following(HostStatus),
    /// It has lost the host, and would take over.
    Candidate(Candidacy),
    /// It has no host, and cannot take over or has voted for another.
    #[default]
    Waiting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidacy {
    /// A candidate that withdraws and stands again does so in a new ballot, with no votes.
    pub ballot: u32,
    /// The epoch and the tick of its checkpoint.
    pub generation: u32,
    pub tick: Tick,
}

impl Probe {
    pub fn encode(&self) -> Vec<u8> {
        [MAGIC, &encode(self)].concat()
    }

    /// `None` if it is any other datagram.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        decode(bytes)
    }
}

impl ProbeAnswer {
    pub fn encode(&self, sequence: u32) -> Vec<u8> {
        [MAGIC, &encode(&(sequence, self))].concat()
    }

    /// With the sequence number of its probe. `None` if it is any other datagram.
    pub fn decode(bytes: &[u8]) -> Option<(u32, Self)> {
        let (sequence, answer) = decode(bytes)?;
        if let Self::Hosting(host) | Self::Following(host) = &answer {
            host.check().ok()?;
        }
        Some((sequence, answer))
    }
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes.strip_prefix(MAGIC)?).ok()
}
