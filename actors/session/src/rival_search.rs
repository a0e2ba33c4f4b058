//! What a host does about other hosts of its room: it looks for one that it should give way to.

use std::time::Duration;

use bankshot_rules::{Phase, Room};
use bankshot_wire::{HostStatus, ProbeAnswer, Succession};

use crate::{
    command::{CommandQueue, DialTarget},
    probes::{FoundHost, Probes},
};

/// How long a new host's voters usually take to arrive. It dials nobody until then.
const SETTLING_TIME: Duration = Duration::from_secs(1);
/// How long they take on a bad line. It counts them as with it until then.
const LONG_SETTLING_TIME: Duration = Duration::from_secs(3);
/// How long those whom a dedicated host has lost may take to elect one of their own, and to answer.
const ELECTION_TIME: Duration = Duration::from_secs(8);

/// A host that has its majority never gives way, so no member can take a working room from it. Any
/// other keeps probing the machines that it misses. A member who stands in for a dedicated host also
/// probes that one, and gives the room back between matches.
#[derive(Debug, Default)]
pub struct RivalSearch {
    /// Only while there is anyone to look for.
    pub(crate) probes: Option<Probes>,
    /// `None` for a room's first host.
    elected_at: Option<Duration>,
    /// How many it was elected by, its own vote included.
    votes: u8,
    /// Since when the dedicated host has answered with a room that it has opened afresh.
    reopened_at: Option<Duration>,
}

impl RivalSearch {
    /// For a host that has just been elected. It keeps the links of that election.
    pub(crate) fn after_election(probes: Probes, votes: u8, now: Duration) -> Self {
        Self { probes: Some(probes), elected_at: Some(now), votes, reopened_at: None }
    }

    /// Gives the host to step down for, if one has answered.
    pub(crate) fn update(
        &mut self,
        succession: &Succession,
        room: &Room,
        now: Duration,
        commands: &mut CommandQueue,
    ) -> Option<FoundHost> {
        let own = &succession.host;
        let mut targets = Vec::new();
        if !own.has_majority {
            let missing = succession.missing.iter().flat_map(|machine| machine.address.clone());
            targets.extend(missing.map(DialTarget::Machine));
            targets.push(DialTarget::announced(succession, room));
        }
        let stands_in = own.epoch.generation > 0;
        let dedicated_host = succession.dedicated_host.clone().map(DialTarget::Machine);
        if stands_in && room.phase != Phase::Play {
            targets.extend(dedicated_host.clone());
        }
        if targets.is_empty() {
            self.probes = None;
            return None;
        }

        let probes = self.probes.get_or_insert_with(|| Probes::new(now));
        probes.keep_only(&targets);
        for target in targets {
            probes.add(target, self.elected_at.map_or(now, |at| at + SETTLING_TIME));
        }
        probes.receive(Some(&own.address), now, commands);
        probes.ask(None, now);

        let is_settled = self.elected_at.is_none_or(|at| now >= at + LONG_SETTLING_TIME);
        let machines = if is_settled { own.machines } else { own.machines.max(self.votes) };
        let expected = HostStatus { machines, ..own.clone() };
        let is_reopened = matches!(
            dedicated_host.as_ref().and_then(|host| probes.answer(host)),
            Some(ProbeAnswer::Hosting(host)) if host.opening_id != own.opening_id
        );
        self.reopened_at = is_reopened.then(|| self.reopened_at.unwrap_or(now));
        // Those who are missed may have lost that host only just now, and will play their match out.
        let has_waited = self.reopened_at.is_some_and(|at| now >= at + ELECTION_TIME);
        let misses_players =
            !own.has_majority && succession.missing.iter().any(|it| it.key.is_some());
        let is_under_way =
            room.rounds_played() > 0 || room.party.as_ref().is_some_and(|it| it.played > 0);
        let may_go_back = matches!(room.phase, Phase::Lobby | Phase::Countdown)
            && !is_under_way
            && (!misses_players || has_waited);
        probes.take_host(|probes: &Probes, target: &DialTarget, rival: &HostStatus| {
            if rival.opening_id == own.opening_id {
                return !own.has_majority && rival.outranks(&expected);
            }
            // The dedicated host has opened the room afresh, and the others may have gone back already.
            let is_back = may_go_back && dedicated_host.as_ref() == Some(target);
            let has_the_others =
                misses_players && probes.is_vouched_for(rival) && rival.machines > own.machines;
            stands_in && rival.is_open && (is_back || has_the_others)
        })
    }
}
