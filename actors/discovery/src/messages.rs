//! What a browser asks a host, and what it is told. Each message starts with a byte that says its
//! kind, numbered on from the link's own.

use std::time::Duration;

use iroh::EndpointAddr;
use serde::{Deserialize, Serialize};

/// Asks for the public rooms. With the host's [`LanToken`] it asks for the local ones as well.
pub(crate) const LIST_ROOMS: u8 = 1;
/// Asks for some of the hosts that have public rooms.
pub(crate) const LIST_HOSTS: u8 = 2;
/// A list of [`ListedRoom`]s.
pub(crate) const ROOMS: u8 = 3;
/// A list of announcements. The answerer's own comes first.
pub(crate) const HOSTS: u8 = 4;

/// The most rooms that one host lists.
pub const MAX_ROOMS: usize = 128;
/// The most that a host may say about a room.
pub(crate) const MAX_SUMMARY_BYTES: usize = 1024;
/// The most that is left at a rendezvous.
pub(crate) const MAX_ANSWER_BYTES: usize = 8 * 1024;
/// How often a rendezvous is asked. Its answerer may come a moment after the first question.
pub(crate) const ASK_INTERVAL: Duration = Duration::from_millis(500);

/// A secret that a host tells only by mDNS, so whoever has it is on the local network.
pub(crate) type LanToken = [u8; 16];

/// How to ask a host for its rooms.
#[derive(Clone, Debug)]
pub(crate) struct HostContact {
    pub(crate) address: EndpointAddr,
    pub(crate) token: Option<LanToken>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ListedRoom {
    pub(crate) ticket: Vec<u8>,
    pub(crate) summary: Vec<u8>,
}
