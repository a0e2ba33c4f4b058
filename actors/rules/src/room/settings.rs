//! What the host chooses in the lobby.

use bankshot_content::{
    BotSkill, Content, Id, MAX_CLOCK_SECONDS, MAX_FIRST_TO, Mode, SPEED_PERCENT, Weapon,
};
use serde::{Deserialize, Serialize};

use super::mode_choices::{HouseChoices, ModeChoices, map_of};
use crate::{MapChoice, TimeScale};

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
    pub deflect: bool,
    /// The rounds that win the match. With 1 it has no rounds.
    pub first_to: u8,
    /// Each round is on another map.
    pub new_arenas: bool,
    /// A round that is level when its time is up goes on until someone leads.
    pub sudden_death: bool,
    /// A start is that of a party, which chooses its own modes and maps.
    pub party: bool,
    /// What was chosen before the host began to step through the modes.
    pub browsed_from: Option<ModeChoices>,
}

/// One change to the [`Settings`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SettingChange {
    /// Also sets the [`ModeChoices`] to the mode's own. Going back to the first mode restores them.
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
    Deflect(bool),
    FirstTo(u8),
    NewArenas(bool),
    SuddenDeath(bool),
    Party(bool),
}

impl Settings {
    /// The content's defaults.
    pub fn new(content: &Content) -> Self {
        let defaults = content.tuning.defaults;
        let mode = &content.modes[defaults.mode];
        let house = HouseChoices::of(mode, content);
        Self {
            mode: defaults.mode,
            map: map_of(mode).unwrap_or(defaults.map.into()),
            random_seed: 0,
            weapon: mode.weapon.unwrap_or(defaults.weapon),
            skill: house.skill,
            duration_seconds: mode.clock_seconds,
            target: mode.target,
            friendly_fire: house.friendly_fire,
            orb_blocking: house.orb_blocking,
            power_ups: mode.power_ups,
            weapon_pickups: mode.weapon_pickups,
            kits: house.kits,
            speed_percent: house.speed_percent,
            shrinking: mode.shrinking,
            deflect: house.deflect,
            first_to: mode.first_to,
            new_arenas: mode.new_arenas,
            sudden_death: house.sudden_death,
            party: false,
            browsed_from: None,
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

    /// The arena that is played, which is never [`MapChoice::Random`].
    pub fn exact_map(&self) -> MapChoice {
        self.generator_seed().map_or(self.map, MapChoice::Generated)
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
        let before = self.mode_choices();
        match setting {
            SettingChange::Mode(id) if content.modes.contains(id) => {
                let first = self.browsed_from.unwrap_or(before);
                self.browsed_from = (id != first.mode).then_some(first);
                return self.set_mode_choices(first.for_mode(id, content));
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
            SettingChange::Deflect(on) => self.deflect = on,
            SettingChange::FirstTo(rounds) => self.first_to = rounds.clamp(1, MAX_FIRST_TO),
            SettingChange::NewArenas(on) => self.new_arenas = on,
            SettingChange::SuddenDeath(on) => self.sudden_death = on,
            SettingChange::Party(on) => self.party = on,
        }
        if self.mode_choices() != before {
            self.browsed_from = None;
        }
    }

    fn mode_choices(&self) -> ModeChoices {
        ModeChoices {
            mode: self.mode,
            map: self.map,
            weapon: self.weapon,
            duration_seconds: self.duration_seconds,
            target: self.target,
            first_to: self.first_to,
            new_arenas: self.new_arenas,
            power_ups: self.power_ups,
            weapon_pickups: self.weapon_pickups,
            shrinking: self.shrinking,
            house: HouseChoices {
                skill: self.skill,
                speed_percent: self.speed_percent,
                deflect: self.deflect,
                sudden_death: self.sudden_death,
                kits: self.kits,
                orb_blocking: self.orb_blocking,
                friendly_fire: self.friendly_fire,
            },
        }
    }

    fn set_mode_choices(&mut self, choices: ModeChoices) {
        self.mode = choices.mode;
        self.map = choices.map;
        self.weapon = choices.weapon;
        self.duration_seconds = choices.duration_seconds;
        self.target = choices.target;
        self.first_to = choices.first_to;
        self.new_arenas = choices.new_arenas;
        self.power_ups = choices.power_ups;
        self.weapon_pickups = choices.weapon_pickups;
        self.shrinking = choices.shrinking;
        self.skill = choices.house.skill;
        self.speed_percent = choices.house.speed_percent;
        self.deflect = choices.house.deflect;
        self.sudden_death = choices.house.sudden_death;
        self.kits = choices.house.kits;
        self.orb_blocking = choices.house.orb_blocking;
        self.friendly_fire = choices.house.friendly_fire;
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
            first_to: if self.first_to == was.first_to { now.first_to } else { self.first_to },
            browsed_from: None,
            ..self
        }
    }
}
