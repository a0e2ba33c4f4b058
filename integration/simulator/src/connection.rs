//! One simulated connection: a bad line each way between two real [`Link`]s.

use std::{ops::Range, time::Duration};

use bankshot_link::{FaultyLine, Link, LinkClosed, LinkFaults, Packet};
use fastrand::Rng;

use crate::Node;

/// How long the real link outlasts silence.
pub(super) const IDLE_TIMEOUT: Duration = Duration::from_secs(3);

struct OneWayLine {
    /// The far end of the sender's link.
    from: Link,
    line: FaultyLine,
    /// Why the sender has gone, and when.
    ending: Option<(LinkClosed, Duration)>,
}

pub(super) struct SimulatedConnection {
    /// The dialer, and the acceptor.
    pub(super) ends: [Node; 2],
    faults: LinkFaults,
    /// From the dialer, and back.
    directions: [OneWayLine; 2],
    is_over: bool,
}

impl SimulatedConnection {
    /// Gives the dialer's link and the acceptor's too.
    pub(super) fn new(ends: [Node; 2], faults: LinkFaults, rng: &mut Rng) -> (Self, Link, Link) {
        let (dialer, up) = Link::pair();
        let (acceptor, down) = Link::pair();
        let direction = |from| OneWayLine {
            from,
            line: FaultyLine::new(faults.clone(), rng.u64(..)),
            ending: None,
        };
        (
            Self { ends, directions: [up, down].map(direction), faults, is_over: false },
            dialer,
            acceptor,
        )
    }

    pub(super) fn add_outage(&mut self, outage: &Range<Duration>) {
        self.faults.outages.push(outage.clone());
        for direction in &mut self.directions {
            direction.line.add_outage(outage.clone());
        }
    }

    /// Dropping it then is a lost connection at both ends.
    pub(super) fn is_over(&self) -> bool {
        self.is_over
    }

    /// Carries what is due by `now`, and tells `count` the size of each datagram that the acceptor sent.
    pub(super) fn carry_packets(&mut self, now: Duration, mut count: impl FnMut(usize)) {
        let outages = self.faults.outages.iter().filter(|outage| outage.contains(&now));
        let outage = outages.min_by_key(|outage| outage.start);
        self.is_over |= outage.is_some_and(|outage| now >= outage.start + IDLE_TIMEOUT);
        let [up, down] = &mut self.directions;
        up.take(now, |_| ());
        down.take(now, &mut count);
        let delay = if outage.is_some() { Duration::MAX } else { self.faults.delay };
        self.is_over |= up.deliver(&down.from, now, delay) | down.deliver(&up.from, now, delay);
    }
}

impl OneWayLine {
    fn take(&mut self, now: Duration, mut count: impl FnMut(usize)) {
        while self.ending.is_none() {
            match self.from.poll() {
                Ok(None) => return,
                Ok(Some(packet)) => {
                    if let Packet::Datagram(bytes) = &packet {
                        count(bytes.len());
                    }
                    self.line.push(now, packet).unwrap();
                }
                Err(closed) => self.ending = Some((closed, now)),
            }
        }
    }

    /// Tells whether the receiver has now learned that the sender is gone. A goodbye follows the last
    /// packet; a sender that just vanished is missed only at the idle timeout.
    fn deliver(&mut self, to: &Link, now: Duration, delay: Duration) -> bool {
        while let Some(packet) = self.line.pop(now) {
            to.send(packet).ok();
        }
        match &self.ending {
            Some((LinkClosed::Deliberately(reason), at))
                if self.line.is_empty() && now - *at >= delay =>
            {
                to.close(reason);
                true
            }
            Some((LinkClosed::Lost(_), at)) => now >= *at + IDLE_TIMEOUT,
            _ => false,
        }
    }
}
