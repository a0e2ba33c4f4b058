//! A link that a joiner has opened.

use crate::{Link, PeerKey, RoomId};

/// Someone who has proved their key, and has named a room that is open here.
#[derive(Debug)]
pub struct IncomingLink {
    pub key: PeerKey,
    pub room: RoomId,
    pub link: Link,
}
