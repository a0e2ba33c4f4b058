//! Why a room could not be dialed.

use crate::Network;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConnectError {
    #[error("the room did not answer: it is closed, or cannot be reached from here")]
    Unreachable,
    #[error(
        "the room did not answer: it is closed, or can be reached only through its relay {0}, \
         which is not the one that you chose"
    )]
    OtherRelay(String),
    #[error(
        "a browser reaches a room only through a relay, and this one has none; its host must be \
         on the internet, or use --relay"
    )]
    NoRelay,
    #[error("the room is closed, or is not taking players now")]
    Refused,
    #[error("the room hung up: it is busy, or runs another version of Bankshot")]
    HungUp,
    #[error("that room is closed, or is no longer listed; ask its host for a new ticket")]
    NoSuchRoom,
    #[error("the room has no address within the {0} network, and nothing beyond that is contacted")]
    OutOfReach(Network),
    #[error("that is your own ticket; give it to the other players")]
    OwnTicket,
    #[error("no relay answers, so you may be offline: {}", Self::Unreachable)]
    Offline,
    #[error("cannot connect to the room, which may have closed: {0}")]
    Failed(String),
}
