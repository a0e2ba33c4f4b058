//! Who is in the room, and who of them has a seat.

use bankshot_content::{BotSkill, Content, Id, Palette};
use serde::{Deserialize, Serialize};

use super::{MAX_DEPARTED, MAX_SPECTATORS, Member, PlayerProfile, Room};
use crate::{PlayerId, Tick, names::unique_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("the room is full: all {seats} seats and {MAX_SPECTATORS} places to watch are taken")]
pub struct RoomFull {
    pub seats: usize,
}

impl Room {
    /// Lets a person in: to a free seat, or a bot's, or else to watch.
    pub fn admit(
        &mut self,
        profile: &PlayerProfile,
        key: &[u8; 32],
        content: &Content,
    ) -> Result<PlayerId, RoomFull> {
        let person = Member { fingerprint: std::array::from_fn(|i| key[i]), ..Member::default() };
        self.admit_person(person, profile, content)
    }

    pub(super) fn admit_person(
        &mut self,
        person: Member,
        profile: &PlayerProfile,
        content: &Content,
    ) -> Result<PlayerId, RoomFull> {
        let seats = self.seats(content);
        let people = self.members.iter().filter(|member| member.bot.is_none());
        let seated = people.clone().filter(|member| member.is_seated).count();
        if seated >= seats && people.count() - seated >= MAX_SPECTATORS {
            return Err(RoomFull { seats });
        }
        let id = self.enroll(person);
        self.set_profile(id, profile, content);
        self.reseat(content);
        Ok(id)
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
        member.palette = wish;

        // A bot gives its palette up to a person. Otherwise the first to have one keeps it.
        let is_person = member.bot.is_none();
        let Some(holder) = self.members.iter().find(|m| m.id != id && m.palette == wish) else {
            return;
        };
        let loser = if is_person && holder.bot.is_some() { holder.id } else { id };
        let palette = self.free_palette(loser, content);
        if let Some(member) = self.member_mut(loser) {
            member.palette = palette;
        }
    }

    /// The palette that is least like everyone else's.
    fn free_palette(&self, id: PlayerId, content: &Content) -> Id<Palette> {
        let taken = || self.members.iter().filter(|m| m.id != id).map(|member| member.palette);
        let color = |palette: Id<Palette>| content.palettes[palette].color;
        let distinctness =
            |&palette: &Id<Palette>| taken().map(|t| color(palette).difference(color(t))).min();
        content.palettes.ids().max_by_key(distinctness).unwrap_or_default()
    }

    /// Frees a member's place for good, and their guests'.
    pub fn remove(&mut self, id: PlayerId, content: &Content) {
        self.strike(id);
        self.reseat(content);
    }

    pub(super) fn strike(&mut self, id: PlayerId) {
        self.host.take_if(|host| *host == id);
        self.departed.extend(self.members.extract_if(.., |member| member.is_with(id)));
        self.departed.drain(..self.departed.len().saturating_sub(MAX_DEPARTED));
    }

    /// Holds the place of someone whose connection is lost, and their guests'.
    pub fn mark_away(&mut self, id: PlayerId, tick: Tick, content: &Content) {
        for member in self.members.iter_mut().filter(|member| member.is_with(id)) {
            member.away_until.get_or_insert(tick + Tick::from(content.tuning.timing.seat_held));
        }
    }

    pub fn mark_back(&mut self, id: PlayerId) {
        for member in self.members.iter_mut().filter(|member| member.is_with(id)) {
            member.away_until = None;
        }
    }

    /// Restores the rules of seating after any change: no more seated than there are seats, people
    /// before bots and the earlier before the later, and even teams.
    pub(super) fn reseat(&mut self, content: &Content) {
        let seats = self.seats(content);
        let mut free = seats;
        // Those who hold a seat keep it before anyone new is given one.
        for had_seat in [true, false] {
            let people = self.members.iter_mut().filter(|member| member.bot.is_none());
            for person in people.filter(|person| person.is_seated == had_seat) {
                person.is_seated = free > 0 && !person.wants_to_watch;
                free -= usize::from(person.is_seated);
            }
        }
        while self.seated().count() > seats
            && let Some(bot) = self.most_dispensable_bot()
        {
            self.strike(bot);
        }
        self.arrange_teams(content);
    }

    /// The latest bot on the team with fewest people, so that people end up on both.
    fn most_dispensable_bot(&self) -> Option<PlayerId> {
        let bots = self.seated().filter(|member| member.bot.is_some());
        bots.rev().min_by_key(|bot| bot.team.map(|team| self.people_on(team))).map(|bot| bot.id)
    }

    /// Makes the room's ids mean in `new` content what they meant in `old`.
    pub fn carry_over(&mut self, old: &Content, new: &Content) {
        self.settings = self.settings.carried_over(old, new);
        self.rotation =
            self.rotation.iter().filter_map(|&map| new.maps.carry_over(map, &old.maps)).collect();
        for member in self.members.iter_mut().chain(&mut self.departed) {
            let appearance = new.appearances.carry_over(member.appearance, &old.appearances);
            member.appearance = appearance.unwrap_or_default();
            member.palette =
                new.palettes.carry_over(member.palette, &old.palettes).unwrap_or_default();
            member.kit = member.kit.and_then(|kit| new.kits.carry_over(kit, &old.kits));
            if let Some(skill) = &mut member.bot {
                *skill = new.skills.carry_over(*skill, &old.skills).unwrap_or(self.settings.skill);
            }
        }
        self.reseat(new);
    }
}
