//! The hosts that say they have public rooms. Anyone can say so, so each claim is signed, expires,
//! and competes for a bounded number of places.

use std::collections::BTreeMap;

use bankshot_link::{PeerKey, Ticket, transport::random_bytes};
use iroh::{SecretKey, Signature};
use serde::{Deserialize, Serialize};
use web_time::{SystemTime, UNIX_EPOCH};

pub(crate) const MAX_HOSTS: usize = 256;
pub(crate) const MAX_INTRODUCTIONS: usize = 64;
/// Long enough to forgive a clock that is a few minutes out. A closed room does not wait for it:
/// that drops out at its next ping.
const LIFETIME_SECONDS: u64 = 600;

/// A host's signed claim that it had a public room at some time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct HostAnnouncement {
    ticket: Vec<u8>,
    unix_seconds: u64,
    signature: Signature,
}

impl HostAnnouncement {
    pub(crate) fn sign(ticket: &Ticket, unix_seconds: u64, secret: &SecretKey) -> Self {
        let ticket = ticket.to_bytes();
        Self { signature: secret.sign(&signed_bytes(&ticket, unix_seconds)), ticket, unix_seconds }
    }

    /// Who it claims to be from.
    pub(crate) fn host(&self) -> Option<PeerKey> {
        Ticket::from_bytes(&self.ticket).ok().map(|ticket| ticket.host())
    }

    fn is_current(&self, now: u64) -> bool {
        self.unix_seconds.abs_diff(now) < LIFETIME_SECONDS
    }
}

fn signed_bytes(ticket: &[u8], unix_seconds: u64) -> Vec<u8> {
    [b"bankshot public host", &unix_seconds.to_le_bytes()[..], ticket].concat()
}

pub(crate) fn unix_seconds() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

#[derive(Debug, Default)]
pub(crate) struct PublicHosts(BTreeMap<PeerKey, (Ticket, HostAnnouncement)>);

impl PublicHosts {
    /// Keeps an announcement that is genuine and news, and says whether it did. When there is no
    /// place it is the newcomer that loses, so a flood cannot push out the hosts already known.
    pub(crate) fn insert(&mut self, announcement: HostAnnouncement, now: u64) -> bool {
        self.0.retain(|_, (_, known)| known.is_current(now));
        let Ok(ticket) = Ticket::from_bytes(&announcement.ticket) else { return false };
        let is_wanted = match self.0.get(&ticket.host()) {
            Some((_, known)) => known.unix_seconds < announcement.unix_seconds,
            None => self.0.len() < MAX_HOSTS,
        };
        let signed = signed_bytes(&announcement.ticket, announcement.unix_seconds);
        let is_kept = is_wanted
            && announcement.is_current(now)
            && ticket.address().id.verify(&signed, &announcement.signature).is_ok();
        if is_kept {
            self.0.insert(ticket.host(), (ticket, announcement));
        }
        is_kept
    }

    /// In random order.
    pub(crate) fn tickets(&self, now: u64) -> Vec<Ticket> {
        self.shuffled(now).into_iter().map(|(ticket, _)| ticket.clone()).collect()
    }

    pub(crate) fn sample(&self, now: u64) -> Vec<HostAnnouncement> {
        let chosen = self.shuffled(now).into_iter().take(MAX_INTRODUCTIONS - 1);
        chosen.map(|(_, announcement)| announcement.clone()).collect()
    }

    fn shuffled(&self, now: u64) -> Vec<&(Ticket, HostAnnouncement)> {
        let mut current: Vec<_> = self.0.values().filter(|(_, it)| it.is_current(now)).collect();
        fastrand::Rng::with_seed(u64::from_le_bytes(random_bytes())).shuffle(&mut current);
        current
    }
}

#[cfg(test)]
mod tests {
    use iroh::EndpointAddr;

    use super::*;
    use bankshot_link::RoomId;

    const NOW: u64 = 1_000_000;

    fn announce(host: &SecretKey, signer: &SecretKey, at: u64) -> HostAnnouncement {
        let ticket = Ticket::new(&EndpointAddr::new(host.public()), RoomId::random());
        HostAnnouncement::sign(&ticket, at, signer)
    }

    #[test]
    fn only_a_genuine_current_and_newer_announcement_is_kept() {
        let (host, forger) = (SecretKey::generate(), SecretKey::generate());
        let redated = HostAnnouncement { unix_seconds: NOW, ..announce(&host, &host, 0) };
        let mut hosts = PublicHosts::default();
        for (announcement, is_kept) in [
            (announce(&host, &forger, NOW), false),
            (redated, false),
            (announce(&host, &host, NOW - LIFETIME_SECONDS), false),
            (announce(&host, &host, u64::MAX), false),
            (announce(&host, &host, NOW), true),
            (announce(&host, &host, NOW - 1), false),
        ] {
            assert_eq!(hosts.insert(announcement, NOW), is_kept);
        }
        assert_eq!(hosts.tickets(NOW).len(), 1);
        assert!(hosts.tickets(NOW + LIFETIME_SECONDS).is_empty());
    }

    #[test]
    fn a_flood_is_capped_and_pushes_nobody_out() {
        let (mut hosts, first) = (PublicHosts::default(), SecretKey::generate());
        hosts.insert(announce(&first, &first, NOW), NOW);
        for stranger in (0..2 * MAX_HOSTS).map(|_| SecretKey::generate()) {
            hosts.insert(announce(&stranger, &stranger, NOW), NOW);
        }
        assert_eq!(hosts.tickets(NOW).len(), MAX_HOSTS);
        assert!(hosts.insert(announce(&first, &first, NOW + 1), NOW));
    }
}
