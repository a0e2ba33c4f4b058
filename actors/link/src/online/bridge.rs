//! Moves packets between a QUIC connection and a [`Link`].
//!
//! The game gets one end of an in-process pair and a task serves the other. So an online link has
//! the very queues, limits and ways of ending that an offline one has.

use std::{convert::Infallible, error::Error, future::pending, time::Duration};

use iroh::endpoint::{Connection, WeakConnectionHandle};
use tokio::sync::watch;

use super::frame;
use crate::{Link, LinkClosed, LinkError, Packet, PathKind, Route};

/// How long an ended link may go on sending what was queued.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(10);

/// Starts serving `connection`. The task holds `shutdown` until it is done, which is how the
/// endpoint knows when all its links have flushed.
pub(super) fn spawn(
    connection: Connection,
    max_incoming_bytes: usize,
    shutdown: watch::Receiver<bool>,
) -> Link {
    let (mut games_end, link) = Link::pair();
    let handle = connection.weak_handle();
    let unmeasured = Route { path: PathKind::Direct, round_trip: Duration::ZERO };
    games_end.measure_route = Box::new(move || selected_route(&handle).unwrap_or(unmeasured));
    n0_future::task::spawn(QuicBridge { connection, link, max_incoming_bytes }.run(shutdown));
    games_end
}

fn selected_route(handle: &WeakConnectionHandle) -> Option<Route> {
    let connection = handle.upgrade()?;
    let paths = connection.paths();
    let path = paths.iter().max_by_key(|path| path.is_selected())?;
    let kind = if path.is_relay() { PathKind::Relayed } else { PathKind::Direct };
    Some(Route { path: kind, round_trip: path.rtt() })
}

struct QuicBridge {
    connection: Connection,
    link: Link,
    max_incoming_bytes: usize,
}

impl QuicBridge {
    async fn run(self, mut shutdown: watch::Receiver<bool>) {
        // Only the reader reports a failed connection, so that it first delivers what had arrived.
        let carry = async {
            tokio::join!(self.receive_datagrams(), self.send_datagrams(), async {
                if let Err(error) = self.send_messages().await {
                    tracing::debug!(%error, "stopped sending");
                }
            });
            pending().await
        };
        let closed = tokio::select! {
            biased;
            closed = carry => closed,
            Err(closed) = self.receive_messages() => closed,
            closed = self.flush_deadline(&mut shutdown) => closed,
        };
        frame::close(&self.connection, &self.link.end(closed));
    }

    // The two receivers ignore a refusal by the link: it has ended, and the sender is flushing.

    async fn receive_datagrams(&self) {
        while let Ok(bytes) = self.connection.read_datagram().await {
            let _ = self.link.send(Packet::Datagram(bytes));
        }
    }

    async fn receive_messages(&self) -> Result<Infallible, LinkClosed> {
        let mut stream = self.connection.accept_uni().await.map_err(frame::cause_of)?;
        loop {
            let message = frame::read(&mut stream, self.max_incoming_bytes).await?;
            let _ = self.link.send(Packet::Reliable(message));
            // A flood of tiny messages must not keep the thread from its other tasks.
            tokio::task::consume_budget().await;
        }
    }

    async fn send_datagrams(&self) {
        while let Some(bytes) = self.link.incoming.next_datagram().await {
            // Whatever the failure, to the game it is one more lost datagram.
            let _ = self.connection.send_datagram(bytes);
        }
    }

    /// Sends every message, and last how the link ended. On reading that, the peer hangs up.
    async fn send_messages(&self) -> Result<(), Box<dyn Error + Send + Sync>> {
        let mut stream = self.connection.open_uni().await?;
        let closed = loop {
            let message = tokio::select! {
                biased;
                Some(message) = self.link.incoming.next_message() => message,
                closed = self.link.ended() => break closed,
            };
            frame::write_message(&mut stream, message).await?;
        };
        // Another thread may have queued these just before it closed the link.
        while let Some(message) = self.link.incoming.pop_message() {
            frame::write_message(&mut stream, message).await?;
        }
        Ok(frame::write_end(&mut stream, &closed).await?)
    }

    /// Ends the link when the endpoint shuts down, and gives up on a peer that never hangs up.
    async fn flush_deadline(&self, shutdown: &mut watch::Receiver<bool>) -> LinkClosed {
        let closed = tokio::select! {
            closed = self.link.ended() => closed,
            _ = shutdown.wait_for(|&shutting_down| shutting_down) => self.link.end(LinkClosed::Lost(LinkError::Dropped)),
        };
        n0_future::time::sleep(FLUSH_TIMEOUT).await;
        closed
    }
}
