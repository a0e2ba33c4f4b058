//! One module for each kind of definition. Lengths are meters, and times are whole ticks.

mod action;
mod animations;
mod appearance;
mod burst;
mod color;
mod drone;
mod effects;
mod handling;
mod kit;
mod map;
mod mix;
mod mode;
mod music;
mod object;
mod power_up;
mod skill;
mod sound;
mod stat;
mod swarm_looks;
mod theme;
mod tuning;
mod waves;
mod weapon;
mod weapon_kind;

pub use action::{Action, Locks};
pub use animations::{Animations, OrbMotion, Overrides};
pub use appearance::{Appearance, Body, ColorBlindness, Ornament, Palette};
pub use burst::Burst;
pub use color::Color;
pub use drone::{Brood, DroneKind, Lunge, Pack};
pub use effects::{EffectSeconds, Effects, FloorWarp};
pub use handling::{Assist, Handling, Rumble, Rumbles, TouchSticks};
pub use kit::{Kit, MAX_INVENTORY};
pub use map::{
    Camera, FloorPattern, Item, Map, MapColors, MapMarkers, Offer, PickupSpot, Spot, Wall,
};
pub use mix::{ActionMix, Listener, Mix, Whine};
pub use mode::{MAX_CLOCK_SECONDS, Mode, ModeParameter, Points};
pub use music::{MusicLayer, MusicRole, Piece};
pub(crate) use object::MAX_OBJECT_KINDS;
pub use object::{ObjectAction, ObjectKind, ObjectLook, ObjectPhysics};
pub use power_up::{Boost, PowerUp};
pub use skill::Skill;
pub use sound::*;
pub use stat::{Stat, Stats};
pub use swarm_looks::SwarmLooks;
pub use theme::{Theme, ThemeColors, ThemeMotion, ThemeSizes, ThemeText};
pub use tuning::{ClosingTuning, Defaults, OrbTuning, TeamStyle, Timing, Tuning};
pub use waves::Waves;
pub use weapon::{AtBounceLimit, Weapon};
pub use weapon_kind::{Charged, Melee, Slowing, Swing, Throwable, WeaponKind};
