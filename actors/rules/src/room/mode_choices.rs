//! What a change of mode does to the other settings.

use bankshot_content::{BotSkill, Content, Id, LobbyRules, Mode, Weapon};
use serde::{Deserialize, Serialize};

use crate::MapChoice;

/// The settings that a change of mode can touch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModeChoices {
    pub(super) mode: Id<Mode>,
    pub(super) map: MapChoice,
    pub(super) weapon: Id<Weapon>,
    pub(super) duration_seconds: u32,
    pub(super) target: u32,
    pub(super) first_to: u8,
    pub(super) new_arenas: bool,
    pub(super) power_ups: bool,
    pub(super) weapon_pickups: bool,
    pub(super) shrinking: bool,
    pub(super) house: HouseChoices,
}

/// Those that only a mode with house rules touches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct HouseChoices {
    pub(super) skill: Id<BotSkill>,
    pub(super) speed_percent: u8,
    pub(super) deflect: bool,
    pub(super) sudden_death: bool,
    pub(super) kits: bool,
    pub(super) orb_blocking: bool,
    pub(super) friendly_fire: bool,
}

impl HouseChoices {
    pub(super) fn of(mode: &Mode, content: &Content) -> Self {
        let rules = mode.lobby.unwrap_or_default();
        let LobbyRules {
            speed_percent,
            deflect,
            sudden_death,
            kits,
            orb_blocking,
            friendly_fire,
            ..
        } = rules;
        let skill = rules.skill.unwrap_or(content.tuning.defaults.skill);
        Self { skill, speed_percent, deflect, sudden_death, kits, orb_blocking, friendly_fire }
    }
}

/// The map that choosing `mode` chooses.
pub(super) fn map_of(mode: &Mode) -> Option<MapChoice> {
    match mode.lobby.unwrap_or_default() {
        LobbyRules { random_map: true, .. } => Some(MapChoice::Random),
        LobbyRules { map, .. } => map.or(mode.map).map(MapChoice::File),
    }
}

impl ModeChoices {
    /// What came with the old mode goes with it, and what the host chose stays.
    pub(super) fn for_mode(mut self, id: Id<Mode>, content: &Content) -> Self {
        if id == self.mode {
            return self;
        }
        let (mode, old) = (&content.modes[id], &content.modes[self.mode]);
        let defaults = content.tuning.defaults;
        if map_of(old) == Some(self.map) {
            self.map = defaults.map.into();
        }
        if old.weapon == Some(self.weapon) {
            self.weapon = defaults.weapon;
        }
        if mode.lobby.is_some() || old.lobby.is_some() {
            self.house = HouseChoices::of(mode, content);
            self.power_ups = mode.power_ups;
            self.shrinking = mode.shrinking;
        }
        Self {
            mode: id,
            map: map_of(mode).unwrap_or(self.map),
            weapon: mode.weapon.unwrap_or(self.weapon),
            duration_seconds: mode.clock_seconds,
            target: mode.target,
            first_to: mode.first_to,
            new_arenas: mode.new_arenas,
            power_ups: mode.power_ups && (self.power_ups || !old.power_ups),
            weapon_pickups: mode.weapon_pickups,
            shrinking: mode.shrinking || (self.shrinking && !old.shrinking),
            house: self.house,
        }
    }
}
