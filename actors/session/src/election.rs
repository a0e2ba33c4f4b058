//! What a machine does when it has lost its host: it looks for one, and votes for one.
//!
//! It probes the old host and every other member. Whoever answers that they host is followed. Meanwhile
//! it votes for the first successor that has lost the host too, and keeps to that vote until the
//! candidate withdraws or is lost. A candidate with most of the votes takes over at once. One without
//! them waits longer, since it may be the one that is cut off, and then plays on with whoever it has.

use std::time::Duration;

use bankshot_client::Client;
use bankshot_content::TICKS_PER_SECOND;
use bankshot_rules::{Phase, Tick};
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
/// For a candidate that lacks a majority. Each later successor waits [`RANK_DELAY`] more.
const MINORITY_SILENCE: Duration = Duration::from_secs(4);
const RANK_DELAY: Duration = Duration::from_millis(250);
/// For a candidate that others tell of a host that it cannot reach.
const UNREACHABLE_SILENCE: Duration = Duration::from_secs(20);
/// How long a successor has to answer before it is passed over, beside three round trips.
const PATIENCE: Duration = Duration::from_millis(250);
/// All are dialed within that many waits, so no more are needed.
const MAX_WAITS: u32 = 3;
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
    /// Its host sent it on to another, so there is one to be found.
    is_redirected: bool,
}

impl Election {
    pub(crate) fn start(lost_host: DialTarget, client: &Client, now: Duration) -> Self {
        let mut probes = Probes::new(now);
        if lost_host == DialTarget::Invited && !client.is_handed_over() {
            probes.add(DialTarget::Invited, Duration::ZERO);
        }
        if let Some((succession, room)) = client.succession().zip(client.room()) {
            let old_host = DialTarget::Machine(succession.host.address.clone());
            if lost_host != DialTarget::Invited && !client.is_handed_over() {
                probes.add(old_host, Duration::ZERO);
            }
            let others = (succession.successors.iter().map(|successor| &successor.address))
                .chain(succession.missing.iter().flat_map(|machine| &machine.address))
                .chain(
                    succession.dedicated_host.iter().filter(|it| **it != succession.host.address),
                );
            for (address, index) in others.zip(0..) {
                probes.add(DialTarget::Machine(address.clone()), DIAL_SPACING * index);
            }
            probes.add(DialTarget::announced(succession, room), ANNOUNCEMENT_DELAY);
        }
        // It may have been following that one, and lost it before hearing who it is.
        if let DialTarget::Machine(_) = lost_host
            && !client.is_handed_over()
        {
            probes.add(lost_host.clone(), Duration::ZERO);
        }
        Self { lost_host, probes, vote: Vote::Undecided, is_redirected: false }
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
            self.probes.vouch_for(host);
            self.is_redirected = true;
        }
        self.probes.receive(client.address(), now, commands);
        let is_wanted = |probes: &Probes, _: &DialTarget, host: &HostStatus| {
            probes.is_vouched_for(host) || is_worth_following(host, client, now)
        };
        if let Some(host) = self.probes.take_host(is_wanted) {
            return Some(host);
        }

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

        let patience = PATIENCE + 3 * client.stats().round_trip;
        let mut waits = 0;
        for successor in &succession.successors {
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
                None | Some(ProbeAnswer::Following(_)) => waits = MAX_WAITS.min(waits + 1),
                Some(_) => {}
            }
            if self.probes.age(now) < patience * waits {
                return Vote::Undecided;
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
        if self.is_redirected && silence < UNREACHABLE_SILENCE / 2 {
            return false;
        }
        let successors = &succession.successors;
        let rank = successors.iter().take_while(|it| Some(it.player) != client.me()).count() as u32;
        let others =
            || room.present_owners().filter(|it| ![room.host, client.me()].contains(&Some(it.id)));
        let has_voted = |player| {
            succession.keys.iter().any(|(id, key)| *id == player && pending.has_vote_of(key))
        };
        let voters = 1 + others().count();
        let has_majority = 2 * (1 + others().filter(|it| has_voted(it.id)).count()) > voters;
        let has_heard_of_host =
            self.probes.answers().any(|(_, answer)| matches!(answer, ProbeAnswer::Following(_)));

        let needed = if client.is_handed_over() && (rank == 0 || has_majority) {
            Duration::ZERO
        } else if voters == 1 {
            LONE_SILENCE
        } else if has_majority {
            HOST_SILENCE
        } else if has_heard_of_host {
            UNREACHABLE_SILENCE
        } else {
            MINORITY_SILENCE + RANK_DELAY * rank
        };
        silence >= needed
    }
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
    if !client.can_host() && client.host_silence(now) >= MINORITY_SILENCE {
        return true;
    }
    if host.opening_id != room.opening_id {
        // A dedicated host has started again, and knows nothing of a match in progress.
        return room.phase == Phase::Lobby;
    }
    let is_recent = host.epoch.inherited_tick + 2 * STALE_TICKS >= client.stats().confirmed_tick;
    host.has_majority || host.epoch == room.epoch || is_recent
}
