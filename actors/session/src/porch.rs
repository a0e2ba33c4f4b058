//! Where an heir keeps the clients that have lost the host, until there are enough to act on.

use std::time::Duration;

use bankshot_link::{Key, Link};
use bankshot_wire::Estate;

/// How much longer the second heir waits, so that the first has its chance.
const DEFERENCE: Duration = Duration::from_millis(1200);

#[derive(Debug, Default)]
pub(crate) struct Porch {
    /// At most one for each of the estate's keys.
    waiting: Vec<(Key, Link)>,
    /// Since when this heir has had the right to take over.
    entitled_since: Option<Duration>,
}

impl Porch {
    pub(crate) fn receive(&mut self, key: Key, link: Link, estate: Option<&Estate>) {
        if estate.is_some_and(|estate| estate.keys.iter().any(|(_, known)| known == key.as_bytes()))
        {
            self.waiting.retain(|(other, _)| *other != key);
            self.waiting.push((key, link));
        } else {
            link.close("that player is not hosting the room");
        }
    }

    /// Forgets those who have gone. A petitioner says nothing, so one who does is sent away too.
    pub(crate) fn sweep(&mut self) {
        self.waiting.retain_mut(|(_, link)| link.poll() == Ok(None));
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
