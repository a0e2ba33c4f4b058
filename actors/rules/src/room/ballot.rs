//! Which map comes next: the rotation, the vote in the results, and the draw for a new round.

use bankshot_content::Content;

use super::Room;
use crate::{MapChoice, generator};

/// A rematch, and the next two maps.
pub const BALLOT_MAPS: usize = 3;
/// One ballot in this many offers a generated arena.
const RANDOM_EVERY: u32 = 3;
const MAX_DRAWN_MAPS: usize = 32;

impl Room {
    /// The votes for each map on the ballot.
    pub fn vote_counts(&self) -> Vec<usize> {
        let votes_for = |index| self.members.iter().filter(|m| m.vote == Some(index as u8)).count();
        (0..self.ballot.len()).map(votes_for).collect()
    }

    /// The map that leads the vote outright; or else the same again, or the next of a rotation.
    pub fn chosen_map(&self) -> MapChoice {
        self.voted_map().or(self.next_in_rotation()).unwrap_or(self.settings.map)
    }

    /// It may be the present map again.
    pub fn next_in_rotation(&self) -> Option<MapChoice> {
        self.rotation_ahead().next().map(|(_, map)| map)
    }

    fn voted_map(&self) -> Option<MapChoice> {
        let counts = self.vote_counts();
        let most = counts.iter().max().filter(|&&most| most > 0)?;
        let mut leaders = self.ballot.iter().zip(&counts).filter(|&(_, count)| count == most);
        match (leaders.next(), leaders.next()) {
            (Some((&map, _)), None) => Some(map),
            _ => None,
        }
    }

    /// Goes on to the chosen map. A rematch that the rotation does not call for leaves it where it is.
    pub(super) fn take_chosen_map(&mut self) {
        let chosen = self.chosen_map();
        let is_rematch = chosen == self.settings.map && self.next_in_rotation() != Some(chosen);
        let entry = self.rotation_ahead().find(|&(_, map)| map == chosen);
        if !is_rematch && let Some((index, _)) = entry {
            self.rotation_index = index;
        }
        self.settings.map = chosen;
    }

    /// Goes on to the rotation's next map, or else to one that suits the room and has not come lately.
    pub(super) fn draw_next_map(&mut self, content: &Content) {
        self.settings.random_seed = self.next_random_seed();
        let next = self.rotation_ahead().next();
        if let Some((index, map)) = next {
            self.rotation_index = index;
            self.settings.map = map;
            return;
        }
        let mut maps = self.suitable_maps(content);
        maps.retain(|map| map.seats(content) >= self.seated().count());
        self.drawn_maps.push(self.settings.map);
        // At least a third of them are always left to draw from.
        let remembered = (maps.len() * 2 / 3).min(MAX_DRAWN_MAPS);
        self.drawn_maps.drain(..self.drawn_maps.len().saturating_sub(remembered));
        maps.retain(|map| !self.drawn_maps.contains(map));
        self.settings.map = self.rng().choice(maps).unwrap_or(self.settings.map);
    }

    /// The seed of the arena that a vote for [`MapChoice::Random`] leads to.
    pub fn next_random_seed(&self) -> u32 {
        generator::sized_for(
            generator::seed_after(self.settings.random_seed.into()),
            self.seated().count(),
        )
    }

    /// Each entry of the rotation once, with its index, from the one after the present map.
    fn rotation_ahead(&self) -> impl Iterator<Item = (usize, MapChoice)> {
        let entries = self.rotation.iter().copied().enumerate();
        let count = self.rotation.len();
        // The leader may have picked another map than the rotation's.
        let mut from_here =
            entries.clone().cycle().skip(self.rotation_index.min(count)).take(count);
        let present = from_here.find(|&(_, map)| map == self.settings.map);
        entries.cycle().skip(present.map_or(0, |(index, _)| index + 1)).take(count)
    }

    pub(super) fn next_ballot(&self, content: &Content) -> Vec<MapChoice> {
        let mut maps: Vec<_> = self.rotation_ahead().map(|(_, map)| map).collect();
        if maps.is_empty() && content.modes[self.settings.mode].map.is_none() {
            maps = self.suitable_maps(content);
            if self.settings.map.file().is_none()
                || self.matches_played.is_multiple_of(RANDOM_EVERY)
            {
                maps.insert(maps.len().min(BALLOT_MAPS - 2), MapChoice::Random);
            }
        }
        if self.party.is_some() {
            maps.clear();
        }
        let mut ballot = vec![self.settings.exact_map()];
        for map in maps {
            if ballot.len() < BALLOT_MAPS && !ballot.contains(&map) {
                ballot.push(map);
            }
        }
        ballot
    }

    /// The other maps that suit this many, from the one after the present map. Each ballot starts
    /// further along, so that a room that keeps to one map still gets to see them all.
    fn suitable_maps(&self, content: &Content) -> Vec<MapChoice> {
        let (present, players) = (self.settings.map.file(), self.seated().count());
        // A map that was made for one mode is not offered for the others.
        let is_shared = |map| content.modes.iter().all(|(_, mode)| mode.map != Some(map));
        let is_offered = |&map: &_| Some(map) != present && is_shared(map);
        let mut maps: Vec<_> = content.maps.ids().filter(is_offered).collect();
        if maps.iter().any(|&map| content.maps[map].suits(players)) {
            maps.retain(|&map| content.maps[map].suits(players));
        }
        let passed = maps.partition_point(|&map| Some(map) < present);
        let seen = (BALLOT_MAPS - 1)
            * (self.matches_played.saturating_sub(1) as usize % maps.len().max(1));
        let first = (passed + seen).checked_rem(maps.len()).unwrap_or(0);
        maps.rotate_left(first);
        maps.into_iter().map(MapChoice::File).collect()
    }
}
