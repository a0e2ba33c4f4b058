//! Which map comes next: the rotation, and the vote in the results.

use bankshot_content::{Content, Id, Map};

use super::Room;

/// A rematch, and the next two maps.
const BALLOT_MAPS: usize = 3;

impl Room {
    /// The votes for each map on the ballot.
    pub fn vote_counts(&self) -> Vec<usize> {
        let votes_for = |index| self.members.iter().filter(|m| m.vote == Some(index as u8)).count();
        (0..self.ballot.len()).map(votes_for).collect()
    }

    /// The map that leads the vote outright; or else the same again, or the next of a rotation.
    pub fn chosen_map(&self) -> Id<Map> {
        self.voted_map().or(self.next_in_rotation()).unwrap_or(self.settings.map)
    }

    /// It may be the present map again.
    pub fn next_in_rotation(&self) -> Option<Id<Map>> {
        self.rotation_ahead().next().map(|(_, map)| map)
    }

    fn voted_map(&self) -> Option<Id<Map>> {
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

    /// Each entry of the rotation once, with its index, from the one after the present map.
    fn rotation_ahead(&self) -> impl Iterator<Item = (usize, Id<Map>)> {
        let entries = self.rotation.iter().copied().enumerate();
        let count = self.rotation.len();
        // The leader may have picked another map than the rotation's.
        let mut from_here =
            entries.clone().cycle().skip(self.rotation_index.min(count)).take(count);
        let present = from_here.find(|&(_, map)| map == self.settings.map);
        entries.cycle().skip(present.map_or(0, |(index, _)| index + 1)).take(count)
    }

    pub(super) fn next_ballot(&self, content: &Content) -> Vec<Id<Map>> {
        let mut maps: Vec<_> = self.rotation_ahead().map(|(_, map)| map).collect();
        if maps.is_empty() && content.modes[self.settings.mode].map.is_none() {
            // A map that was made for one mode is not offered for the others.
            let is_shared = |&map: &Id<Map>| content.modes.iter().all(|(_, m)| m.map != Some(map));
            let is_offered = |map: &Id<Map>| *map == self.settings.map || is_shared(map);
            maps.extend(content.maps.ids().filter(is_offered));
            let present = maps.iter().position(|&map| map == self.settings.map);
            maps.rotate_left(present.unwrap_or(0));
        }
        let mut ballot = vec![self.settings.map];
        for map in maps {
            if ballot.len() < BALLOT_MAPS && !ballot.contains(&map) {
                ballot.push(map);
            }
        }
        ballot
    }
}
