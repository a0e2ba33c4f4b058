//! A party: short matches in different modes, one after another, up to a podium.

use std::cmp::Reverse;

use bankshot_content::{Content, Id, Mode};

use super::{MAX_MEMBERS, MatchResult, Party, PartyScore, Room, SettingChange, Settings};
use crate::{MapChoice, PlayerId, modes::has_respawns};

impl PartyScore {
    fn merit(&self) -> (u16, u8) {
        (self.points, self.wins)
    }
}

impl Party {
    pub fn new(playlist: Vec<Id<Mode>>, lobby_settings: Settings) -> Self {
        Self { playlist, played: 0, scores: Vec::new(), lobby_settings }
    }

    /// Whether its last match has been played.
    pub fn is_over(&self) -> bool {
        usize::from(self.played) >= self.playlist.len()
    }

    /// The mode of the match that has no result yet.
    pub fn next_mode(&self) -> Option<Id<Mode>> {
        self.playlist.get(usize::from(self.played)).copied()
    }

    /// From 0. Those who are level share one.
    pub fn place_of(&self, score: &PartyScore) -> usize {
        self.scores.iter().filter(|other| other.merit() > score.merit()).count()
    }

    /// Whether nobody is ahead of them, and somebody is behind.
    pub fn wears_crown(&self, player: PlayerId) -> bool {
        let Some(score) = self.scores.iter().find(|score| score.player == player) else {
            return false;
        };
        self.place_of(score) == 0 && self.scores.iter().any(|other| other.merit() < score.merit())
    }
}

impl Room {
    /// Draws a playlist, unless no mode is fit for a party of this many.
    pub(super) fn begin_party(&mut self, content: &Content) {
        let players = self.members.iter().filter(|member| !member.wants_to_watch).count();
        let fits = |&id: &Id<Mode>| {
            let mode = &content.modes[id];
            // Bots even the teams.
            let suits = |map| content.maps[map].suits(players.next_multiple_of(2));
            mode.party.is_some()
                && mode.seats >= self.seated().count()
                && mode.map.is_none_or(suits)
        };
        let mut modes: Vec<_> = content.modes.ids().filter(fits).collect();
        self.rng().shuffle(&mut modes);
        modes.truncate(content.tuning.party.matches.into());
        // The finale is every player for themselves.
        if let Some(finale) = modes.iter().rposition(|&id| !content.modes[id].teams) {
            modes[finale..].rotate_left(1);
        }
        // In the first match, nobody who has yet to find their feet is out after one shot.
        if let Some(opener) = modes.iter().position(|&id| has_respawns(&content.modes[id])) {
            modes[..=opener].rotate_right(1);
        }
        if !modes.is_empty() {
            self.party = Some(Party::new(modes, self.settings));
        }
    }

    /// Sets the room up for the party's next match.
    pub(super) fn choose_party_match(&mut self, content: &Content) {
        let Some((party, id)) = self.party.as_ref().and_then(|it| Some((it, it.next_mode()?)))
        else {
            return;
        };
        let mode = &content.modes[id];
        // The next map is drawn from the last, so that none comes twice running.
        let Settings { map, random_seed, .. } = self.settings;
        self.settings = Settings { map, random_seed, browsed_from: None, ..party.lobby_settings };
        let short = mode.party;
        let changes = [
            SettingChange::Mode(id),
            SettingChange::DurationSeconds(
                short.and_then(|it| it.clock_seconds).unwrap_or(mode.clock_seconds),
            ),
            SettingChange::Target(short.and_then(|it| it.target).unwrap_or(mode.target)),
            SettingChange::FirstTo(short.and_then(|it| it.first_to).unwrap_or(mode.first_to)),
        ];
        for change in changes {
            self.settings.set(change, content);
        }
        match mode.map {
            Some(map) => self.settings.map = MapChoice::File(map),
            None => self.draw_next_map(content),
        }
    }

    pub(super) fn award_party_points(&mut self, result: &MatchResult, content: &Content) {
        let Some(mut party) = self.party.take() else { return };
        let totals = result.totals();
        party.played = party.played.saturating_add(1);
        party.scores.retain(|score| self.anyone(score.player).is_some());
        for score in &mut party.scores {
            score.gained = 0;
        }
        for member in self.seated().filter(|member| !member.is_filler) {
            if totals.score(member.id).is_none() {
                continue;
            }
            let mut known = party.scores.extract_if(.., |score| score.player == member.id);
            let old = known.next().unwrap_or_default();
            drop(known);
            let place = totals.place_of(member.side());
            let gained = content.tuning.party.points.get(place).copied().unwrap_or(0);
            party.scores.push(PartyScore {
                player: member.id,
                points: old.points.saturating_add(gained),
                gained,
                wins: old.wins.saturating_add((result.winner == Some(member.side())).into()),
            });
        }
        party.scores.sort_by_key(|score| Reverse(score.merit()));
        party.scores.truncate(MAX_MEMBERS);
        self.party = Some(party);
    }

    pub(super) fn end_party(&mut self) {
        if let Some(party) = self.party.take() {
            self.settings = party.lobby_settings;
        }
    }

    /// See [`carry_over`](Self::carry_over).
    pub(super) fn carry_party_over(&mut self, old: &Content, new: &Content) {
        let Some(party) = &mut self.party else { return };
        party.lobby_settings = party.lobby_settings.carried_over(old, new);
        for mode in &mut party.playlist {
            *mode = new.modes.carry_over(*mode, &old.modes).unwrap_or(new.tuning.defaults.mode);
        }
    }
}
