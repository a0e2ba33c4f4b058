//! One end of a connection.

use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::{LinkClosed, LinkError, Packet, PeerKey, RoomId, queue};

/// How packets reach the other end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PathKind {
    #[default]
    InProcess,
    Direct,
    Relayed,
}

/// The path that a link takes now, and the transport's estimate of its round trip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub path: PathKind,
    pub round_trip: Duration,
}

/// One end of a connection. No method blocks, and any thread may own it.
///
/// Dropping it without [`close`](Self::close) is [`LinkClosed::Lost`] at the other end.
pub struct Link {
    outgoing: queue::QueueSender,
    pub(crate) incoming: queue::QueueReceiver,
    ending: Arc<CloseState>,
    /// Asked on demand, so that nothing has to wake up to keep the answer fresh.
    pub(crate) measure_route: Box<dyn Fn() -> Route + Send + Sync>,
}

/// Someone who has proved their key, and has named a room that is open here.
#[derive(Debug)]
pub struct IncomingLink {
    pub key: PeerKey,
    pub room: RoomId,
    pub link: Link,
}

/// How the link ended, which both ends share. The first cause stands.
#[derive(Default)]
struct CloseState {
    cause: OnceLock<LinkClosed>,
    #[cfg(feature = "iroh")]
    happened: tokio::sync::Notify,
}

impl Link {
    /// Two ends joined in this process.
    pub fn pair() -> (Self, Self) {
        let ending = Arc::new(CloseState::default());
        let end = |outgoing, incoming| Self {
            outgoing,
            incoming,
            ending: Arc::clone(&ending),
            measure_route: Box::new(Route::default),
        };
        let (to_second, from_first) = queue::queue();
        let (to_first, from_second) = queue::queue();
        (end(to_second, from_second), end(to_first, from_first))
    }

    /// Queues a packet. When the other end is too far behind, a datagram is dropped and a reliable
    /// message ends the link.
    ///
    /// After an error, [`poll`](Self::poll) may still have packets that came before the end.
    pub fn send(&self, packet: Packet) -> Result<(), LinkClosed> {
        if let Some(closed) = self.ending.cause.get() {
            return Err(closed.clone());
        }
        self.outgoing.push(packet).map_err(|overflow| self.end(overflow))
    }

    /// The next packet, if one has arrived. An ended link first delivers all that it had received.
    pub fn poll(&mut self) -> Result<Option<Packet>, LinkClosed> {
        // Read before the queue: the other order could miss a packet sent just ahead of a close.
        let closed = self.ending.cause.get();
        match (self.incoming.pop(), closed) {
            (None, Some(closed)) => Err(closed.clone()),
            (packet, _) => Ok(packet),
        }
    }

    /// Ends the link on purpose. The other end gets the reliable messages already sent, and then
    /// `reason`. Closing an ended link does nothing.
    pub fn close(&self, reason: impl AsRef<[u8]>) {
        self.end(LinkClosed::deliberately(reason.as_ref()));
    }

    pub fn route(&self) -> Route {
        (self.measure_route)()
    }

    /// Ends the link unless it has ended already, and returns the cause that stands.
    pub(crate) fn end(&self, cause: LinkClosed) -> LinkClosed {
        let cause = self.ending.cause.get_or_init(|| cause).clone();
        #[cfg(feature = "iroh")]
        self.ending.happened.notify_waiters();
        cause
    }

    /// Waits until either end has ended the link.
    #[cfg(feature = "iroh")]
    pub(crate) async fn ended(&self) -> LinkClosed {
        loop {
            let happened = self.ending.happened.notified();
            match self.ending.cause.get() {
                Some(cause) => return cause.clone(),
                None => happened.await,
            }
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.end(LinkClosed::Lost(LinkError::Dropped));
    }
}

impl fmt::Debug for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Link").field("closed", &self.ending.cause.get()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::iter;

    use bytes::Bytes;

    use super::*;
    use crate::MAX_DATAGRAM_BYTES;
    use crate::queue::{MAX_QUEUED_DATAGRAMS, MAX_QUEUED_MESSAGE_BYTES, MAX_QUEUED_MESSAGES};

    fn drain(link: &mut Link) -> Vec<Packet> {
        iter::from_fn(|| link.poll().ok().flatten()).collect()
    }

    #[test]
    fn messages_keep_their_order_and_boundaries_and_precede_the_close() {
        let (host, mut guest) = Link::pair();
        let sent = ["one", "", "three"].map(|text| Packet::Reliable(text.into()));
        for packet in sent.clone() {
            host.send(packet).unwrap();
        }
        host.close("kicked");
        drop(host);

        let kicked = LinkClosed::Deliberately("kicked".into());
        assert_eq!(guest.send(Packet::Datagram("late".into())), Err(kicked.clone()));
        assert_eq!(drain(&mut guest), sent);
        assert_eq!(guest.poll(), Err(kicked));
    }

    #[test]
    fn a_dropped_end_is_lost_after_what_it_sent() {
        let (host, mut guest) = Link::pair();
        host.send(Packet::Datagram("last".into())).unwrap();
        drop(host);
        assert_eq!(guest.poll(), Ok(Some(Packet::Datagram("last".into()))));
        assert!(matches!(guest.poll(), Err(LinkClosed::Lost(_))));
    }

    #[test]
    fn a_slow_reader_loses_datagrams_but_not_the_link() {
        let (host, mut guest) = Link::pair();
        for _ in 0..2 * MAX_QUEUED_DATAGRAMS {
            host.send(Packet::Datagram("snapshot".into())).unwrap();
        }
        assert_eq!(drain(&mut guest).len(), MAX_QUEUED_DATAGRAMS);
        assert_eq!(guest.poll(), Ok(None));
    }

    #[test]
    fn an_oversized_datagram_is_lost_as_it_would_be_online() {
        let (host, mut guest) = Link::pair();
        let datagram = |bytes| Packet::Datagram(vec![0; bytes].into());
        host.send(datagram(MAX_DATAGRAM_BYTES + 1)).unwrap();
        host.send(datagram(MAX_DATAGRAM_BYTES)).unwrap();
        assert_eq!(drain(&mut guest), [datagram(MAX_DATAGRAM_BYTES)]);
    }

    #[test]
    fn too_many_unread_messages_end_the_link() {
        let (host, mut guest) = Link::pair();
        for _ in 0..MAX_QUEUED_MESSAGES {
            host.send(Packet::Reliable("chat".into())).unwrap();
        }
        assert_eq!(host.send(Packet::Reliable("chat".into())), Err(queue::overflow()));
        assert_eq!(drain(&mut guest).len(), MAX_QUEUED_MESSAGES);
        assert_eq!(guest.poll(), Err(queue::overflow()));
    }

    #[test]
    fn only_unread_bytes_count_against_the_limit() {
        let (host, mut guest) = Link::pair();
        let half = Packet::Reliable(Bytes::from(vec![0; MAX_QUEUED_MESSAGE_BYTES / 2]));
        for _ in 0..3 {
            host.send(half.clone()).unwrap();
            guest.poll().unwrap();
        }
        host.send(half.clone()).unwrap();
        host.send(half).unwrap();
        assert_eq!(host.send(Packet::Reliable("x".into())), Err(queue::overflow()));
    }
}
