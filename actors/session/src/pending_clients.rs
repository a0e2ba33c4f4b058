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
    /// Its newest. Until it has sent one, it is told nothing.
    probe: Option<Probe>,
    told: Option<ProbeAnswer>,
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
        self.clients.push(PendingClient { key, link, probe: None, told: None });
    }

    /// Hears each of them out, and tells them this machine's `answer` if it is news to them. A candidacy
    /// is given its ballot here.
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
        let vote = Some(Probe { vote: Some(self.ballot) });
        self.is_candidate
            && self.clients.iter().any(|it| it.key.as_bytes() == key && it.probe == vote)
    }

    pub(crate) fn take_all(&mut self) -> impl Iterator<Item = (PeerKey, Link)> {
        self.clients.drain(..).map(|client| (client.key, client.link))
    }
}

impl PendingClient {
    /// `None` once it has gone, or has been sent on.
    fn update(&mut self, answer: &ProbeAnswer) -> Option<()> {
        for _ in 0..MAX_PACKETS_PER_UPDATE {
            let Some(Packet::Reliable(bytes)) = self.link.poll().ok()? else { break };
            self.probe = Probe::decode(&bytes);
            if self.probe.is_none() {
                // It takes this machine for the host. With no host to name, it is left to dial again.
                if let ProbeAnswer::Following(host) = answer {
                    self.send(&ToClient::Moved(host.clone()));
                    self.link.close(CloseReason::RoomMoved.encode());
                }
                return None;
            }
        }
        if self.probe.is_some() && self.told.as_ref() != Some(answer) {
            self.send(&ToClient::ProbeAnswer(answer.clone()));
            self.told = Some(answer.clone());
        }
        Some(())
    }

    fn send(&self, message: &ToClient) {
        // The next `update` finds a link that has closed.
        self.link.send(Packet::Reliable(encode(message).into())).ok();
    }
}
