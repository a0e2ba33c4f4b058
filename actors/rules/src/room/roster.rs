//! Who is in the room, and who of them has a seat.

use bankshot_content::{BotSkill, Content, Id, MAX_SEATS};
use serde::{Deserialize, Serialize};

use super::{FinalShot, MAX_DEPARTED, MAX_SPECTATORS, Member, Phase, PlayerProfile, Room};
use crate::{MapChoice, PlayerId, Tick, generator, names::unique_name};

/// Bots come and go far more often than people, and must not push them out of the departed.
const MAX_DEPARTED_BOTS: usize = MAX_SEATS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("the room is full: all {seats} seats and {MAX_SPECTATORS} places to watch are taken")]
pub struct RoomFull {
    pub seats: usize,
}

impl Room {
    /// Lets a person in: to a free seat, or a bot's, or else to watch. If they were here before, as
    /// `earlier`, they are that player again.
    pub fn admit(
        &mut self,
        profile: &PlayerProfile,
        key: &[u8; 32],
        earlier: Option<PlayerId>,
        content: &Content,
    ) -> Result<PlayerId, RoomFull> {
        let person = Member { fingerprint: std::array::from_fn(|i| key[i]), ..Member::default() };
        self.admit_person(person, earlier, profile, content)
    }

    pub(super) fn admit_person(
        &mut self,
        person: Member,
        earlier: Option<PlayerId>,
        profile: &PlayerProfile,
        content: &Content,
    ) -> Result<PlayerId, RoomFull> {
        self.make_place(content)?;
        let earlier = self.departed.extract_if(.., |member| Some(member.id) == earlier).next();
        let mut profile = profile.clone();
        let person = Member { queue_number: self.queue_number(), ..person };
        let id = match earlier {
            Some(Member { id, palette, team, kit, cards, wins, total_points, .. }) => {
                let wish = content.palettes.find(&profile.palette).ok();
                if wish.is_none_or(|wish| !self.is_palette_free(id, wish, content)) {
                    profile.palette = content.palettes[palette].id().to_owned();
                }
                self.members.push(Member { id, team, kit, cards, wins, total_points, ..person });
                id
            }
            None => self.enroll(person),
        };
        self.set_profile(id, &profile, content);
        self.reseat(content);
        Ok(id)
    }

    /// A place that is only being held gives way to someone who is here: a watcher's before a player's.
    fn make_place(&mut self, content: &Content) -> Result<(), RoomFull> {
        let seats = self.seats(content);
        let people = self.members.iter().filter(|member| member.bot.is_none());
        let seated = people.clone().filter(|member| member.is_seated).count();
        if seated < seats || people.clone().count() - seated < MAX_SPECTATORS {
            return Ok(());
        }
        let away = people.filter(|person| person.is_away());
        let evicted = away.min_by_key(|person| (person.is_seated, person.away_until));
        self.remove_without_reseating(evicted.ok_or(RoomFull { seats })?.id);
        Ok(())
    }

    pub(super) fn has_place_to_watch(&self) -> bool {
        self.members.len() - self.seated().count() < MAX_SPECTATORS
    }

    /// Adds a bot, if a seat is free.
    pub fn add_bot(&mut self, skill: Id<BotSkill>, content: &Content) -> Option<PlayerId> {
        let id = self.seat_bot(Member { bot: Some(skill), ..Member::default() }, content)?;
        self.reseat(content);
        Some(id)
    }

    pub(super) fn seat_bot(&mut self, bot: Member, content: &Content) -> Option<PlayerId> {
        if self.seated().count() >= self.seats(content) {
            return None;
        }
        let names = &content.tuning.bot_names;
        let is_free =
            |name: &&String| self.members.iter().all(|m| !m.name.eq_ignore_ascii_case(name));
        let name = names.iter().find(is_free).or(names.first()).cloned().unwrap_or_default();
        // The first appearance is the one that people start with, so bots take it last.
        let bots = self.members.iter().filter(|member| member.bot.is_some()).count();
        let appearance = content.appearances.cycle(Id::default(), bots as i32 + 1);
        let id = self.enroll(Member { is_seated: true, ..bot });
        let appearance = content.appearances[appearance].id().to_owned();
        let profile = PlayerProfile { name, appearance, ..PlayerProfile::default() };
        self.set_profile(id, &profile, content);
        Some(id)
    }

    fn enroll(&mut self, member: Member) -> PlayerId {
        let id = PlayerId(self.next_id);
        self.next_id = self.next_id.wrapping_add(1);
        self.members.push(Member { id, ..member });
        id
    }

    pub(super) fn set_profile(&mut self, id: PlayerId, profile: &PlayerProfile, content: &Content) {
        let others = self.members.iter().filter(|member| member.id != id);
        let teams = content.tuning.teams.iter().map(|team| team.name.as_str());
        // A winner is given by name, so no player may be called after a team.
        let name = unique_name(&profile.name, others.map(|m| m.name.as_str()).chain(teams));
        let appearance = content.appearances.find(&profile.appearance).unwrap_or_default();
        let wish = content.palettes.find(&profile.palette);
        let wish = wish.unwrap_or(content.appearances[appearance].palette);
        let Some(member) = self.member_mut(id) else { return };
        member.name = name;
        member.appearance = appearance;
        self.assign_palette(id, wish, content);
    }

    /// Frees a member's place for good, and their guests'.
    pub fn remove(&mut self, id: PlayerId, content: &Content) {
        self.remove_without_reseating(id);
        self.reseat(content);
    }

    pub(super) fn remove_without_reseating(&mut self, id: PlayerId) {
        self.host.take_if(|host| *host == id);
        self.passed_controls.take_if(|holder| *holder == id);
        self.departed.extend(self.members.extract_if(.., |member| member.is_with(id)));
        for member in &mut self.members {
            member.kick_vote.take_if(|target| *target == id);
        }
        while self.departed.len() > MAX_DEPARTED {
            let mut bots = (0..self.departed.len()).filter(|&at| self.departed[at].bot.is_some());
            let has_many_bots = bots.clone().count() > MAX_DEPARTED_BOTS;
            let oldest = if has_many_bots { bots.next() } else { None };
            self.departed.remove(oldest.unwrap_or(0));
        }
    }

    /// Holds the place of someone whose connection is lost, and their guests'.
    pub fn mark_away(&mut self, id: PlayerId, tick: Tick, content: &Content) {
        for member in self.members.iter_mut().filter(|member| member.is_with(id)) {
            member.away_until.get_or_insert(tick + Tick::from(content.tuning.timing.seat_held));
        }
        self.reseat(content);
    }

    pub fn mark_back(&mut self, id: PlayerId, content: &Content) {
        for member in self.members.iter_mut().filter(|member| member.is_with(id)) {
            member.away_until = None;
        }
        self.reseat(content);
    }

    /// Restores the rules of seating after any change: no more seated than there are seats, people
    /// before bots and the earlier before the later, and even teams.
    pub(super) fn reseat(&mut self, content: &Content) {
        let seats = self.seats(content);
        self.seat_people(seats);
        while self.seated().count() > seats
            && let Some(id) = self.most_dispensable_bot()
        {
            let bot = self.member(id).filter(|bot| !bot.is_filler).and_then(|bot| bot.bot);
            self.benched_bots.splice(..0, bot);
            self.remove_without_reseating(id);
        }
        self.benched_bots.truncate(MAX_SEATS);
        while self.phase == Phase::Lobby
            && let Some(&skill) = self.benched_bots.first()
            && self.seat_bot(Member { bot: Some(skill), ..Member::default() }, content).is_some()
        {
            self.benched_bots.remove(0);
        }
        self.arrange_teams(content);
        if self.phase == Phase::Lobby && self.settings.map == MapChoice::Random {
            self.settings.random_seed =
                generator::sized_for(self.settings.random_seed, self.seated().count());
        }
    }

    /// Those who have a seat keep it, but in the lobby one that is only being held goes to someone
    /// who is here. A watcher who is ready comes before one who is not, and then who has waited longest.
    fn seat_people(&mut self, seats: usize) {
        let is_lobby = self.phase == Phase::Lobby;
        let mut people: Vec<_> = self.members.iter_mut().filter(|it| it.bot.is_none()).collect();
        let claim = |person: &Member| match (person.is_seated, person.is_away()) {
            (true, false) => 0,
            (true, true) if !is_lobby => 0,
            (false, false) if person.is_ready => 1,
            (false, false) => 2,
            (true, true) => 3,
            (false, true) => 4,
        };
        people.sort_by_key(|it| (claim(it), if it.is_seated { 0 } else { it.queue_number }));
        let mut free = seats;
        for person in people {
            person.is_seated = free > 0 && !person.wants_to_watch;
            free -= usize::from(person.is_seated);
        }
    }

    /// One that comes after everyone's.
    fn queue_number(&self) -> u32 {
        self.members.iter().map(|it| it.queue_number.saturating_add(1)).max().unwrap_or(0)
    }

    /// The winner stays on. The others, from the last, each give their seat to someone who waits for one.
    pub(super) fn give_others_a_turn(&mut self) {
        let Some(result) = &self.result else { return };
        let waiting = self.present().filter(|it| !it.is_seated && !it.wants_to_watch).count();
        let is_loser = |id| {
            let person = self.member(id).filter(|it| it.is_seated && it.bot.is_none());
            person.is_some_and(|person| result.winner != Some(person.side()))
        };
        let from_the_last = result.standings.iter().rev().map(|standing| standing.score.player);
        let losers: Vec<_> = from_the_last.filter(|&id| is_loser(id)).take(waiting).collect();
        let last_in_line = self.queue_number();
        for member in &mut self.members {
            if losers.contains(&member.id) {
                member.is_seated = false;
                member.queue_number = last_in_line;
            }
        }
    }

    /// The latest bot on the team with fewest people, so that people end up on both.
    fn most_dispensable_bot(&self) -> Option<PlayerId> {
        let bots = self.seated().filter(|member| member.bot.is_some());
        bots.rev().min_by_key(|bot| bot.team.map(|team| self.people_on(team))).map(|bot| bot.id)
    }

    /// Makes the room's ids mean in `new` content what they meant in `old`.
    pub fn carry_over(&mut self, old: &Content, new: &Content) {
        self.settings = self.settings.carried_over(old, new);
        self.carry_party_over(old, new);
        self.drawn_maps.clear();
        self.best_shot = self.best_shot.take().and_then(|shot| {
            let weapon = new.weapons.carry_over(shot.weapon, &old.weapons)?;
            Some(FinalShot { map: shot.map.carried_over(old, new)?, weapon, ..shot })
        });
        self.rotation =
            self.rotation.iter().filter_map(|&map| map.carried_over(old, new)).collect();
        for map in &mut self.ballot {
            *map = map.carried_over(old, new).unwrap_or(MapChoice::Random);
        }
        for member in self.members.iter_mut().chain(&mut self.departed) {
            let appearance = new.appearances.carry_over(member.appearance, &old.appearances);
            member.appearance = appearance.unwrap_or_default();
            member.palette =
                new.palettes.carry_over(member.palette, &old.palettes).unwrap_or_default();
            member.kit = member.kit.and_then(|kit| new.kits.carry_over(kit, &old.kits));
            let carried = |card| new.cards.carry_over(card, &old.cards);
            member.cards = member.cards.iter().filter_map(carried).collect();
            member.offer = member.offer.iter().copied().filter_map(carried).collect();
            if let Some(skill) = &mut member.bot {
                *skill = new.skills.carry_over(*skill, &old.skills).unwrap_or(self.settings.skill);
            }
        }
        for skill in &mut self.benched_bots {
            *skill = new.skills.carry_over(*skill, &old.skills).unwrap_or(self.settings.skill);
        }
        self.reseat(new);
    }
}
