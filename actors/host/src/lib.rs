//! The kameo actors that run a room.
//!
//! ```text
//!  Peer, BotBrain ─ QueueInputs ─▶ Player ◀─ MoveOrb, UseWeapon, ApplyEffect ─┐
//!        ▲                                                                    │
//!        └─ SendFrame, ObserveFrame ─────────────────────────────────────── Match
//!                                   ProjectilePool ◀─ SweepProjectiles ───────┤
//!                                            Swarm ◀─ RunSwarm ───────────────┘
//! ```
//!
//! Start at [`RoomHandle`], and then read `match_actor/tick.rs`.
//!
//! Each part of the [`World`](bankshot_rules::World) has one writer: a `Player` for its orb, the
//! `ProjectilePool` for the shots, the `Swarm` for the drones, and the `Match` for the rest. The `Match`
//! puts their replies together into one immutable frame. Asks only go down from the `Match`, so nothing
//! can deadlock. No actor reads a clock: a room moves when [`RoomHandle::tick`] is called, by a
//! [`TickPacer`] in play and by hand in tests.

mod admin;
mod bot_brain;
mod config;
mod handle;
mod host;
mod match_actor;
mod pacer;
mod peer;
mod player;
mod projectile_pool;
mod supervision;
mod swarm;
mod test_hooks;
mod trace;

pub use admin::{AdminCommand, KnownPlayer, RoomReport};
pub use config::{DedicatedConfig, IncomingClient, Pacing, RoomConfig};
pub use handle::{RoomHandle, RoomStopped};
pub use host::{HostHandle, HostStopped, HostTickReport};
pub use pacer::TickPacer;
pub use trace::MESSAGE_TRACE_TARGET;
