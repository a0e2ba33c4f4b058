//! Joins a client to its links, and finds it a new host when the old one goes.
//!
//! A [`Driver`] opens no socket and reads no clock. What it cannot do itself it hands out as
//! [`Errand`]s, which the game runs over iroh and the fault simulator over its own wires.
//!
//! # Losing the host
//!
//! A client cannot tell a dead host from its own outage. So it goes on trying to reconnect, and
//! meanwhile opens a link, a *petition*, to each of the two heirs that the host named. An heir takes
//! over only when it has lost the host itself and most of the clients are waiting at its porch. The
//! new host greets them on those same links, and they carry on there.

mod driver;
#[cfg(feature = "iroh")]
mod live;
mod petitions;
mod porch;

use bankshot_link::{Key, Link};
use bankshot_wire::Checkpoint;

pub use driver::Driver;
#[cfg(feature = "iroh")]
pub use live::{
    CLOSED_BY_HOST, Environment, GUESTS_PER_TICK, MatchLimit, Parting, Plan, Recorder, Session,
};

/// Tells the answer to one dial from another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DialId(u64);

/// What a [`Driver`] needs done.
#[derive(Debug)]
pub enum Errand {
    /// Open a link, and answer with [`Driver::handle_dialed`]. With no `address` it is to the room
    /// on this machine, or if there is none, to the one that was joined at first.
    Dial { id: DialId, address: Option<Vec<u8>> },
    /// Run the room on this machine, from here on.
    TakeOver(Box<Checkpoint>),
    /// Drop the room on this machine: most of its players have gone on with another host. The rest
    /// reconnect, and are sent after them.
    Abdicate,
    /// Pass someone on to the room on this machine.
    Admit(Key, Link),
    /// The room has moved to this address.
    Moved(Vec<u8>),
}

/// The errands that wait to be run.
#[derive(Debug, Default)]
struct Errands {
    waiting: std::collections::VecDeque<Errand>,
    dials: u64,
}

impl Errands {
    fn dial(&mut self, address: Option<Vec<u8>>) -> DialId {
        self.dials += 1;
        self.waiting.push_back(Errand::Dial { id: DialId(self.dials), address });
        DialId(self.dials)
    }
}
