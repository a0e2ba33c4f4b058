//! A model of one direction of a bad connection. The same seed and calls give the same faults.

use std::{collections::BTreeMap, ops::Range, time::Duration};

use crate::queue::{self, MAX_QUEUED_MESSAGE_BYTES, MAX_QUEUED_MESSAGES};
use crate::{LinkClosed, MAX_DATAGRAM_BYTES, Packet};

/// Several seconds of the game's traffic, so that a long delay loses nothing by itself.
const MAX_DATAGRAMS_IN_FLIGHT: usize = 2048;
/// QUIC's default allowance for a late acknowledgment, which is part of its probe timeout.
const ACK_DELAY: Duration = Duration::from_millis(25);
/// Backing off stops here, where a real link's keep-alive would uncover the loss.
const MAX_BACKOFF: Duration = Duration::from_secs(1);
/// After this many tries a reliable message gets through, even when everything is lost.
const MAX_RETRANSMISSIONS: usize = 64;

/// What is wrong with one direction of a connection. The default is a perfect line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LinkFaults {
    /// The mean time from one end to the other: half the round trip.
    pub delay: Duration,
    /// Each packet's delay is uniform in `delay ± jitter`, and never below zero.
    pub jitter: Duration,
    /// The chance that a packet is lost, from 0 to 1.
    pub loss: f32,
    /// The chance that a datagram is doubled, from 0 to 1.
    pub duplication: f32,
    /// Times, on the caller's clock, when every packet in flight is lost.
    pub outages: Vec<Range<Duration>>,
}

/// Holds packets until they are due. Times are durations since any fixed moment.
///
/// Datagrams are lost, doubled and reordered. Reliable messages never are: a loss delays one by a
/// retransmission, and those behind it wait.
#[derive(Debug)]
pub struct FaultyLine {
    pub(crate) faults: LinkFaults,
    rng: fastrand::Rng,
    /// By time of arrival, then by order of sending.
    in_flight: BTreeMap<(Duration, u64), Packet>,
    scheduled: u64,
    messages: usize,
    message_bytes: usize,
    last_message_arrival: Duration,
}

impl FaultyLine {
    pub fn new(faults: LinkFaults, seed: u64) -> Self {
        Self {
            faults,
            rng: fastrand::Rng::with_seed(seed),
            in_flight: BTreeMap::new(),
            scheduled: 0,
            messages: 0,
            message_bytes: 0,
            last_message_arrival: Duration::ZERO,
        }
    }

    /// It does not touch the packets that are on their way already.
    pub fn add_outage(&mut self, outage: Range<Duration>) {
        self.faults.outages.push(outage);
    }

    /// Sends a packet at `now`. A full line drops a datagram and refuses a reliable message.
    pub fn push(&mut self, now: Duration, packet: Packet) -> Result<(), LinkClosed> {
        match &packet {
            Packet::Reliable(bytes) => {
                let message_bytes = self.message_bytes + bytes.len();
                if self.messages == MAX_QUEUED_MESSAGES || message_bytes > MAX_QUEUED_MESSAGE_BYTES
                {
                    return Err(queue::overflow());
                }
                self.messages += 1;
                self.message_bytes = message_bytes;
                let arrival = self.reliable_arrival(now);
                self.schedule(arrival, packet);
            }
            Packet::Datagram(bytes) if bytes.len() > MAX_DATAGRAM_BYTES => {}
            Packet::Datagram(_) => {
                let Some(arrival) = self.transmit(now) else { return Ok(()) };
                self.schedule_datagram(arrival, packet.clone());
                if self.happens(self.faults.duplication)
                    && let Some(arrival) = self.transmit(now)
                {
                    self.schedule_datagram(arrival, packet);
                }
            }
        }
        Ok(())
    }

    /// The next packet that has arrived by `now`.
    pub fn pop(&mut self, now: Duration) -> Option<Packet> {
        let packet = self.in_flight.first_entry().filter(|next| next.key().0 <= now)?.remove();
        if let Packet::Reliable(bytes) = &packet {
            self.messages -= 1;
            self.message_bytes -= bytes.len();
        }
        Some(packet)
    }

    pub fn is_empty(&self) -> bool {
        self.in_flight.is_empty()
    }

    /// When something sent reliably at `now` is delivered: once it gets through, and in its turn.
    pub(crate) fn reliable_arrival(&mut self, now: Duration) -> Duration {
        let LinkFaults { delay, jitter, .. } = self.faults;
        let probe_timeout =
            delay.saturating_add(jitter).saturating_mul(2).saturating_add(ACK_DELAY);
        let mut sent = now;
        let mut wait = probe_timeout;
        let mut arrival = None;
        for _ in 0..MAX_RETRANSMISSIONS {
            arrival = self.transmit(sent);
            if arrival.is_some() {
                break;
            }
            sent = sent.saturating_add(wait);
            if let Some(outage) = self.outage_during(sent, sent) {
                // Skips the tries that are bound to fail; the next falls anywhere in its interval.
                sent = outage.end.saturating_add(self.up_to(wait));
            }
            wait = wait.saturating_mul(2).min(MAX_BACKOFF).max(probe_timeout);
        }
        let arrival = arrival.unwrap_or(sent.saturating_add(delay));
        self.last_message_arrival = self.last_message_arrival.max(arrival);
        self.last_message_arrival
    }

    /// The first outage that touches the time from `start` to `end`.
    pub(crate) fn outage_during(&self, start: Duration, end: Duration) -> Option<Range<Duration>> {
        let mut outages = self.faults.outages.iter().filter(|outage| !outage.is_empty());
        outages.find(|outage| outage.start <= end && start < outage.end).cloned()
    }

    /// One try at crossing the line: when it arrives, or `None` if it is lost.
    fn transmit(&mut self, sent: Duration) -> Option<Duration> {
        let LinkFaults { delay, jitter, loss, .. } = self.faults;
        let spread = self.up_to(jitter.saturating_mul(2));
        let arrival = sent.saturating_add(delay.saturating_add(spread).saturating_sub(jitter));
        (!self.happens(loss) && self.outage_during(sent, arrival).is_none()).then_some(arrival)
    }

    fn schedule_datagram(&mut self, arrival: Duration, packet: Packet) {
        if self.in_flight.len() - self.messages < MAX_DATAGRAMS_IN_FLIGHT {
            self.schedule(arrival, packet);
        }
    }

    fn schedule(&mut self, arrival: Duration, packet: Packet) {
        self.in_flight.insert((arrival, self.scheduled), packet);
        self.scheduled += 1;
    }

    fn happens(&mut self, chance: f32) -> bool {
        self.rng.f32() < chance
    }

    fn up_to(&mut self, limit: Duration) -> Duration {
        Duration::from_nanos(self.rng.u64(..=limit.as_nanos().try_into().unwrap_or(u64::MAX)))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use bytes::Bytes;

    use super::*;

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    fn bad() -> LinkFaults {
        LinkFaults {
            delay: ms(75),
            jitter: ms(20),
            loss: 0.2,
            duplication: 0.1,
            outages: Vec::new(),
        }
    }

    /// Sends a packet every 10 ms for 10 s, and returns when each copy was sent and arrived, in ms.
    fn trips(faults: LinkFaults, seed: u64, kind: fn(Bytes) -> Packet) -> Vec<(u64, u64)> {
        let mut line = FaultyLine::new(faults, seed);
        let mut trips = Vec::new();
        for now in 0..100_000_u64 {
            if now < 10_000 && now % 10 == 0 {
                line.push(ms(now), kind(now.to_le_bytes().to_vec().into())).unwrap();
            }
            while let Some(packet) = line.pop(ms(now)) {
                let (Packet::Reliable(bytes) | Packet::Datagram(bytes)) = packet;
                trips.push((u64::from_le_bytes(bytes[..].try_into().unwrap()), now));
            }
        }
        assert!(line.is_empty());
        trips
    }

    #[test]
    fn the_seed_decides_the_faults() {
        assert_eq!(trips(bad(), 1, Packet::Datagram), trips(bad(), 1, Packet::Datagram));
        assert_ne!(trips(bad(), 1, Packet::Datagram), trips(bad(), 2, Packet::Datagram));
    }

    #[test]
    fn datagrams_are_delayed_lost_doubled_and_reordered_as_asked() {
        let trips = trips(bad(), 1, Packet::Datagram);
        let distinct = trips.iter().map(|(sent, _)| sent).collect::<BTreeSet<_>>().len();
        let delays = trips.iter().map(|(sent, arrived)| arrived - sent);

        assert!((750..850).contains(&distinct), "{distinct} of 1000 arrived");
        assert!((40..100).contains(&(trips.len() - distinct)));
        assert!(!trips.is_sorted_by_key(|(sent, _)| sent));
        assert_eq!((delays.clone().min(), delays.max()), (Some(56), Some(95)));
    }

    #[test]
    fn reliable_messages_are_late_but_never_lost_or_reordered() {
        for loss in [0.2, 1.0] {
            let trips = trips(LinkFaults { loss, ..bad() }, 1, Packet::Reliable);
            assert!(trips.iter().map(|&(sent, _)| sent).eq((0..10_000).step_by(10)));
            assert!(trips.iter().any(|(sent, arrived)| arrived - sent > 3 * 75));
        }
    }

    #[test]
    fn an_outage_loses_datagrams_and_holds_messages() {
        let faults = LinkFaults {
            delay: ms(50),
            outages: vec![ms(1000)..ms(6000)],
            ..LinkFaults::default()
        };
        let datagrams = trips(faults.clone(), 1, Packet::Datagram);
        let messages = trips(faults, 1, Packet::Reliable);

        assert_eq!((datagrams.len(), messages.len()), (495, 1000));
        assert!(datagrams.iter().chain(&messages).all(|(_, at)| !(1000..6000).contains(at)));
        assert!(messages.iter().all(|&(sent, arrived)| sent > 6000 || arrived < 7000));
    }

    #[test]
    fn a_line_that_nobody_reads_stays_bounded() {
        let mut line = FaultyLine::new(LinkFaults::default(), 1);
        for _ in 0..2 * MAX_DATAGRAMS_IN_FLIGHT {
            line.push(ms(0), Packet::Datagram(Bytes::new())).unwrap();
        }
        for _ in 0..MAX_QUEUED_MESSAGES {
            line.push(ms(0), Packet::Reliable(Bytes::new())).unwrap();
        }
        assert_eq!(line.push(ms(0), Packet::Reliable(Bytes::new())), Err(queue::overflow()));
        assert_eq!(line.in_flight.len(), MAX_DATAGRAMS_IN_FLIGHT + MAX_QUEUED_MESSAGES);
    }

    #[test]
    fn absurd_faults_do_not_overflow() {
        let faults = LinkFaults { delay: Duration::MAX, jitter: ms(1), loss: f32::NAN, ..bad() };
        let mut line = FaultyLine::new(faults, 1);
        line.push(ms(5), Packet::Reliable(Bytes::new())).unwrap();
        assert_eq!(line.pop(ms(u64::MAX)), None);
    }
}
