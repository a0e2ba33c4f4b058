//! A client's links to the heirs, while it has no host.

use std::time::Duration;

use bankshot_link::{Link, Packet};
use bankshot_rules::Epoch;
use bankshot_wire::{Heir, ToClient};

use crate::{DialId, Errands};

const MAX_PETITIONS: usize = 6;
const RETRY_WAIT: Duration = Duration::from_millis(500);

#[derive(Debug)]
enum State {
    Idle { dial_at: Duration },
    Dialing(DialId),
    Waiting(Link),
}

#[derive(Debug, Default)]
pub(crate) struct Petitions(Vec<(Vec<u8>, State)>);

impl Petitions {
    /// Keeps a petition open to each of `heirs`. Gives the address and link of one that has become
    /// a host with a later epoch than the `known` one.
    pub(crate) fn press<'a>(
        &mut self,
        heirs: impl Iterator<Item = &'a Heir>,
        known: Option<Epoch>,
        now: Duration,
        errands: &mut Errands,
    ) -> Option<(Vec<u8>, Link)> {
        heirs.for_each(|heir| self.add(heir, now));
        let mut referrals = Vec::new();
        let granted = self.0.iter_mut().position(|(address, state)| {
            match state {
                State::Idle { dial_at } if now >= *dial_at => {
                    *state = State::Dialing(errands.dial(Some(address.clone())));
                }
                State::Waiting(link) => match hear(link) {
                    Ok(None) => {}
                    Ok(Some(ToClient::Greeting { epoch })) if Some(epoch) > known => return true,
                    Ok(Some(ToClient::Heirs(heirs))) => referrals.extend(heirs),
                    Ok(Some(_)) | Err(()) => *state = State::Idle { dial_at: now + RETRY_WAIT },
                },
                State::Idle { .. } | State::Dialing(_) => {}
            }
            false
        });
        referrals.iter().for_each(|heir| self.add(heir, now));
        match self.0.remove(granted?) {
            (address, State::Waiting(link)) => Some((address, link)),
            _ => None,
        }
    }

    fn add(&mut self, heir: &Heir, now: Duration) {
        if self.0.len() < MAX_PETITIONS
            && self.0.iter().all(|(address, _)| *address != heir.address)
        {
            self.0.push((heir.address.clone(), State::Idle { dial_at: now }));
        }
    }

    pub(crate) fn handle_dialed(&mut self, id: DialId, link: Option<Link>, now: Duration) {
        let is_answered = |(_, state): &&mut (_, State)| matches!(state, State::Dialing(dialing) if *dialing == id);
        match (self.0.iter_mut().find(is_answered), link) {
            (Some((_, state)), Some(link)) => *state = State::Waiting(link),
            (Some((_, state)), None) => *state = State::Idle { dial_at: now + RETRY_WAIT },
            (None, Some(unwanted)) => unwanted.close("no longer needed"),
            (None, None) => {}
        }
    }

    /// Tells the heirs at once, so that none counts a client that has a host again.
    pub(crate) fn withdraw(&mut self) {
        for (_, state) in self.0.drain(..) {
            if let State::Waiting(link) = state {
                link.close("found a host");
            }
        }
    }
}

/// The next message from an heir. Why a petition has failed makes no difference.
fn hear(link: &mut Link) -> Result<Option<ToClient>, ()> {
    match link.poll().map_err(drop)? {
        Some(Packet::Reliable(bytes)) => ToClient::decode(&bytes).map(Some).map_err(drop),
        Some(Packet::Datagram(_)) | None => Ok(None),
    }
}
