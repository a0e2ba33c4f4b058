//! What a host does about other hosts of its room: it looks for one that it should give way to.

use std::time::Duration;

use bankshot_rules::{Phase, Room};
use bankshot_wire::{HostStatus, Succession};

use crate::{
    command::{CommandQueue, DialTarget},
    probes::{FoundHost, Probes},
};

/// A new host lacks a majority only until its voters have arrived.
const DELAY: Duration = Duration::from_secs(1);

/// A host that has its majority never gives way, so no member can take a working room from it. Any
/// other keeps probing the machines that it misses. A member who stands in for a dedicated host also
/// probes that one, and gives the room back between matches.
#[derive(Debug, Default)]
pub struct RivalSearch {
    /// Only while there is anyone to look for.
    pub(crate) probes: Option<Probes>,
}

impl RivalSearch {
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
            probes.add(target, DELAY);
        }
        probes.receive(Some(&own.address), now, commands);
        probes.ask(None, now);
        let is_between_matches = matches!(room.phase, Phase::Lobby | Phase::Countdown);
        probes.take_host(|probes: &Probes, target: &DialTarget, rival: &HostStatus| {
            if rival.opening_id == own.opening_id {
                return !own.has_majority && rival.outranks(own);
            }
            // The dedicated host has opened the room afresh, and the others may have gone back already.
            let is_back = is_between_matches && dedicated_host.as_ref() == Some(target);
            let has_the_others = !own.has_majority && probes.is_vouched_for(rival);
            stands_in && rival.is_open && (is_back || has_the_others)
        })
    }
}
