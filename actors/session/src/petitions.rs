//! A client's links to the heirs, while it has no host.

use std::time::Duration;

use bankshot_link::{Link, Packet};
use bankshot_rules::PlayerId;
use bankshot_wire::Heir;

use crate::{DialId, Errands};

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
    /// Keeps a petition open to each heir but `me`. Gives the address and link of one that has
    /// become the host.
    pub(crate) fn press(
        &mut self,
        heirs: &[Heir],
        me: Option<PlayerId>,
        now: Duration,
        errands: &mut Errands,
    ) -> Option<(Vec<u8>, Link)> {
        if self.0.is_empty() {
            let others = heirs.iter().filter(|heir| Some(heir.player) != me);
            self.0.extend(others.map(|heir| (heir.address.clone(), State::Idle { dial_at: now })));
        }
        let granted = self.0.iter_mut().position(|(address, state)| {
            match state {
                State::Idle { dial_at } if now >= *dial_at => {
                    *state = State::Dialing(errands.dial(Some(address.clone())))
                }
                // Only a host speaks first.
                State::Waiting(link) => match link.poll() {
                    Ok(packet) => return matches!(packet, Some(Packet::Reliable(_))),
                    Err(_) => *state = State::Idle { dial_at: now + RETRY_WAIT },
                },
                State::Idle { .. } | State::Dialing(_) => {}
            }
            false
        })?;
        match self.0.remove(granted) {
            (address, State::Waiting(link)) => Some((address, link)),
            _ => None,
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
