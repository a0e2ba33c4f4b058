//! When the lobby starts a match, and what it does about those who never ready.

use bankshot_content::Content;

use super::{Member, Room};
use crate::{PlayerId, Tick};

/// The room is its host's to start, so others wait this many times as long for a host who does nothing.
const HOST_PATIENCE: Tick = 3;

impl Member {
    fn holds_lobby_up(&self) -> bool {
        self.is_present() && self.is_seated && !self.is_ready
    }
}

impl Room {
    /// Whether there is anyone to play against: a team mode can always call in a bot, and a
    /// cooperative one needs no opponent.
    pub fn has_enough_players(&self, content: &Content) -> bool {
        let players = self.seated().filter(|member| !member.is_away()).count();
        players > usize::from(self.needs_rivals(content))
    }

    pub(super) fn needs_rivals(&self, content: &Content) -> bool {
        !content.modes[self.settings.mode].teams && !self.is_cooperative(content)
    }

    /// Notes that someone has asked or said something. A host who does is not idle.
    pub fn note_activity(&mut self, id: PlayerId) {
        if self.is_own_host_unready() && self.host == Some(self.owner_of(id)) {
            self.waiting_since = None;
        }
    }

    /// One tick of the lobby.
    pub(super) fn run_lobby(&mut self, tick: Tick, content: &Content) {
        let is_overdue = self.time_the_unready(tick, content);
        if is_overdue {
            self.bench_the_unready(content);
        }
        let has_ready_player = self.present().any(|person| person.is_seated && person.is_ready);
        if is_overdue && has_ready_player {
            if !self.has_enough_players(content) {
                self.add_filler(None, content);
            }
            self.begin_countdown(tick, content);
        } else if self.has_enough_players(content)
            && self.has_enough_people()
            && (has_ready_player || self.min_people == 0)
            && !self.members.iter().any(Member::holds_lobby_up)
        {
            self.begin_countdown(tick, content);
        }
    }

    fn has_enough_people(&self) -> bool {
        self.present().count() >= self.min_people.into()
    }

    fn is_own_host_unready(&self) -> bool {
        self.own_host().and_then(|id| self.member(id)).is_some_and(Member::holds_lobby_up)
    }

    /// Runs one timer for the whole lobby, so that a newcomer does not put it back. Says whether it is up.
    fn time_the_unready(&mut self, tick: Tick, content: &Content) -> bool {
        let is_waiting = |person: &&Member| {
            if person.is_seated { person.is_ready } else { !person.wants_to_watch }
        };
        let waiting = self.present().filter(is_waiting).count();
        let (fewest_waiting, patience) =
            if self.is_own_host_unready() { (2, HOST_PATIENCE) } else { (1, 1) };
        let is_counting = waiting >= fewest_waiting
            && self.has_enough_people()
            && self.members.iter().any(Member::holds_lobby_up);
        self.waiting_since = is_counting.then(|| self.waiting_since.unwrap_or(tick));

        let warning = Tick::from(content.tuning.timing.unready);
        let deadline = self.waiting_since.map(|since| since + patience * warning);
        let shown = deadline.filter(|&deadline| deadline <= tick + warning);
        for member in &mut self.members {
            member.unready_until = if member.holds_lobby_up() { shown } else { None };
        }
        deadline.is_some_and(|deadline| deadline <= tick)
    }

    /// They watch instead, or leave if there is no place for that. The controls go to someone who plays.
    fn bench_the_unready(&mut self, content: &Content) {
        let leader = self.leader();
        let unready = self.members.iter().filter(|member| member.holds_lobby_up());
        let mut unready: Vec<_> = unready.map(|member| member.id).collect();
        // The host cannot leave, and so has the first claim to a place.
        unready.sort_by_key(|&id| Some(id) != self.host);
        for &id in &unready {
            let is_seat_wanted = self.members.iter().any(|it| !it.is_seated && !it.wants_to_watch);
            let has_place = is_seat_wanted || self.has_place_to_watch();
            let is_host = Some(id) == self.host;
            match self.member_mut(id) {
                Some(idle) if has_place => idle.wants_to_watch = true,
                _ if is_host => {}
                _ => self.remove_without_reseating(id),
            }
            self.reseat(content);
        }
        if leader.is_some_and(|leader| unready.contains(&leader)) {
            self.passed_controls = self.longest_present_player();
        }
        self.stop_lobby_timer();
    }

    pub(super) fn stop_lobby_timer(&mut self) {
        self.waiting_since = None;
        for member in &mut self.members {
            member.unready_until = None;
        }
    }
}
