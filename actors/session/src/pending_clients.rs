//! The clients that have dialed this machine while it does not host.

use bankshot_link::{Link, Packet, PeerKey};
use bankshot_rules::MAX_MEMBERS;
use bankshot_wire::{CloseReason, MigrationState, Successor, ToClient, encode};

const MAX_PENDING: usize = 2 * MAX_MEMBERS;

/// Each has lost the host, and waits for this machine to take over.
#[derive(Debug, Default)]
pub(crate) struct PendingClients {
    /// At most one for each key, oldest first.
    links: Vec<(PeerKey, Link)>,
    /// The host that all of them have been told of.
    redirected_to: Option<Successor>,
}

impl PendingClients {
    pub(crate) fn add(&mut self, key: PeerKey, link: Link) {
        self.links.retain(|(other, _)| *other != key);
        if self.links.len() == MAX_PENDING {
            self.links.remove(0);
        }
        self.links.push((key, link));
        self.redirected_to = None;
    }

    /// Forgets those who have gone, and redirects the others to `host`, if there is one. A probe says
    /// nothing, so a client that speaks takes this machine for the host, and is told that it is not.
    pub(crate) fn update(&mut self, host: Option<Successor>) {
        let is_news = self.redirected_to != host;
        self.links.retain_mut(|(_, link)| {
            let is_silent = matches!(link.poll(), Ok(None));
            let send = |message| link.send(Packet::Reliable(encode(&message).into())).ok();
            if let Some(host) = &host {
                if is_news || !is_silent {
                    send(ToClient::Successors(vec![host.clone()]));
                }
                if !is_silent {
                    send(ToClient::Farewell);
                    link.close(CloseReason::RoomMoved.encode());
                }
            }
            is_silent
        });
        self.redirected_to = host;
    }

    /// Whether they and this machine are most of the host's clients. One alone is never enough: it
    /// may be the one that is cut off.
    pub(crate) fn is_majority(&self, state: &MigrationState) -> bool {
        let is_pending = |key| self.links.iter().any(|(pending, _)| pending.as_bytes() == key);
        let clients = state.keys.iter().filter(|(player, _)| state.clients.contains(player));
        let others = clients.filter(|(_, key)| is_pending(key)).count();
        others > 0 && 2 * (others + 1) > state.clients.len()
    }

    pub(crate) fn take_all(&mut self) -> Vec<(PeerKey, Link)> {
        std::mem::take(&mut self.links)
    }
}
