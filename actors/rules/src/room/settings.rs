//! What the host chooses in the lobby.

use std::ops::RangeInclusive;

use bankshot_content::{BotSkill, Content, Id, MAX_CLOCK_SECONDS, Mode, Weapon};
use serde::{Deserialize, Serialize};

use crate::{MapChoice, TimeScale};

/// The slowest and the fastest game, in percent.
pub const SPEED_PERCENT: RangeInclusive<u8> = 25..=200;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub mode: Id<Mode>,
    pub map: MapChoice,
    /// The seed of the arena that [`MapChoice::Random`] stands for in this match.
    pub random_seed: u32,
    /// What every orb spawns with, unless the mode says otherwise.
    pub weapon: Id<Weapon>,
    /// The skill of new bots.
    pub skill: Id<BotSkill>,
    pub duration_seconds: u32,
    /// The score that ends the match early, or 0 for none.
    pub target: u32,
    pub friendly_fire: bool,
    pub orb_blocking: bool,
    pub power_ups: bool,
    pub weapon_pickups: bool,
    /// Whether each player chooses a kit, in place of the one weapon.
    pub kits: bool,
    pub speed_percent: u8,
    /// The walls close in.
    pub shrinking: bool,
}

/// One change to the [`Settings`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SettingChange {
    /// Also sets the duration, the target, the weapon, the pickups, the shrinking and the map to the
    /// mode's own.
    Mode(Id<Mode>),
    Map(MapChoice),
    Weapon(Id<Weapon>),
    /// Also applies to the bots that are in the room.
    Skill(Id<BotSkill>),
    DurationSeconds(u32),
    Target(u32),
    FriendlyFire(bool),
    OrbBlocking(bool),
    PowerUps(bool),
    WeaponPickups(bool),
    Kits(bool),
    SpeedPercent(u8),
    Shrinking(bool),
}

impl Settings {
    /// The content's defaults.
    pub fn new(content: &Content) -> Self {
        let defaults = content.tuning.defaults;
        let mode = &content.modes[defaults.mode];
        Self {
            mode: defaults.mode,
            map: mode.map.unwrap_or(defaults.map).into(),
            random_seed: 0,
            weapon: mode.weapon.unwrap_or(defaults.weapon),
            skill: defaults.skill,
            duration_seconds: mode.clock_seconds,
            target: mode.target,
            friendly_fire: false,
            orb_blocking: true,
            power_ups: mode.power_ups,
            weapon_pickups: mode.weapon_pickups,
            kits: false,
            speed_percent: 100,
            shrinking: mode.shrinking,
        }
    }

    /// The seed of the arena, unless that is a file.
    pub fn generator_seed(&self) -> Option<u32> {
        match self.map {
            MapChoice::File(_) => None,
            MapChoice::Generated(seed) => Some(seed),
            MapChoice::Random => Some(self.random_seed),
        }
    }

    /// The universal time scale.
    pub fn speed(&self) -> TimeScale {
        let percent = self.speed_percent.clamp(*SPEED_PERCENT.start(), *SPEED_PERCENT.end());
        TimeScale(u16::from(percent) * (TimeScale::NORMAL.0 / 100))
    }

    /// Whether the players' own kits count: a mode that hands out weapons overrules them.
    pub fn offers_kits(&self, content: &Content) -> bool {
        self.kits && !content.modes[self.mode].hands_out_weapons()
    }

    /// Whether orbs carry a kit, their own or the mode's.
    pub(crate) fn has_inventories(&self, content: &Content) -> bool {
        self.offers_kits(content) || !content.modes[self.mode].shades.is_empty()
    }

    /// Makes the change, unless it names something that `content` lacks.
    pub fn set(&mut self, setting: SettingChange, content: &Content) {
        match setting {
            SettingChange::Mode(id) if content.modes.contains(id) => {
                let (mode, old) = (&content.modes[id], &content.modes[self.mode]);
                // What came with the old mode goes with it, and what the host chose stays.
                let defaults = content.tuning.defaults;
                if old.map.is_some() && old.map == self.map.file() {
                    self.map = defaults.map.into();
                }
                if old.weapon == Some(self.weapon) {
                    self.weapon = defaults.weapon;
                }
                self.map = mode.map.map_or(self.map, MapChoice::File);
                self.weapon = mode.weapon.unwrap_or(self.weapon);
                self.power_ups = mode.power_ups && (self.power_ups || !old.power_ups);
                self.shrinking = mode.shrinking || (self.shrinking && !old.shrinking);
                self.mode = id;
                self.weapon_pickups = mode.weapon_pickups;
                self.duration_seconds = mode.clock_seconds;
                self.target = mode.target;
            }
            SettingChange::Map(map) if map.file().is_none_or(|id| content.maps.contains(id)) => {
                self.map = map
            }
            SettingChange::Weapon(id) if content.weapons.contains(id) => self.weapon = id,
            SettingChange::Skill(id) if content.skills.contains(id) => self.skill = id,
            SettingChange::Mode(_)
            | SettingChange::Map(_)
            | SettingChange::Weapon(_)
            | SettingChange::Skill(_) => {}
            SettingChange::DurationSeconds(seconds) => {
                self.duration_seconds = seconds.clamp(1, MAX_CLOCK_SECONDS);
            }
            SettingChange::Target(target) => self.target = target,
            SettingChange::FriendlyFire(on) => self.friendly_fire = on,
            SettingChange::OrbBlocking(on) => self.orb_blocking = on,
            SettingChange::PowerUps(on) => self.power_ups = on,
            SettingChange::WeaponPickups(on) => self.weapon_pickups = on,
            SettingChange::Kits(on) => self.kits = on,
            SettingChange::SpeedPercent(percent) => {
                self.speed_percent = percent.clamp(*SPEED_PERCENT.start(), *SPEED_PERCENT.end());
            }
            SettingChange::Shrinking(on) => self.shrinking = on,
        }
    }

    /// The same choices in `new` content, with its defaults for whatever it lacks.
    pub(super) fn carried_over(self, old: &Content, new: &Content) -> Self {
        let defaults = new.tuning.defaults;
        let mode = new.modes.carry_over(self.mode, &old.modes).unwrap_or(defaults.mode);
        let (was, now) = (&old.modes[self.mode], &new.modes[mode]);
        // A value that the host left at the mode's own follows an edit of the mode.
        let follow = |chosen: u32, was: u32, now: u32| if chosen == was { now } else { chosen };
        Self {
            mode,
            map: self.map.carried_over(old, new).unwrap_or(defaults.map.into()),
            weapon: new.weapons.carry_over(self.weapon, &old.weapons).unwrap_or(defaults.weapon),
            skill: new.skills.carry_over(self.skill, &old.skills).unwrap_or(defaults.skill),
            duration_seconds: follow(self.duration_seconds, was.clock_seconds, now.clock_seconds),
            target: follow(self.target, was.target, now.target),
            ..self
        }
    }
}
