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
//! 6. [`Referee::judge`], which turns those into [`HostEvent`]s and [`OrbEffect`]s, and calls the mode's [`Rule`];
//! 7. in a mode with drones, [`SwarmState::hunt`], and [`Referee::judge_swarm`] for what comes of it.
//!
//! It ends in one [`Frame`], which holds the [`World`].

mod action;
mod arena;
mod awards;
mod blade;
mod blast;
mod bomb;
mod bot;
mod check;
mod collisions;
mod deflect;
mod deflecting;
mod emote;
mod frame;
mod generator;
mod handling;
mod homing;
mod host_event;
mod impact;
mod input;
mod input_queue;
mod inventory;
mod launch;
mod magazine;
mod map_choice;
mod markers;
mod modes;
mod modifiers;
mod names;
mod notice;
mod object;
mod orb;
mod parry;
mod projectiles;
mod referee;
mod room;
mod scoreboard;
mod separation;
mod shot;
mod shot_contact;
mod stage;
mod stepper;
mod swarm;
mod units;
mod world;

pub use action::{ActionKind, ActionPhase, ActionProgress, ActiveAction};
pub use arena::{
    Arena, BrickDamage, BrickRecord, MAX_BRICK_RECORDS, NavGrid, SinkingWall, TeleporterDisc,
    WallContact, WallIndex, WallOverlap,
};
pub use awards::{Award, AwardKind};
pub use blade::BladeSweep;
pub use blast::Blast;
pub use bomb::Bomb;
pub use bot::{BOT_ANSWER_TICKS, Bot};
pub use check::{
    MapReachability, PieceFault, UnreachableCause, check, load, mode_warnings, piece_faults,
};
pub use collisions::Collisions;
pub use deflect::Deflect;
pub use emote::Emote;
pub use frame::Frame;
pub use generator::{generate_map, seed_after};
pub use homing::SteeringOrder;
pub use host_event::{Hit, HitOutcome, HostEvent, Kill, KillFeats};
pub use impact::{OrbImpact, Parry};
pub use input::{AnnouncedTurn, Input, MoveStick, ThrowDistance};
pub use input_queue::InputQueue;
pub use launch::{Launch, ShotId};
pub use magazine::{Magazine, StowedMagazines};
pub use map_choice::MapChoice;
pub use markers::{MapMarker, TeamAxis, Zone};
pub use modes::{
    BotContext, BotGoal, MatchOutcome, ModeContext, RULES, RefereeDecisions, Rule, RuleParameter,
    RuleSpec,
};
pub use modifiers::{LaunchModifiers, MAX_MODIFIERS, ModifierSource, StatModifier, StatModifiers};
pub use names::{MAX_NAME_CHARS, clean_name, clean_text};
pub use notice::{RoomNotice, notices};
pub use object::{MAX_OBJECTS, ModeObject, ObjectControl, ObjectEvent, ObjectHit, ObjectProgress};
pub use orb::{HitResult, Orb, OrbEffect};
pub use parry::Parrier;
pub use projectiles::{MAX_LIVE_BOMBS, MAX_LIVE_SHOTS, Projectiles};
pub use referee::{Referee, hit_effects, ram_effects};
pub use room::*;
pub use scoreboard::{Feats, RunProgress, Score, Scoreboard, Side, Tiebreak, Winner};
pub use separation::separate;
pub use shot::{AimedOrb, PiercedOrbs, Shot};
pub use shot_contact::{ShotContact, ShotTargets};
pub use stage::Stage;
pub use stepper::{
    Flight, FlightEnd, FlightLeg, LegEnd, MAX_PATH_POINTS, STEERING_TICKS, ShotPath, Steering,
    hit_radius,
};
pub use swarm::{
    AttacksOnDrones, Drone, DroneContact, DroneContactResult, DroneId, DroneState, MAX_DRONES,
    RamResult, SwarmReport, SwarmState, fly_drones,
};
pub use units::{
    Angle, POSITION_STEP, PlayerId, TICK_SECONDS, Team, Tick, TimeScale, Timer, VELOCITY_STEP, snap,
};
pub use world::{CalledShot, HiddenState, MAX_CALLED_SHOTS, RefereeState, World};
