//! What a machine does when it has lost its host: it looks for one, and votes for one.
//!
//! It probes the old host and every other member. Whoever answers that they host is followed. Meanwhile
//! it votes for the first successor that has lost the host too, and keeps to that vote until the
//! candidate withdraws or is lost. A candidate with most of the votes takes over at once. One without
//! them waits longer, since it may be the one that is cut off, and then plays on with whoever it has.

use std::time::Duration;

use bankshot_client::Client;
use bankshot_content::TICKS_PER_SECOND;
use bankshot_rules::Tick;
use bankshot_wire::{Candidacy, HostStatus, ProbeAnswer};

use crate::{
    command::{CommandQueue, DialTarget},
    pending_clients::PendingClients,
    probes::{FoundHost, Probes},
};

/// A host that is silent for this long is taken for lost. It sends 30 snapshots a second.
pub(crate) const HOST_SILENCE: Duration = Duration::from_millis(1200);
/// A host's only client has nobody to ask, and gives it a little longer.
const LONE_SILENCE: Duration = Duration::from_millis(1600);
/// For a candidate that lacks a majority, beside the round trips of an election. Each later successor
/// waits [`RANK_DELAY`] more.
const MINORITY_SILENCE: Duration = Duration::from_millis(3500);
const RANK_DELAY: Duration = Duration::from_millis(100);
/// For a candidate that others tell of a host that it cannot reach.
const UNREACHABLE_SILENCE: Duration = Duration::from_secs(20);
/// How long a successor has to answer before it is passed over, beside three round trips.
const PATIENCE: Duration = Duration::from_millis(250);
/// A client's own estimate can be seconds too long after a stall.
const MAX_ROUND_TRIP: Duration = Duration::from_millis(400);
/// Usually the first successor wins, so the others are dialed one at a time.
const DIAL_SPACING: Duration = Duration::from_millis(100);
const ANNOUNCEMENT_DELAY: Duration = Duration::from_secs(1);
/// A checkpoint that is this much older than another would undo too much.
const STALE_TICKS: Tick = TICKS_PER_SECOND as Tick;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Vote {
    /// It waits to hear from an earlier successor.
    Undecided,
    /// It stands, until it hears from an earlier successor that does.
    Own,
    For {
        candidate: DialTarget,
        ballot: u32,
    },
}

#[derive(Debug)]
pub struct Election {
    pub(crate) lost_host: DialTarget,
    pub(crate) probes: Probes,
    vote: Vote,
    /// The host that its own sent it on to, until that one answers.
    redirect: Option<DialTarget>,
}

impl Election {
    pub(crate) fn start(lost_host: DialTarget, client: &Client, now: Duration) -> Self {
        let mut probes = Probes::new(now);
        if lost_host == DialTarget::Invited && !client.is_handed_over() {
            probes.add(DialTarget::Invited, now);
        }
        if let Some((succession, room)) = client.succession().zip(client.room()) {
            let old_host = DialTarget::Machine(succession.host.address.clone());
            if lost_host != DialTarget::Invited && !client.is_handed_over() {
                probes.add(old_host, now);
            }
            let others = (succession.successors.iter().map(|successor| &successor.address))
                .chain(succession.missing.iter().flat_map(|machine| &machine.address))
                .chain(
                    succession.dedicated_host.iter().filter(|it| **it != succession.host.address),
                );
            for (address, index) in others.zip(0..) {
                probes.add(DialTarget::Machine(address.clone()), now + DIAL_SPACING * index);
            }
            probes.add(DialTarget::announced(succession, room), now + ANNOUNCEMENT_DELAY);
        }
        // It may have been following that one, and lost it before hearing who it is.
        if let DialTarget::Machine(_) = lost_host
            && !client.is_handed_over()
        {
            probes.add(lost_host.clone(), now);
        }
        Self { lost_host, probes, vote: Vote::Undecided, redirect: None }
    }

    /// What this machine tells those who probe it.
    pub(crate) fn answer(&self, client: &Client) -> ProbeAnswer {
        match (own_candidacy(client), &self.vote) {
            (Some(candidacy), Vote::Undecided | Vote::Own) => ProbeAnswer::Candidate(candidacy),
            _ => ProbeAnswer::Waiting,
        }
    }

    /// Gives a host to follow, if one has answered. Otherwise it votes.
    pub(crate) fn update(
        &mut self,
        client: &mut Client,
        now: Duration,
        commands: &mut CommandQueue,
    ) -> Option<FoundHost> {
        if let Some(host) = client.take_redirect() {
            if client.address() != Some(&host.address) {
                self.redirect = Some(DialTarget::Machine(host.address.clone()));
            }
            self.probes.vouch_for(host);
        }
        self.probes.receive(client.address(), now, commands);
        let is_wanted = |probes: &Probes, _: &DialTarget, host: &HostStatus| {
            probes.is_vouched_for(host) || is_worth_following(host, client, now)
        };
        if let Some(host) = self.probes.take_host(is_wanted) {
            return Some(host);
        }

        self.redirect.take_if(|target| self.probes.answer(target).is_some());
        if !self.is_vote_binding() {
            self.vote = self.choose(client, now);
        }
        let vote = match &self.vote {
            Vote::For { candidate, ballot } => Some((candidate, *ballot)),
            Vote::Undecided | Vote::Own => None,
        };
        self.probes.ask(vote, now);
        None
    }

    fn is_vote_binding(&self) -> bool {
        let Vote::For { candidate, ballot } = &self.vote else { return false };
        matches!(self.probes.answer(candidate), Some(ProbeAnswer::Candidate(it)) if it.ballot == *ballot)
    }

    /// The first successor that stands, and whose checkpoint is about as new as any.
    fn choose(&self, client: &Client, now: Duration) -> Vote {
        let Some(succession) = client.succession() else { return Vote::Undecided };
        let own = own_candidacy(client);
        let others = self.probes.answers().filter_map(|(_, answer)| match answer {
            ProbeAnswer::Candidate(candidacy) => Some(*candidacy),
            _ => None,
        });
        let newest = others.chain(own).map(|it| (it.generation, it.tick)).max().unwrap_or_default();
        let is_fresh =
            |it: &Candidacy| (it.generation, it.tick.saturating_add(STALE_TICKS)) >= newest;

        let patience = PATIENCE + 3 * round_trip(client);
        for (successor, rank) in succession.successors.iter().zip(0..) {
            if Some(successor.player) == client.me() {
                if own.as_ref().is_some_and(is_fresh) {
                    return Vote::Own;
                }
                continue;
            }
            let candidate = DialTarget::Machine(successor.address.clone());
            match self.probes.answer(&candidate) {
                Some(ProbeAnswer::Candidate(it)) if is_fresh(it) => {
                    return Vote::For { candidate, ballot: it.ballot };
                }
                // One that still follows the old host may be about to miss it.
                None | Some(ProbeAnswer::Following(_))
                    if self.probes.age(now) < patience + DIAL_SPACING * rank =>
                {
                    return Vote::Undecided;
                }
                _ => {}
            }
        }
        // It is not on the list, or a newer checkpoint is on a machine that is not.
        if own.is_some() { Vote::Own } else { Vote::Undecided }
    }

    /// Whether this machine should take the room over now.
    pub(crate) fn is_won(&self, client: &Client, pending: &PendingClients, now: Duration) -> bool {
        let (Vote::Own, Some(succession), Some(room)) =
            (&self.vote, client.succession(), client.room())
        else {
            return false;
        };
        let silence = client.host_silence(now);
        let successors = &succession.successors;
        let rank = successors.iter().take_while(|it| Some(it.player) != client.me()).count() as u32;
        let voters = room.present_owners().filter(|person| Some(person.id) != room.host).count();
        let has_majority = 2 * count_votes(client, pending) > voters;
        let mut followed = self.probes.answers().filter_map(|(_, answer)| match answer {
            ProbeAnswer::Following(host) => Some(host),
            _ => None,
        });
        let has_heard_of_host = followed.clone().next().is_some();
        // Most may have lost the old host while a few have yet to notice, but not a newer one.
        let has_heard_of_new_host =
            followed.any(|host| (host.opening_id, host.epoch) != (room.opening_id, room.epoch));
        let minority_silence = MINORITY_SILENCE + 2 * round_trip(client) + RANK_DELAY * rank;

        let needed = if has_heard_of_new_host {
            UNREACHABLE_SILENCE
        } else if self.redirect.is_some() {
            minority_silence
        } else if client.is_handed_over() && (rank == 0 || has_majority) {
            Duration::ZERO
        } else if voters <= 1 {
            LONE_SILENCE
        } else if has_majority {
            HOST_SILENCE
        } else if has_heard_of_host {
            UNREACHABLE_SILENCE
        } else {
            minority_silence
        };
        silence >= needed
    }
}

/// For this machine: its own, and those of the other members who were present.
pub(crate) fn count_votes(client: &Client, pending: &PendingClients) -> usize {
    let Some((succession, room)) = client.succession().zip(client.room()) else { return 0 };
    let is_voter = |id| room.present_owners().any(|it| it.id == id) && Some(id) != room.host;
    1 + succession.keys.iter().filter(|(id, key)| is_voter(*id) && pending.has_vote_of(key)).count()
}

fn round_trip(client: &Client) -> Duration {
    client.stats().round_trip.min(MAX_ROUND_TRIP)
}

/// Its ballot is filled in when it is told.
fn own_candidacy(client: &Client) -> Option<Candidacy> {
    let generation = client.room()?.epoch.generation;
    client.can_host().then(|| Candidacy {
        ballot: 0,
        generation,
        tick: client.stats().confirmed_tick,
    })
}

/// For a host that nobody has vouched for: whether following it keeps the match that the client was in.
fn is_worth_following(host: &HostStatus, client: &Client, now: Duration) -> bool {
    let Some(room) = client.room() else { return true };
    // One that cannot host has nothing to gain by waiting for ever.
    if !client.can_host() && client.host_silence(now) >= UNREACHABLE_SILENCE {
        return true;
    }
    // A dedicated host that has started again knows nothing of the room. Whoever takes over goes back to it.
    if host.opening_id != room.opening_id {
        return false;
    }
    // One that took over long before this client's newest snapshot was on another side of a split.
    let is_recent = host.epoch.inherited_tick + 2 * STALE_TICKS >= client.stats().confirmed_tick;
    host.has_majority || host.epoch == room.epoch || is_recent
}
