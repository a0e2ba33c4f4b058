//! What a person can ask of a room.

use bankshot_content::{Content, Id, Kit};
use serde::{Deserialize, Serialize};

use super::{Phase, PlayerProfile, Room, SettingChange};
use crate::{Emote, PlayerId, Team, Tick};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RoomRequest {
    // In the lobby.
    Profile(PlayerProfile),
    Ready(bool),
    JoinTeam(Team),
    Kit(Id<Kit>),
    /// Go into the arena while the room waits, or come out.
    WarmUp(bool),
    /// Give up the seat, or in any phase ask for one again.
    Watch(bool),
    // In the lobby, from the leader.
    Set(SettingChange),
    AddBot,
    RemoveBot(PlayerId),
    /// Start without waiting for anyone.
    Start,
    /// From the leader: abandon the match or its results, and go back to the lobby.
    EndMatch,
    // From the leader, in any phase. The host carries the first three out, since it has the keys.
    Kick(PlayerId),
    Ban(PlayerId),
    /// Lift the recent ban with this fingerprint.
    Unban([u8; 8]),
    Lock(bool),
    PassControls(PlayerId),
    /// Void every invite so far. The new one holds this password, which must be random and not 0.
    ReplaceInvite(u64),
    /// From anyone, in any phase: vote to send someone away, or with nobody take the vote back.
    VoteKick(Option<PlayerId>),
    /// In any phase, from a phone that is only a controller: have this player's screen show my orb.
    UseScreenOf(PlayerId),
    /// In any phase. The host passes it on.
    Emote(Emote),
    /// Between rounds: an index into the member's offer.
    TakeCard(u8),
    /// The final shot ends once everyone has asked.
    SkipFinalShot,
    /// In the results: an index into the ballot.
    Vote(u8),
    /// From a guest: give up the place. An owner leaves by closing the connection.
    Leave,
    /// From a guest whose device is gone: hold the seat, as for a lost connection.
    StepAway,
}

impl Room {
    /// Grants a request, or ignores one from the wrong person or in the wrong phase.
    pub fn handle(&mut self, from: PlayerId, request: RoomRequest, tick: Tick, content: &Content) {
        let (phase, is_leader, ballot) =
            (self.phase, self.leader() == Some(from), self.ballot.len());
        let can_watch = self.has_place_to_watch();
        let is_allowed = match request {
            RoomRequest::PassControls(to) => self.may_pass_controls(from, to),
            RoomRequest::VoteKick(Some(target)) => self.may_vote_out(from, target),
            _ => true,
        };
        if !is_allowed {
            return;
        }
        self.note_activity(from);
        let Some(member) = self.member_mut(from) else { return };
        match (phase, request) {
            (Phase::Lobby, RoomRequest::Profile(profile)) => {
                self.set_profile(from, &profile, content)
            }
            (Phase::Lobby, RoomRequest::Ready(is_ready)) => member.is_ready = is_ready,
            (Phase::Lobby, RoomRequest::WarmUp(is_in)) => member.is_warming_up = is_in,
            (_, RoomRequest::UseScreenOf(owner)) => member.screen_of = Some(owner),
            (Phase::Intermission, RoomRequest::TakeCard(choice)) => member.take_card(choice.into()),
            (Phase::Lobby, RoomRequest::JoinTeam(team)) => {
                member.team = Some(team);
                member.has_chosen_team = true;
            }
            (Phase::Lobby, RoomRequest::Kit(kit)) if content.kits.contains(kit) => {
                member.kit = Some(kit)
            }
            (Phase::Lobby, RoomRequest::Watch(true)) if !member.is_seated || can_watch => {
                member.wants_to_watch = true;
            }
            (_, RoomRequest::Watch(false)) => member.wants_to_watch = false,
            (Phase::Lobby, RoomRequest::Set(setting)) if is_leader => self.set(setting, content),
            (Phase::Lobby, RoomRequest::AddBot) if is_leader => {
                self.add_bot(self.settings.skill, content);
            }
            (Phase::Lobby, RoomRequest::RemoveBot(id)) if is_leader => {
                if self.member(id).is_some_and(|member| member.bot.is_some()) {
                    self.remove_without_reseating(id);
                    self.benched_bots.clear();
                }
            }
            (Phase::Lobby, RoomRequest::Start) if is_leader => {
                if self.seated().next().is_some() {
                    self.begin_countdown(tick, content);
                }
            }
            (
                Phase::Countdown | Phase::Play | Phase::Intermission | Phase::Results,
                RoomRequest::EndMatch,
            ) if is_leader => {
                self.return_to_lobby(tick, content);
            }
            (_, RoomRequest::Lock(is_locked)) if is_leader => self.is_locked = is_locked,
            (_, RoomRequest::PassControls(to)) => self.passed_controls = Some(to),
            (_, RoomRequest::ReplaceInvite(password @ 1..)) if is_leader => {
                self.invite_password = password;
            }
            (_, RoomRequest::VoteKick(target)) => member.kick_vote = target,
            (Phase::FinalShot, RoomRequest::SkipFinalShot) => member.skips_final_shot = true,
            (Phase::Results, RoomRequest::Vote(choice)) if usize::from(choice) < ballot => {
                member.vote = Some(choice);
            }
            (_, RoomRequest::Leave) if member.guest_of.is_some() => {
                self.remove_without_reseating(from)
            }
            (_, RoomRequest::StepAway) if member.guest_of.is_some() => {
                self.mark_away(from, tick, content);
            }
            _ => return,
        }
        self.reseat(content);
    }

    fn set(&mut self, setting: SettingChange, content: &Content) {
        let skill = self.settings.skill;
        self.settings.set(setting, content);
        if matches!(setting, SettingChange::Skill(_)) || self.settings.skill != skill {
            let seated = self.members.iter_mut().filter_map(|member| member.bot.as_mut());
            for skill in seated.chain(&mut self.benched_bots) {
                *skill = self.settings.skill;
            }
        }
    }
}
