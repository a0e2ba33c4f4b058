//! What has changed about a room. Host and clients derive this from the same states, so they agree.

use bankshot_content::{Card, Id};

use crate::{MatchResult, Member, Party, Phase, PlayerId, Room, RoundResult, Tick};

#[derive(Clone, Debug, PartialEq)]
pub enum RoomNotice {
    /// Someone new is in the room.
    Joined(Member),
    /// Their place is free.
    Left(Member),
    /// Their connection is lost, and their seat is held.
    WentAway(Member),
    /// They are back from being away.
    Reconnected(Member),
    /// A phase began at the end of this tick.
    Phase {
        phase: Phase,
        tick: Tick,
    },
    /// The room now runs on this member's machine.
    HostChanged(Member),
    /// This member now has the host's controls.
    LeaderChanged(Member),
    /// Someone has voted to send `target` away.
    KickVote {
        voter: Box<Member>,
        target: Box<Member>,
    },
    /// Every earlier invite is void.
    InviteReplaced,
    /// A level round has outrun its clock.
    SuddenDeath,
    /// In a match of several.
    RoundOver(RoundResult),
    CardTaken {
        player: PlayerId,
        card: Id<Card>,
    },
    /// A match is over.
    Result(MatchResult),
    /// That was the last match of this party.
    PartyOver(Box<Party>),
}

/// What leads from `old` to `new`. With no `old`, everyone present has just joined.
pub fn notices(old: Option<&Room>, new: &Room) -> Vec<RoomNotice> {
    let before = old.map_or(&[][..], |old| &old.members);
    let gone = before.iter().filter(|member| new.member(member.id).is_none());
    let mut notices: Vec<_> = gone.cloned().map(RoomNotice::Left).collect();
    if old.is_some_and(|old| old.epoch != new.epoch) {
        let host = new.host.and_then(|host| new.member(host));
        notices.extend(host.cloned().map(RoomNotice::HostChanged));
    }
    for member in &new.members {
        let was_away = old.and_then(|old| old.member(member.id)).map(Member::is_away);
        notices.extend(match (was_away, member.is_away()) {
            (None, _) => Some(RoomNotice::Joined(member.clone())),
            (Some(false), true) => Some(RoomNotice::WentAway(member.clone())),
            (Some(true), false) => Some(RoomNotice::Reconnected(member.clone())),
            _ => None,
        });
    }
    if let Some(old) = old {
        notices.extend(moderation_notices(old, new));
        notices.extend(round_notices(old, new));
    }
    if old.is_none_or(|old| (old.phase, old.phase_started) != (new.phase, new.phase_started)) {
        notices.push(RoomNotice::Phase { phase: new.phase, tick: new.phase_started });
    }
    // A side that was cut off may have finished the match by itself. The surviving side's result stands.
    let is_overruled = |old: &Room| {
        old.epoch != new.epoch
            && old.result != new.result
            && matches!(new.phase, Phase::Results | Phase::Lobby)
    };
    if old.is_some_and(|old| old.matches_played < new.matches_played || is_overruled(old))
        && new.matches_played > 0
    {
        notices.extend(new.result.clone().map(RoomNotice::Result));
        notices.extend(
            new.party.clone().filter(Party::is_over).map(Box::new).map(RoomNotice::PartyOver),
        );
    }
    notices
}

fn round_notices(old: &Room, new: &Room) -> Vec<RoomNotice> {
    let mut notices = Vec::new();
    if new.rounds.is_sudden_death && !old.rounds.is_sudden_death {
        notices.push(RoomNotice::SuddenDeath);
    }
    if new.has_rounds() && new.rounds.last != old.rounds.last {
        notices.extend(new.rounds.last.clone().map(RoomNotice::RoundOver));
    }
    for &Member { id: player, cards, .. } in &new.members {
        let known = old.anyone(player).map_or(0, |before| before.cards.count());
        notices.extend(cards.iter().skip(known).map(|card| RoomNotice::CardTaken { player, card }));
    }
    notices
}

fn moderation_notices(old: &Room, new: &Room) -> Vec<RoomNotice> {
    let mut notices = Vec::new();
    // A new host is announced as such, and the first to come needs no announcement.
    if old.epoch == new.epoch && old.leader().is_some() && old.leader() != new.leader() {
        let leader = new.leader().and_then(|id| new.member(id));
        notices.extend(leader.cloned().map(RoomNotice::LeaderChanged));
    }
    for voter in &new.members {
        if old.member(voter.id).is_some_and(|before| before.kick_vote != voter.kick_vote)
            && let Some(target) = voter.kick_vote.and_then(|id| new.member(id))
        {
            let [voter, target] = [voter, target].map(|member| Box::new(member.clone()));
            notices.push(RoomNotice::KickVote { voter, target });
        }
    }
    if new.invite_password != 0 && new.invite_password != old.invite_password {
        notices.push(RoomNotice::InviteReplaced);
    }
    notices
}
