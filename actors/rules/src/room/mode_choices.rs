//! What a change of mode does to the other settings.

use bankshot_content::{Content, Id, Mode, Weapon};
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
}

impl ModeChoices {
    /// What came with the old mode goes with it, and what the host chose stays.
    pub(super) fn for_mode(mut self, id: Id<Mode>, content: &Content) -> Self {
        if id == self.mode {
            return self;
        }
        let (mode, old) = (&content.modes[id], &content.modes[self.mode]);
        let defaults = content.tuning.defaults;
        if old.map.is_some() && old.map == self.map.file() {
            self.map = defaults.map.into();
        }
        if old.weapon == Some(self.weapon) {
            self.weapon = defaults.weapon;
        }
        Self {
            mode: id,
            map: mode.map.map_or(self.map, MapChoice::File),
            weapon: mode.weapon.unwrap_or(self.weapon),
            duration_seconds: mode.clock_seconds,
            target: mode.target,
            first_to: mode.first_to,
            new_arenas: mode.new_arenas,
            power_ups: mode.power_ups && (self.power_ups || !old.power_ups),
            weapon_pickups: mode.weapon_pickups,
            shrinking: mode.shrinking || (self.shrinking && !old.shrinking),
        }
    }
}
