//! Where an heir keeps the clients that have lost the host, until there are enough to act on.

use std::time::Duration;

use bankshot_link::{Key, Link, Packet};
use bankshot_rules::MAX_MEMBERS;
use bankshot_wire::{Estate, Heir, ToClient, encode};

/// How much longer the second heir waits, so that the first has its chance.
const DEFERENCE: Duration = Duration::from_millis(1200);
const MAX_WAITING: usize = 2 * MAX_MEMBERS;

#[derive(Debug, Default)]
pub(crate) struct Porch {
    /// At most one for each key, oldest first.
    waiting: Vec<(Key, Link)>,
    /// The host that all who wait have been told of.
    referred_to: Option<Heir>,
    /// Since when this heir has had the right to take over.
    entitled_since: Option<Duration>,
}

impl Porch {
    pub(crate) fn receive(&mut self, key: Key, link: Link) {
        self.waiting.retain(|(other, _)| *other != key);
        self.waiting.push((key, link));
        self.referred_to = None;
        self.waiting.drain(..self.waiting.len().saturating_sub(MAX_WAITING));
    }

    /// Forgets those who have gone, and refers the others to the `host`, if this client knows a newer
    /// one than theirs may be. A petitioner says nothing, so one who speaks takes this machine for
    /// the host, as it may once have been, and is told that it is not.
    pub(crate) fn sweep(&mut self, host: Option<&Heir>) {
        let is_news = self.referred_to.as_ref() != host;
        self.referred_to = host.cloned();
        self.waiting.retain_mut(|(_, link)| {
            let heard = link.poll();
            let say = |message| link.send(Packet::Reliable(encode(&message).into())).ok();
            if let Some(host) = host.filter(|_| is_news || heard != Ok(None)) {
                say(ToClient::Heirs(vec![host.clone()]));
                if heard != Ok(None) {
                    say(ToClient::Farewell);
                    link.close("the room has moved");
                }
            }
            heard == Ok(None)
        });
    }

    /// Whether most of the host's clients have lost it, this one included. One alone is never
    /// enough: it may be the one that is cut off.
    pub(crate) fn has_majority(&self, estate: &Estate) -> bool {
        let is_waiting =
            |key: &[u8; 32]| self.waiting.iter().any(|(waiting, _)| waiting.as_bytes() == key);
        let others = estate
            .keys
            .iter()
            .filter(|(player, key)| estate.clients.contains(player) && is_waiting(key))
            .count();
        others > 0 && 2 * (others + 1) > estate.clients.len()
    }

    /// Whether the heir of this `rank` has been entitled for long enough.
    pub(crate) fn is_due(&mut self, is_entitled: bool, rank: usize, now: Duration) -> bool {
        self.entitled_since = is_entitled.then(|| self.entitled_since.unwrap_or(now));
        self.entitled_since.is_some_and(|since| now >= since + DEFERENCE * rank as u32)
    }

    pub(crate) fn empty(&mut self) -> Vec<(Key, Link)> {
        self.entitled_since = None;
        std::mem::take(&mut self.waiting)
    }
}
