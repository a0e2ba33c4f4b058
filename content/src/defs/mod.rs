//! One module for each kind of definition. Lengths are meters, and times are whole ticks.

mod action;
mod animations;
mod appearance;
mod behaviors;
mod burst;
mod card;
mod color;
mod deflect;
mod drone;
mod effects;
mod floor;
mod handling;
mod kit;
mod lobby_rules;
mod map;
mod material;
mod mix;
mod mode;
mod music;
mod object;
mod pieces;
mod power_up;
mod rounds;
mod skill;
mod sound;
mod stat;
mod theme;
mod tuning;
mod tuning_file;
mod waves;
mod weapon;
mod weapon_kind;

pub use action::{ActionTimeline, ControlLocks};
pub use animations::{AnimationOverrides, Animations, OrbMotion};
pub use appearance::{Appearance, ColorBlindness, OrbBody, Ornament, Palette};
pub use behaviors::{
    Homing, MAX_SHOTS_PER_LAUNCH, MineBehavior, ShotBehaviors, ShotBurst, ShotSplit,
};
pub use burst::BurstEffect;
pub use card::{Card, DeflectChanges, GunChanges, MAX_CARDS, ShotChanges};
pub use color::Color;
pub use deflect::DeflectTuning;
pub use drone::{DroneKind, DroneLunge, DroneOffspring, DronePack};
pub use effects::{EffectSeconds, Effects, FloorWarp, SwarmLooks};
pub use floor::{FloorKind, FloorLook};
pub use handling::{AimAssistTuning, EventRumbles, InputTuning, Rumble, TouchSticks};
pub use kit::{Kit, MAX_INVENTORY};
pub use lobby_rules::{LobbyRules, SPEED_PERCENT};
pub use map::{
    CameraMode, FloorPattern, Item, Map, MapColors, MapMarkers, MapPoint, PickupOffer, PickupSpot,
    Spawn, UnreadParts,
};
pub use material::{Breakage, Material, MaterialLook, MaterialPhysics, ShotResponse};
pub use mix::{
    ActionMix, AudioMix, MAX_MIX_STATES, MixEffect, MixState, OPEN_LOWPASS_HZ, RicochetWarning,
    SpatialMix,
};
pub use mode::{Mode, ModeParameter, PointValues};
pub use music::{MusicLayer, MusicPiece, MusicRole, MusicSection, SectionNotes};
pub(crate) use object::MAX_OBJECT_KINDS;
pub use object::{ObjectAction, ObjectKind, ObjectLook, ObjectPhysics};
pub use pieces::{FloorZone, MAX_MOVERS, Motion, Outline, Teleporter, Wall};
pub use power_up::{PowerUp, PowerUpEffect};
pub use rounds::{
    MAX_CLOCK_SECONDS, MAX_FIRST_TO, MAX_OFFERED_CARDS, MAX_PARTY_MATCHES, PartyMatch, PartyTuning,
    RoundTuning,
};
pub use skill::BotSkill;
pub use sound::*;
pub use stat::{Stat, Stats};
pub use theme::{Theme, ThemeColors, ThemeMotion, ThemeSizes, ThemeText};
pub use tuning::{ClosingTuning, MatchTiming, OrbTuning, TeamStyle, Tuning};
pub use tuning_file::{RoomDefaults, TuningFile};
pub use waves::WaveSettings;
pub use weapon::{AtBounceLimit, Weapon, WeaponStats};
pub use weapon_kind::{
    ChargedWeapon, MeleeSwing, MeleeWeapon, SlowEffect, ThrowableWeapon, WeaponKind,
};
