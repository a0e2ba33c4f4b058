//! The kameo actors that run a room.
//!
//! ```text
//!  link ─▶ Peer ─ Steer ─▶ Player ◀─ Steer ─ BotBrain
//!           ▲                ▲ Move, Act        ▲
//!           └─ Publish ─── Match ─── Observe ───┘
//!                    Sweep ▼   ▼ Hunt
//!             ProjectilePool   Swarm
//! ```
//!
//! Each actor owns its state, and its handlers are thin calls into the rules. Asks only go down from
//! the `Match`, so nothing can deadlock. No actor reads a clock: a room moves when
//! [`RoomHandle::tick`] is called, by a [`Pacer`] in play and by hand in tests.

mod bot_brain;
mod crash;
mod handle;
mod host;
mod match_actor;
mod pacer;
mod peer;
mod player;
mod projectile_pool;
mod swarm;

pub use crash::Part;
pub use handle::{Guest, Pacing, RoomConfig, RoomHandle, RoomStopped};
pub use host::{HostHandle, HostStopped, Ticked};
pub use pacer::Pacer;
