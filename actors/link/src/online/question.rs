//! How every connection begins: the caller asks one question, and gets one answer.

use iroh::endpoint::{RecvStream, SendStream};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::finding::{Announcement, ListedRoom};
use super::join_request::JoinRequest;
use crate::Visibility;

pub(super) const MAX_QUESTION_BYTES: usize = 1024;
pub(super) const MAX_ANSWER_BYTES: usize = 256 * 1024;

/// A secret that shows how the caller came to know of an endpoint.
pub(super) type Pass = [u8; 16];

// Variants are numbered by their order. `Welcome` must stay first in every version: it is how a
// caller whose question cannot be read gets a link, on which to be told why.

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Question {
    /// If the answer is `Welcome`, the connection goes on as a link.
    Join(Box<JoinRequest>),
    /// The public rooms, and with the pass that mDNS carries, the local ones as well.
    Rooms(Option<Pass>),
    /// Some of the hosts that have public rooms.
    Hosts,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Answer {
    /// With how widely the room is open.
    Welcome(Visibility),
    Refused,
    NoSuchRoom,
    Rooms(Vec<ListedRoom>),
    /// The answerer's own announcement comes first.
    Hosts(Vec<Announcement>),
}

pub(super) async fn write(stream: &mut SendStream, message: &impl Serialize) -> Option<()> {
    let bytes = postcard::to_stdvec(message).ok()?;
    stream.write_all(&bytes).await.ok()?;
    stream.finish().ok()
}

pub(super) async fn read<T: DeserializeOwned>(
    stream: &mut RecvStream,
    max_bytes: usize,
) -> Option<T> {
    postcard::from_bytes(&stream.read_to_end(max_bytes).await.ok()?).ok()
}

/// Takes the same time wherever the two differ.
pub(super) fn is_same(given: &Pass, expected: &Pass) -> bool {
    blake3::hash(given) == blake3::hash(expected)
}
