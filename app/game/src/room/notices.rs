//! Which of a room's changes get a toast, and in what words.

use bankshot_client::{Event, View};
use bankshot_gfx::Color;
use bankshot_rules::{Member, Phase, PlayerId, RoomNotice};
use bankshot_ui::{Ui, tr};

use crate::{
    NAME_SLOTS, player_color, text_color,
    toasts::{Toasts, Topic},
    with_names,
};

/// How long the others have to follow the room to a new host before they are said to be missing.
const FOLLOW_SECONDS: f32 = 5.0;
/// One person's votes get a toast at most this often.
const VOTE_TOAST_SECONDS: f32 = 30.0;
const NAME: &str = NAME_SLOTS[0];

#[derive(Default)]
pub(super) struct NoticeToasts {
    /// The fingerprints of those who are expected at a new host, and whose coming is no news.
    following: Vec<[u8; 8]>,
    seconds_to_follow: f32,
    /// The fingerprints of those who have voted lately, each with the seconds until they are heard again.
    voters: Vec<([u8; 8], f32)>,
    is_benched: bool,
}

impl NoticeToasts {
    /// Whether the player watches because the lobby's timer ran out on them.
    pub(super) fn is_benched(&self) -> bool {
        self.is_benched
    }

    /// `last` is the view of the frame before.
    pub(super) fn announce(
        &mut self,
        ui: &Ui<'_>,
        [last, view]: [&View; 2],
        events: &[Event],
        toasts: &mut Toasts,
    ) {
        for (_, seconds) in &mut self.voters {
            *seconds -= ui.seconds();
        }
        self.voters.retain(|&(_, seconds)| seconds > 0.0);
        let is_reopened = last.room.opening_id != view.room.opening_id;
        if is_reopened || last.room.epoch != view.room.epoch {
            // A host that was lost is named at once.
            let lost_host = if is_reopened { None } else { last.room.host };
            let follows = |it: &&Member| it.bot.is_none() && Some(it.id) != lost_host;
            let people = last.room.members.iter().filter(follows);
            self.following = people.map(|person| person.fingerprint).collect();
            self.seconds_to_follow = FOLLOW_SECONDS;
        }
        if is_reopened {
            self.is_benched = false;
            // The notices list everyone as new.
            return toasts.add_about(
                ui,
                Topic::Host,
                vec![(tr!("toast-server-back"), ui.theme.good)],
            );
        }
        for event in events {
            if let Event::Room(notice) = event {
                self.announce_one(ui, [last, view], notice, toasts);
            }
        }
        self.follow_bench(ui, [last, view], toasts);
    }

    /// Names those who have not followed the room in time, unless this machine is the one that is lost.
    pub(super) fn miss_stragglers(
        &mut self,
        ui: &Ui<'_>,
        view: &View,
        is_cut_off: bool,
        toasts: &mut Toasts,
    ) {
        self.seconds_to_follow -= ui.seconds();
        if self.seconds_to_follow > 0.0 || self.following.is_empty() {
            return;
        }
        let following = std::mem::take(&mut self.following);
        for member in &view.room.members {
            let is_missed = member.is_away() && member.guest_of.is_none();
            if is_missed && !is_cut_off && following.contains(&member.fingerprint) {
                toasts.add_phrases(about(ui, view, &tr!("toast-away", name = NAME), member));
            }
        }
    }

    fn announce_one(
        &mut self,
        ui: &Ui<'_>,
        [last, view]: [&View; 2],
        notice: &RoomNotice,
        toasts: &mut Toasts,
    ) {
        use RoomNotice::{
            HostChanged, InviteReplaced, Joined, KickVote, LeaderChanged, Left, Reconnected,
            WentAway,
        };
        let gold = |message| vec![(message, ui.theme.gold)];
        let (topic, phrases) = match notice {
            Joined(member) | WentAway(member) | Reconnected(member)
                if self.following.contains(&member.fingerprint) =>
            {
                return;
            }
            Joined(member) | Left(member) | WentAway(member) | Reconnected(member) => {
                if member.bot.is_none() && member.id != view.me {
                    let message = coming_or_going([last, view], notice);
                    toasts.add_phrases(about(ui, view, &message, member));
                }
                return;
            }
            HostChanged(host) if host.id != view.me => {
                (Topic::Host, about(ui, view, &tr!("toast-new-host", name = NAME), host))
            }
            HostChanged(_) if view.room.is_dedicated => {
                (Topic::Host, gold(tr!("toast-you-stand-in")))
            }
            HostChanged(_) => (Topic::Host, gold(tr!("toast-you-host"))),
            LeaderChanged(leader) if leader.id == view.me => {
                (Topic::Leader, gold(tr!("toast-you-lead")))
            }
            LeaderChanged(leader) => {
                (Topic::Leader, about(ui, view, &tr!("toast-new-leader", name = NAME), leader))
            }
            KickVote { voter, target } => {
                if self.voters.iter().any(|&(known, _)| known == voter.fingerprint) {
                    return;
                }
                self.voters.push((voter.fingerprint, VOTE_TOAST_SECONDS));
                (Topic::KickVote, kick_vote(ui, view, voter, target.id))
            }
            InviteReplaced => (Topic::Invite, gold(tr!("toast-new-invite"))),
            RoomNotice::Phase { .. }
            | RoomNotice::SuddenDeath
            | RoomNotice::RoundOver(_)
            | RoomNotice::CardTaken { .. }
            | RoomNotice::Result(_)
            | RoomNotice::PartyOver(_) => return,
        };
        toasts.add_about(ui, topic, phrases);
    }

    fn follow_bench(&mut self, ui: &Ui<'_>, [last, view]: [&View; 2], toasts: &mut Toasts) {
        let (Some(before), Some(me)) = (last.my_member(), view.my_member()) else { return };
        let was_due = before.unready_until.is_some_and(|tick| tick as f64 <= view.time);
        if was_due && me.wants_to_watch {
            self.is_benched = true;
            // Over a match, the hint at the bottom says so for as long as it is true.
            if view.room.phase == Phase::Lobby {
                toasts.add(tr!("seat-benched"), ui.theme.gold);
            }
        }
        self.is_benched &= me.wants_to_watch;
    }
}

fn coming_or_going([last, view]: [&View; 2], notice: &RoomNotice) -> String {
    match notice {
        RoomNotice::Joined(member) if member.is_seated => tr!("toast-joined", name = NAME),
        RoomNotice::Joined(_) => tr!("toast-watching", name = NAME),
        RoomNotice::WentAway(member) if !view.room.is_away(member.owner()) => {
            tr!("couch-toast-away", name = NAME)
        }
        RoomNotice::WentAway(_) => tr!("toast-away", name = NAME),
        RoomNotice::Reconnected(_) => tr!("toast-back", name = NAME),
        _ if view.room.expulsions > last.room.expulsions => tr!("toast-expelled", name = NAME),
        _ => tr!("toast-left", name = NAME),
    }
}

fn about(ui: &Ui<'_>, view: &View, message: &str, member: &Member) -> Vec<(String, Color)> {
    with_names(message, ui.theme.text, &[(&member.name, text_color(view, member))])
}

fn kick_vote(ui: &Ui<'_>, view: &View, voter: &Member, target: PlayerId) -> Vec<(String, Color)> {
    let (votes, needed) = (view.room.kick_votes(target), view.room.kick_votes_needed());
    let message = match target == view.me {
        true => tr!("toast-vote-you", name = NAME, votes = votes, needed = needed),
        false => {
            tr!("toast-vote", name = NAME, target = NAME_SLOTS[1], votes = votes, needed = needed)
        }
    };
    let named = |id| (view.room.name_of(id), player_color(view, id, ui.theme.text));
    with_names(&message, ui.theme.text, &[named(voter.id), named(target)])
}
