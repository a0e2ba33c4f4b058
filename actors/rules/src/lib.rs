//! The game as plain structs and pure functions: no I/O, no clock, no async and no global
//! randomness. The host's actors and the client's prediction are both thin callers of this crate.
//!
//! A tick runs these phases, in this order:
//!
//! 1. [`Orb::walk`], for each orb;
//! 2. [`separate`], which keeps orbs out of each other;
//! 3. [`Orb::act`], for each orb, which may give a [`Launch`];
//! 4. [`ModeObject::advance`], for each of the mode's objects;
//! 5. [`Projectiles::sweep`], which flies every shot and finds its [`Collisions`];
//! 6. [`Referee::judge`], which turns those into [`Fact`]s and [`Effect`]s, and calls the mode's [`Rule`];
//! 7. in a mode with drones, [`SwarmState::hunt`], and [`Referee::judge_swarm`] for what comes of it.
//!
//! It ends in one [`Frame`], which holds the [`World`].

mod action;
mod arena;
mod blade;
mod board;
mod bomb;
mod bot;
mod check;
mod frame;
mod handling;
mod host_event;
mod input;
mod inventory;
mod launch;
mod magazine;
mod markers;
mod modes;
mod modifiers;
mod names;
mod notice;
mod object;
mod orb;
mod projectiles;
mod referee;
mod room;
mod separation;
mod shot;
mod stage;
mod stepper;
mod swarm;
mod units;
mod world;

pub use action::{Beat, Deed, Playing, Progress};
pub use arena::{Arena, Contact, NavGrid, Obstacle};
pub use blade::Blade;
pub use board::{Board, Run, Score, Side, Winner};
pub use bomb::{Blast, Bomb};
pub use bot::Bot;
pub use check::{Survey, Unreachable, check, load};
pub use frame::Frame;
pub use host_event::{Fact, Hit, Kill, Outcome};
pub use input::{Input, InputQueue, Reach, Stick};
pub use inventory::Stowed;
pub use launch::Launch;
pub use magazine::Magazine;
pub use markers::{MapMarker, TeamAxis, Zone};
pub use modes::{
    BotContext, BotGoal, MatchOutcome, ModeContext, Rule, RuleParameter, RuleSpec, Ruling,
};
pub use modifiers::{LaunchModifiers, MAX_MODIFIERS, ModifierSource, StatModifier, StatModifiers};
pub use names::{MAX_NAME_CHARS, clean_name, clean_text};
pub use notice::{Notice, notices};
pub use object::{MAX_OBJECTS, ModeObject, ObjectControl, ObjectEvent, ObjectHit, ObjectProgress};
pub use orb::{Effect, HitResult, Orb};
pub use projectiles::{Collisions, Impact, MAX_LIVE_BOMBS, MAX_LIVE_SHOTS, Parry, Projectiles};
pub use referee::{Referee, hit_effects, ram_effects};
pub use room::*;
pub use separation::separate;
pub use shot::{Met, Shot, ShotId, Targets};
pub use stage::Stage;
pub use stepper::{End, Flight, Leg, LegEnd, Path};
pub use swarm::{
    Attacks, Drone, DroneId, Hunted, MAX_DRONES, Mood, Ram, Strike, Struck, SwarmState, fly_drones,
};
pub use units::{
    Angle, POSITION_STEP, PlayerId, TICK_SECONDS, Team, Tick, TimeScale, Timer, VELOCITY_STEP, snap,
};
pub use world::{RefereeState, World};
