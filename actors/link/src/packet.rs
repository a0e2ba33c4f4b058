//! What a link carries, and how large it may be.

use bytes::Bytes;

/// The largest datagram. It is under what iroh can carry on any path, so it never depends on the
/// route.
pub const MAX_DATAGRAM_BYTES: usize = 1100;

/// The largest reliable message that a host takes from another machine.
pub const MAX_JOINER_MESSAGE_BYTES: usize = 4 * 1024;

/// The largest reliable message that a joiner takes from another machine: room for a match's content.
pub const MAX_HOST_MESSAGE_BYTES: usize = 9 * 1024 * 1024;

/// One message. The two kinds keep no order relative to each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Packet {
    /// Arrives once, whole, and in order with the other reliable messages.
    Reliable(Bytes),
    /// May be lost, doubled or reordered. One over [`MAX_DATAGRAM_BYTES`] is always lost.
    Datagram(Bytes),
}
