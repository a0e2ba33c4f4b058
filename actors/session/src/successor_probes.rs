//! Links to the successors, on which a machine waits to hear that one of them has taken over.

use std::time::Duration;

use bankshot_link::{Link, Packet};
use bankshot_rules::HostEpoch;
use bankshot_wire::{Successor, ToClient};

use crate::command::{CommandQueue, DialId, SessionCommand, SuccessorAddress};

const MAX_PROBES: usize = 6;
const RETRY_WAIT: Duration = Duration::from_millis(500);

#[derive(Debug)]
enum ProbeState {
    Idle { dial_at: Duration },
    Dialing(DialId),
    Connected(Link),
}

/// One link to each successor. An open link is this client's vote for it, and dropping the probes
/// withdraws every vote.
#[derive(Debug, Default)]
pub struct SuccessorProbes(Vec<(SuccessorAddress, ProbeState)>);

impl SuccessorProbes {
    /// Keeps a link open to each of `successors`, and to the hosts that they redirect to. Gives the
    /// address and link of one that hosts with a later epoch than the `known` one.
    pub(crate) fn update<'a>(
        &mut self,
        successors: impl Iterator<Item = &'a Successor>,
        known: Option<HostEpoch>,
        now: Duration,
        commands: &mut CommandQueue,
    ) -> Option<(SuccessorAddress, Link)> {
        for successor in successors {
            self.add(&successor.address, now);
        }
        for index in 0..self.0.len() {
            let (address, state) = &mut self.0[index];
            let retry = ProbeState::Idle { dial_at: now + RETRY_WAIT };
            match state {
                ProbeState::Idle { dial_at } if now >= *dial_at => {
                    let id = commands.new_dial_id();
                    commands.push(SessionCommand::Dial(id, Some(address.clone())));
                    *state = ProbeState::Dialing(id);
                }
                ProbeState::Idle { .. } | ProbeState::Dialing(_) => {}
                ProbeState::Connected(link) => match link.poll() {
                    Ok(None | Some(Packet::Datagram(_))) => {}
                    Ok(Some(Packet::Reliable(bytes))) => match ToClient::decode(&bytes) {
                        Ok(ToClient::Greeting { epoch }) if Some(epoch) > known => {
                            return self.take_link(index);
                        }
                        Ok(ToClient::Successors(redirects)) => {
                            for host in redirects {
                                self.add(&host.address, now);
                            }
                        }
                        _ => *state = retry,
                    },
                    Err(_) => *state = retry,
                },
            }
        }
        None
    }

    /// Takes the `link` if a probe waits for this dial. With no link, that probe tries again later.
    pub(crate) fn handle_dialed(&mut self, id: DialId, link: &mut Option<Link>, now: Duration) {
        for (_, state) in &mut self.0 {
            if matches!(state, ProbeState::Dialing(dialing) if *dialing == id) {
                let retry = ProbeState::Idle { dial_at: now + RETRY_WAIT };
                *state = link.take().map_or(retry, ProbeState::Connected);
            }
        }
    }

    fn add(&mut self, address: &SuccessorAddress, now: Duration) {
        if self.0.len() < MAX_PROBES && self.0.iter().all(|(other, _)| other != address) {
            self.0.push((address.clone(), ProbeState::Idle { dial_at: now }));
        }
    }

    fn take_link(&mut self, index: usize) -> Option<(SuccessorAddress, Link)> {
        let (address, ProbeState::Connected(link)) = self.0.remove(index) else { return None };
        Some((address, link))
    }
}

/// A link that is merely dropped would count as a vote until it timed out.
impl Drop for SuccessorProbes {
    fn drop(&mut self) {
        for (_, state) in &self.0 {
            if let ProbeState::Connected(link) = state {
                link.close("");
            }
        }
    }
}
