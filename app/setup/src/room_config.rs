//! From the flags of a match to a room's configuration.

use std::{path::Path, sync::Arc};

use anyhow::Result;
use bankshot_console::UsageError;
use bankshot_content::{CatalogEntry, Content, Map};
use bankshot_host::{Pacing, RoomConfig};
use bankshot_rules::{MapChoice, Room, SettingChange, Settings, generate_map, seed_after};

use crate::MatchArgs;

pub fn is_path(map: &str) -> bool {
    map.contains(std::path::is_separator) || map.to_lowercase().ends_with(".toml")
}

/// The map that `--map` names: by id, as `random`, or as the file that the loader has laid over the rest.
pub fn find_map(content: &Content, map: &str) -> Result<MapChoice> {
    let stem = Path::new(map).file_stem().unwrap_or_default().to_string_lossy();
    MapChoice::find(if is_path(map) { &stem } else { map }, content).map_err(UsageError::from)
}

/// The map of a choice, outside any room. For `random` it is a new one each time.
pub fn open_map(content: &Content, map: MapChoice) -> CatalogEntry<Map> {
    match map {
        MapChoice::File(id) => content.maps[id].clone(),
        MapChoice::Generated(seed) => generate_map(seed, content),
        MapChoice::Random => generate_map(seed_after(fastrand::u64(..)), content),
    }
}

/// Who a room is for, which decides how many bots it has and whom it waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomPurpose {
    Practice,
    Hosting,
    Simulation,
}

impl MatchArgs {
    pub fn room(&self, content: &Arc<Content>, purpose: RoomPurpose) -> Result<RoomConfig> {
        let find_skill = |id: &String| content.skills.find(id).map_err(UsageError::from);
        let mut skills = self.skill.iter().map(find_skill).collect::<Result<Vec<_>>>()?;
        let mut settings = self.settings(content)?;
        match skills.first() {
            Some(&first) => settings.skill = first,
            None => skills.push(settings.skill),
        }

        let room = Room::new(settings, 0);
        if room.has_rounds() && room.is_cooperative(content) {
            let mode = content.modes[settings.mode].id();
            return Err(UsageError::from(format!(
                "{mode} has no winner, so --first-to can only be 1"
            )));
        }
        let seats = room.seats(content);
        let (usual, least, most) = match purpose {
            RoomPurpose::Practice if room.is_cooperative(content) => (0, 0, seats - 1),
            RoomPurpose::Simulation if room.is_cooperative(content) => (1, 1, seats),
            RoomPurpose::Practice => (3, 0, seats - 1),
            RoomPurpose::Hosting => (0, 0, seats),
            RoomPurpose::Simulation => (4, 2, seats),
        };
        let (mode, map) = (content.modes[settings.mode].id(), settings.map.id(content));
        let limit = format!("{mode} on {map} has {seats} seats");
        let usual = if usual > 0 { skills.len().max(usual).min(most) } else { 0 };
        let bots = self.bots.map_or(usual, usize::from);
        if !(least..=most).contains(&bots) {
            return Err(UsageError::from(format!(
                "there can be at least {least} and at most {most} bots here, not {bots}: {limit}"
            )));
        }
        let min_people = match purpose {
            RoomPurpose::Practice => 1,
            RoomPurpose::Hosting => self.min_players.unwrap_or(1),
            RoomPurpose::Simulation => 0,
        };
        if usize::from(min_people) > seats {
            let cause = format!("--min-players must be {seats} at most: {limit}");
            return Err(UsageError::from(cause));
        }
        let seed = self.seed.unwrap_or_else(|| fastrand::u32(..).into());
        Ok(RoomConfig {
            bots: skills.into_iter().cycle().take(bots).collect(),
            min_people,
            pacing: Pacing::RealTime,
            ..RoomConfig::new(content.clone(), settings, seed)
        })
    }

    fn settings(&self, content: &Content) -> Result<Settings> {
        let mode = self.mode.as_ref().map(|id| content.modes.find(id));
        let map = self.map.as_ref().map(|map| find_map(content, map)).transpose()?;
        let weapon = self.weapon.as_ref().map(|id| content.weapons.find(id));
        let changes = [
            mode.transpose().map_err(UsageError::from)?.map(SettingChange::Mode),
            map.map(SettingChange::Map),
            weapon.transpose().map_err(UsageError::from)?.map(SettingChange::Weapon),
            self.duration.map(SettingChange::DurationSeconds),
            self.target.map(SettingChange::Target),
            // A map that is named is played as written, in every round.
            map.map(|_| SettingChange::NewArenas(false)),
            self.first_to.map(SettingChange::FirstTo),
            self.sudden_death.then_some(SettingChange::SuddenDeath(true)),
            self.party.then_some(SettingChange::Party(true)),
            self.no_deflect.then_some(SettingChange::Deflect(false)),
            self.kits.then_some(SettingChange::Kits(true)),
            self.speed.map(SettingChange::SpeedPercent),
            self.friendly_fire.then_some(SettingChange::FriendlyFire(true)),
            self.shrinking.then_some(SettingChange::Shrinking(true)),
            self.no_blocking.then_some(SettingChange::OrbBlocking(false)),
            self.no_pickups.then_some(SettingChange::PowerUps(false)),
            self.no_pickups.then_some(SettingChange::WeaponPickups(false)),
        ];
        let mut settings = Settings::new(content);
        for change in changes.into_iter().flatten() {
            settings.set(change, content);
        }
        Ok(settings)
    }
}
