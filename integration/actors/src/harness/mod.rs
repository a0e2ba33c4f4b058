//! Actor-level tests: a real room, ticked by hand, with people who do exactly as they are told.
//!
//! ```
//! # use bankshot_actor_tests::harness::{North, Room};
//! # bankshot_actor_tests::block_on(async {
//! let mut room = Room::empty_arena(["Ada", "Bo"]).await;
//! room.place("Ada", (-4.0, 0.0)).place("Bo", (4.0, 0.0));
//! room.bank_off(North, "Ada", "Bo").await;
//! let kill = room.until_kill().await;
//! assert_eq!((kill.victim, kill.bounces, kill.points), ("Bo", 1, 2));
//! # });
//! ```
//!
//! People speak the real protocol over in-process links, so every test passes through `Peer`,
//! `Player`, `ProjectilePool` and `Match`.

mod builder;
mod diagnostics;
mod drones;
mod person;
mod room;
mod trace;

pub use self::{
    builder::RoomBuilder,
    person::{Name, Person, key_of},
    room::{
        Kill, Room, Wall,
        Wall::{East, North, South, West},
    },
    trace::{Actor, crash_at, has_crashed, recent_messages},
};
