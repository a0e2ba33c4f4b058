//! Makes rooms findable, and finds them, with no server of ours.
//!
//! | to find | a host | and a player |
//! |---|---|---|
//! | a room by its code | answers at a `rendezvous` and by `mdns`, under a key that comes from the code | decrypts the ticket |
//! | a room that has changed hosts | leaves an `announcement` the same way, under a key that comes from the room's id | checks it against their ticket |
//! | the rooms nearby | says by `mdns` where it is | asks it for its rooms |
//! | the public rooms | says the same in a gossip `swarm` | asks it for its rooms |
//!
//! So a listing always comes from its own host, over a connection that proves the host's key and
//! measures the ping. A host that stops answering drops out.
//!
//! Start a [`Discovery`] on an endpoint. A host then keeps a [`RoomAdvertiser`] for each room. A
//! player resolves an [`Invite`], or lists the open rooms with a [`RoomBrowser`].

mod advertiser;
mod announcement;
mod bootstrap;
mod browser;
mod code;
mod code_lookup;
mod credentials;
mod discovery;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod invite;
#[cfg_attr(target_family = "wasm", path = "no_loopback.rs")]
mod loopback;
mod matchmaker;
#[cfg_attr(target_family = "wasm", path = "no_mdns.rs")]
mod mdns;
mod messages;
mod public_hosts;
mod publisher;
mod rendezvous;
mod rendezvous_keys;
mod scanner;
mod shortcut;
mod state;
mod summary;
mod swarm;

pub use advertiser::{HostingOptions, RoomAdvertiser};
pub use browser::{BrowseError, RoomBrowser};
pub use code::{CodeError, RoomCode};
pub use code_lookup::CodeLookupError;
pub use discovery::Discovery;
pub use invite::{Invite, InviteError};
pub use matchmaker::quick_match;
pub use messages::MAX_ROOMS;
pub use publisher::{InviteState, Reachability};
pub use scanner::OpenRoom;
pub use summary::{MAX_ROOM_NAME_CHARS, RoomSummary};
