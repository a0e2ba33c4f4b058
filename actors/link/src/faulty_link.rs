//! A link with a [`FaultyLine`] in each direction.

use std::time::Duration;

use crate::queue::{MAX_QUEUED_DATAGRAMS, MAX_QUEUED_MESSAGES};
use crate::{FaultyLine, Link, LinkClosed, LinkFaults, Packet, Route};

/// Makes a link as bad as asked, both ways. With the default [`LinkFaults`] it changes nothing.
///
/// Packets move only inside its calls, so poll it at least once a tick.
#[derive(Debug)]
pub struct FaultyLink {
    link: Link,
    outgoing: FaultyLine,
    incoming: FaultyLine,
    /// How the link ended, and when the news reaches this end.
    ending: Option<(LinkClosed, Duration)>,
}

impl FaultyLink {
    pub fn new(link: Link, faults: LinkFaults, seed: u64) -> Self {
        let mut seeds = fastrand::Rng::with_seed(seed);
        Self {
            link,
            outgoing: FaultyLine::new(faults.clone(), seeds.u64(..)),
            incoming: FaultyLine::new(faults, seeds.u64(..)),
            ending: None,
        }
    }

    /// As [`Link::send`], but it learns of the other end's close no sooner than `poll` does.
    pub fn send(&mut self, now: Duration, packet: Packet) -> Result<(), LinkClosed> {
        self.check_open(now)?;
        self.outgoing.push(now, packet).map_err(|overflow| self.link.end(overflow))?;
        self.release_outgoing(now);
        Ok(())
    }

    /// As [`Link::poll`]. It also passes on the outgoing packets that are due.
    pub fn poll(&mut self, now: Duration) -> Result<Option<Packet>, LinkClosed> {
        self.release_outgoing(now);
        if let Some(packet) = self.incoming.pop(now) {
            return Ok(Some(packet));
        }
        // Stops at the first packet that is due, so a line with no delay never holds a backlog.
        for _ in 0..MAX_QUEUED_MESSAGES + MAX_QUEUED_DATAGRAMS {
            if !self.admit_incoming(now) {
                break;
            }
            if let Some(packet) = self.incoming.pop(now) {
                return Ok(Some(packet));
            }
        }
        self.check_open(now).map(|()| None)
    }

    /// As [`Link::close`]. Packets still on their way out arrive at once, ahead of the reason.
    pub fn close(&mut self, reason: impl AsRef<[u8]>) {
        self.release_outgoing(Duration::MAX);
        self.link.close(reason);
    }

    /// The link's own route, with the added delay.
    pub fn route(&self) -> Route {
        let route = self.link.route();
        let added = self.outgoing.faults.delay.saturating_mul(2);
        Route { round_trip: route.round_trip.saturating_add(added), ..route }
    }

    fn release_outgoing(&mut self, now: Duration) {
        while let Some(packet) = self.outgoing.pop(now) {
            // If the link has ended, that news comes by the incoming line.
            let _ = self.link.send(packet);
        }
    }

    /// Moves one packet from the link to the incoming line, and says whether there was one.
    fn admit_incoming(&mut self, now: Duration) -> bool {
        if self.ending.is_some() {
            return false;
        }
        let closed = match self.link.poll() {
            Ok(None) => return false,
            Ok(Some(packet)) => match self.incoming.push(now, packet) {
                Ok(()) => return true,
                Err(overflow) => self.link.end(overflow),
            },
            Err(closed) => closed,
        };
        self.ending = Some((closed, self.incoming.reliable_arrival(now)));
        false
    }

    fn check_open(&self, now: Duration) -> Result<(), LinkClosed> {
        let quiet = self.incoming.is_empty() && self.incoming.outage_during(now, now).is_none();
        match &self.ending {
            Some((closed, arrival)) if quiet && *arrival <= now => Err(closed.clone()),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    fn hello() -> Packet {
        Packet::Reliable("hello".into())
    }

    fn linked(faults: LinkFaults) -> (Link, FaultyLink) {
        let (host, guest) = Link::pair();
        (host, FaultyLink::new(guest, faults, 7))
    }

    #[test]
    fn without_faults_nothing_is_delayed() {
        let (mut host, mut guest) = linked(LinkFaults::default());
        guest.send(ms(3), hello()).unwrap();
        assert_eq!(host.poll(), Ok(Some(hello())));

        host.send(hello()).unwrap();
        host.close("bye");
        assert_eq!(guest.poll(ms(3)), Ok(Some(hello())));
        assert_eq!(guest.poll(ms(3)), Err(LinkClosed::Deliberately("bye".into())));
    }

    #[test]
    fn each_direction_is_delayed() {
        let (mut host, mut guest) = linked(LinkFaults { delay: ms(50), ..LinkFaults::default() });
        host.send(hello()).unwrap();
        guest.send(ms(0), hello()).unwrap();
        for now in [0, 49] {
            assert_eq!((guest.poll(ms(now)), host.poll()), (Ok(None), Ok(None)));
        }
        assert_eq!((guest.poll(ms(50)), host.poll()), (Ok(Some(hello())), Ok(Some(hello()))));
        assert_eq!(guest.route().round_trip, ms(100));
    }

    #[test]
    fn a_close_waits_for_the_outage_and_the_messages_before_it() {
        let outages = vec![ms(0)..ms(2000)];
        let (host, mut guest) = linked(LinkFaults { outages, ..LinkFaults::default() });
        host.send(hello()).unwrap();
        host.close("bye");

        assert_eq!(guest.poll(ms(0)), Ok(None));
        assert_eq!(guest.send(ms(1000), hello()), Ok(()));
        assert_eq!(guest.poll(ms(1999)), Ok(None));
        assert_eq!(guest.poll(ms(3000)), Ok(Some(hello())));
        assert_eq!(guest.poll(ms(3000)), Err(LinkClosed::Deliberately("bye".into())));
    }

    #[test]
    fn closing_flushes_what_is_still_on_its_way() {
        let (mut host, mut guest) = linked(LinkFaults { delay: ms(50), ..LinkFaults::default() });
        guest.send(ms(0), hello()).unwrap();
        guest.close("bye");
        assert_eq!(host.poll(), Ok(Some(hello())));
        assert_eq!(host.poll(), Err(LinkClosed::Deliberately("bye".into())));
    }
}
