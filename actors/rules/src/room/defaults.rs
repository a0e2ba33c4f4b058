//! What a host's flags say of a room, and going back to that.

use bankshot_content::{BotSkill, Content, Id};

use super::{Phase, Room, Settings};
use crate::{MapChoice, Tick};

#[derive(Clone, Debug, PartialEq)]
pub struct RoomDefaults {
    pub settings: Settings,
    /// One bot for each, as far as there are seats.
    pub bots: Vec<Id<BotSkill>>,
    pub min_people: u8,
    pub has_leader: bool,
    pub rotation: Vec<MapChoice>,
}

impl Room {
    /// Undoes every change to the settings and the bots. Only a lobby can do that.
    pub fn apply_defaults(&mut self, defaults: &RoomDefaults, content: &Content) {
        debug_assert_eq!(self.phase, Phase::Lobby, "settings change only in the lobby");
        self.settings = Settings { random_seed: self.settings.random_seed, ..defaults.settings };
        self.min_people = defaults.min_people;
        self.has_leader = defaults.has_leader;
        self.rotation.clone_from(&defaults.rotation);
        self.rotation_index = 0;

        // A bot that is wanted stays, so that nobody is told that it left and came back.
        self.benched_bots.clone_from(&defaults.bots);
        let bots: Vec<_> = self.members.iter().filter_map(|it| Some((it.id, it.bot?))).collect();
        for (id, skill) in bots {
            match self.benched_bots.iter().position(|&wanted| wanted == skill) {
                Some(index) => drop(self.benched_bots.remove(index)),
                None => self.remove_without_reseating(id),
            }
        }
        self.reseat(content);
    }

    /// Makes it a room that no visitor has a hold on: nobody is in it, and anyone can come.
    pub fn reopen(&mut self, tick: Tick, content: &Content) {
        while let Some(person) = self.members.iter().find(|member| member.bot.is_none()) {
            self.remove_without_reseating(person.owner());
        }
        self.opening_id = self.opening_id.wrapping_add(1);
        self.is_locked = false;
        self.invite_password = 0;
        // Bots that play by themselves may finish their match.
        if self.phase != Phase::Lobby && self.min_people > 0 {
            self.return_to_lobby(tick, content);
        }
        self.reseat(content);
    }
}
