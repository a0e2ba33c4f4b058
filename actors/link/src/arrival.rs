//! A joiner at the door.

use crate::{Key, Link, RoomId};

/// Someone who has proved their key, and has named a room that is open here.
#[derive(Debug)]
pub struct Arrival {
    pub key: Key,
    pub room: RoomId,
    pub link: Link,
}
