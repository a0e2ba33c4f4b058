//! The machines that have dialed this one while it does not host.

use bankshot_link::{Link, Packet, PeerKey};
use bankshot_rules::MAX_MEMBERS;
use bankshot_wire::{CloseReason, Probe, ProbeAnswer, ToClient, encode};

const MAX_PENDING: usize = 3 * MAX_MEMBERS;
const MAX_PACKETS_PER_UPDATE: usize = 16;

#[derive(Debug)]
struct PendingClient {
    key: PeerKey,
    link: Link,
    newest_probe: Probe,
}

#[derive(Debug, Default)]
pub(crate) struct PendingClients {
    /// Oldest first.
    clients: Vec<PendingClient>,
    /// How many times this machine has stood as a candidate.
    ballot: u32,
    is_candidate: bool,
}

impl PendingClients {
    pub(crate) fn add(&mut self, key: PeerKey, link: Link) {
        if self.clients.len() == MAX_PENDING {
            self.clients.remove(0);
        }
        self.clients.push(PendingClient { key, link, newest_probe: Probe::default() });
    }

    /// Hears each of them out, and gives their probes this `answer`. A candidacy is given its ballot here.
    pub(crate) fn update(&mut self, mut answer: ProbeAnswer) {
        let was_candidate = std::mem::replace(&mut self.is_candidate, false);
        if let ProbeAnswer::Candidate(candidacy) = &mut answer {
            self.ballot = self.ballot.wrapping_add((!was_candidate).into());
            self.is_candidate = true;
            candidacy.ballot = self.ballot;
        }
        self.clients.retain_mut(|client| client.update(&answer).is_some());
    }

    /// Whether the holder of this key votes for this machine, in its present ballot.
    pub(crate) fn has_vote_of(&self, key: &[u8; 32]) -> bool {
        let mut theirs = self.clients.iter().filter(|client| client.key.as_bytes() == key);
        self.is_candidate && theirs.any(|client| client.newest_probe.vote == Some(self.ballot))
    }

    pub(crate) fn take_all(&mut self) -> impl Iterator<Item = (PeerKey, Link)> {
        self.clients.drain(..).map(|client| (client.key, client.link))
    }
}

impl PendingClient {
    /// `None` once it has gone, or has been sent on.
    fn update(&mut self, answer: &ProbeAnswer) -> Option<()> {
        let mut has_asked = false;
        for _ in 0..MAX_PACKETS_PER_UPDATE {
            match self.link.poll().ok()? {
                None => break,
                Some(Packet::Datagram(bytes)) => {
                    let is_newer = |probe: &Probe| probe.sequence > self.newest_probe.sequence;
                    if let Some(probe) = Probe::decode(&bytes).filter(is_newer) {
                        self.newest_probe = probe;
                        has_asked = true;
                    }
                }
                // It takes this machine for the host. With no host to name, it is left to dial again.
                Some(Packet::Reliable(_)) => {
                    if let ProbeAnswer::Following(host) = answer {
                        let moved = encode(&ToClient::Moved(host.clone()));
                        self.link.send(Packet::Reliable(moved.into())).ok();
                        self.link.close(CloseReason::RoomMoved.encode());
                    }
                    return None;
                }
            }
        }
        if has_asked {
            self.link
                .send(Packet::Datagram(answer.encode(self.newest_probe.sequence).into()))
                .ok()?;
        }
        Some(())
    }
}
