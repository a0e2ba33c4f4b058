//! Keeping two teams even.

use bankshot_content::Content;

use super::{Member, Phase, Room};
use crate::{PlayerId, Team};

impl Room {
    fn on_team(&self, team: Team) -> impl DoubleEndedIterator<Item = &Member> {
        self.seated().filter(move |member| member.team == Some(team))
    }

    pub(super) fn people_on(&self, team: Team) -> usize {
        self.on_team(team).filter(|member| member.bot.is_none()).count()
    }

    /// The team that is short of players (of equals, short of people), and by how many.
    fn smaller_team(&self) -> (Team, usize) {
        let [first, second] = Team::BOTH.map(|t| (self.on_team(t).count(), self.people_on(t)));
        (if first <= second { Team::First } else { Team::Second }, first.0.abs_diff(second.0))
    }

    fn latest_on(&self, team: Team, is_wanted: impl Fn(&Member) -> bool) -> Option<PlayerId> {
        self.on_team(team).rev().find(|member| is_wanted(member)).map(|member| member.id)
    }

    fn move_to(&mut self, id: PlayerId, team: Team) {
        if let Some(member) = self.member_mut(id) {
            member.team = Some(team);
        }
    }

    /// Gives everyone seated a team if the mode has teams, and evens them as far as the phase allows.
    pub(super) fn arrange_teams(&mut self, content: &Content) {
        let has_teams = content.modes[self.settings.mode].teams;
        for member in self.members.iter_mut().filter(|member| !has_teams || !member.is_seated) {
            member.team = None;
        }
        if !has_teams {
            return;
        }
        let unplaced: Vec<_> = self.seated().filter(|m| m.team.is_none()).map(|m| m.id).collect();
        for id in unplaced {
            self.move_to(id, self.smaller_team().0);
        }
        if !matches!(self.phase, Phase::Intermission | Phase::FinalShot | Phase::Results) {
            self.even_people();
        }
        match self.phase {
            Phase::Lobby => self.move_over(|member| member.bot.is_some()),
            Phase::Countdown => {
                self.fill_in(content);
                self.move_over(|_| true);
            }
            Phase::Play => self.fill_in(content),
            Phase::Intermission | Phase::FinalShot | Phase::Results => {}
        }
    }

    /// Moves the latest people who chose no team, so that people face people before they face bots.
    fn even_people(&mut self) {
        let may_move = |member: &Member| member.bot.is_none() && !member.has_chosen_team;
        for team in Team::BOTH {
            while self.people_on(team) > self.people_on(team.other()) + 1
                && let Some(id) = self.latest_on(team, may_move)
            {
                self.move_to(id, team.other());
                // A bot changes places with them, so that the teams stay as large as they were.
                if let Some(bot) = self.latest_on(team.other(), |member| member.bot.is_some()) {
                    self.move_to(bot, team);
                }
            }
        }
    }

    /// Moves the latest members that `may_move` until the teams differ by one at most.
    fn move_over(&mut self, may_move: impl Fn(&Member) -> bool) {
        while let (smaller, 2..) = self.smaller_team()
            && let Some(id) = self.latest_on(smaller.other(), &may_move)
        {
            self.move_to(id, smaller);
        }
    }

    /// Evens the teams by dropping fillers from the larger, or adding them to the smaller.
    /// A mode may have fillers take every seat first.
    fn fill_in(&mut self, content: &Content) {
        let even_seats = self.seats(content) / 2 * 2;
        while content.modes[self.settings.mode].fills_seats && self.seated().count() < even_seats {
            self.add_filler(Some(self.smaller_team().0), content);
        }
        while let (smaller, 1..) = self.smaller_team() {
            if let Some(spare) = self.latest_on(smaller.other(), |member| member.is_filler) {
                self.remove_without_reseating(spare);
            } else if self.add_filler(Some(smaller), content).is_none() {
                break;
            }
        }
    }

    pub(super) fn add_filler(&mut self, team: Option<Team>, content: &Content) -> Option<PlayerId> {
        let bot = Some(self.settings.skill);
        self.seat_bot(Member { bot, team, is_filler: true, ..Member::default() }, content)
    }
}
