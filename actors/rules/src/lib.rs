//! The game as plain structs and pure functions: no I/O, no clock, no async and no global
//! randomness. The host's actors and the client's prediction are both thin callers of this crate.
//!
//! A tick runs these phases, in this order:
//!
//! 1. [`Orb::walk`], for each orb;
//! 2. [`separate`], which keeps orbs out of each other;
//! 3. [`Orb::act`], for each orb, which may give a [`Launch`];
//! 4. [`Pool::sweep`], which flies every shot and finds its [`Impact`]s;
//! 5. [`Referee::resolve`], which turns those into [`Fact`]s and [`Effect`]s.
//!
//! It ends in one [`Frame`].

mod arena;
mod board;
mod bot;
mod check;
mod frame;
mod input;
mod magazine;
mod modes;
mod names;
mod notice;
mod orb;
mod pool;
mod referee;
mod room;
mod separation;
mod shot;
mod stage;
mod stepper;
mod units;

pub use arena::{Arena, Contact, NavGrid};
pub use board::{Board, Score, Side, Winner};
pub use bot::Bot;
pub use check::{check, load};
pub use frame::{Fact, Frame, Hit, Kill, Outcome};
pub use input::{Input, InputQueue, Stick};
pub use magazine::Magazine;
pub use modes::{Control, Rule, Zone};
pub use names::{MAX_NAME_CHARS, clean_name, clean_text};
pub use notice::{Notice, notices};
pub use orb::{Boosted, Effect, Orb};
pub use pool::{Impact, MAX_LIVE_SHOTS, Pool};
pub use referee::{Notebook, Referee, Ruling, Swept};
pub use room::*;
pub use separation::separate;
pub use shot::{Launch, Shot, ShotId};
pub use stage::Stage;
pub use stepper::{End, Flight, Leg, LegEnd, Path};
pub use units::{
    Angle, POSITION_STEP, PlayerId, TICK_SECONDS, Team, Tick, TimeScale, Timer, VELOCITY_STEP, snap,
};
