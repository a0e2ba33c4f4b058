//! The game as plain structs and pure functions: no I/O, no clock, no async and no global
//! randomness. The host's actors and the client's prediction are both thin callers of this crate.
//!
//! A tick runs these phases, in this order:
//!
//! 1. [`Orb::walk`], for each orb;
//! 2. [`separate`], which keeps orbs out of each other;
//! 3. [`Orb::act`], for each orb, which may give a [`Launch`];
//! 4. [`Pool::sweep`], which flies every shot and finds its [`Clashes`];
//! 5. [`Referee::resolve`], which turns those into [`Fact`]s and [`Effect`]s;
//! 6. in a mode with drones, [`Swarm::hunt`], and [`Referee::resolve_hunt`] for what comes of it.
//!
//! It ends in one [`Frame`].

mod action;
mod arena;
mod blade;
mod board;
mod bomb;
mod bot;
mod check;
mod frame;
mod handling;
mod input;
mod inventory;
mod launch;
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
mod swarm;
mod units;

pub use action::{Beat, Deed, Playing, Progress};
pub use arena::{Arena, Contact, NavGrid, Obstacle};
pub use blade::Blade;
pub use board::{Board, Run, Score, Side, Winner};
pub use bomb::{Blast, Bomb};
pub use bot::Bot;
pub use check::{Survey, Unreachable, check, load};
pub use frame::{Fact, Frame, Hit, Kill, Outcome};
pub use input::{Input, InputQueue, Reach, Stick};
pub use inventory::Stowed;
pub use launch::Launch;
pub use magazine::Magazine;
pub use modes::{Control, Field, Rule, Zone};
pub use names::{MAX_NAME_CHARS, clean_name, clean_text};
pub use notice::{Notice, notices};
pub use orb::{Boosted, Effect, Orb};
pub use pool::{Clashes, Impact, MAX_LIVE_BOMBS, MAX_LIVE_SHOTS, Parry, Pool};
pub use referee::{Notebook, Referee, Ruling, Swept};
pub use room::*;
pub use separation::separate;
pub use shot::{Met, Shot, ShotId, Targets};
pub use stage::Stage;
pub use stepper::{End, Flight, Leg, LegEnd, Path};
pub use swarm::{
    Attacks, Drone, DroneId, Hunted, MAX_DRONES, Mood, Ram, Strike, Struck, Swarm, fly_drones,
};
pub use units::{
    Angle, POSITION_STEP, PlayerId, TICK_SECONDS, Team, Tick, TimeScale, Timer, VELOCITY_STEP, snap,
};
