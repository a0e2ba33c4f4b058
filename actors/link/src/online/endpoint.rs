//! One player's presence on the network: it dials hosts, and listens for joiners.

use std::sync::Arc;
use std::time::Duration;

use iroh::endpoint::{
    ConnectOptions, ConnectWithOptsError, ConnectingError, Connection, ConnectionError,
    TransportErrorCode,
};
use iroh::{EndpointAddr, RelayUrl, TransportAddr};
use tokio::sync::watch;
use tokio::time::timeout;

use super::admission::{Admission, Listener};
use super::reach::Reach;
use super::transport::{self, ALPN, JOINER_WINDOW_BYTES, root_cause};
use super::{BindError, Identity, NetOptions, Network, Ticket, pump};
use crate::closed::printable;
use crate::{Key, Link, MAX_HOST_MESSAGE_BYTES};

/// Short, because with no internet it is all wasted, and address lookup makes up for a late relay.
const HOME_RELAY_WAIT: Duration = Duration::from_millis(750);
const LOCAL_CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
/// Leaves time to look the host up and to reach its relay.
const INTERNET_CONNECT_TIMEOUT: Duration = Duration::from_secs(7);
const FLUSH_TIMEOUT: Duration = Duration::from_secs(2);
const DRAIN_TIMEOUT: Duration = Duration::from_secs(1);
const MAX_WAITING_JOINERS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConnectError {
    #[error("the room did not answer: it is closed, or cannot be reached from here")]
    Unreachable,
    #[error(
        "the room did not answer: it is closed, or can be reached only through its relay {0}, \
         which is not the one that you chose"
    )]
    OtherRelay(RelayUrl),
    #[error("the room is closed, or is not taking players now")]
    Refused,
    #[error("the room has no address within the {0} network, and nothing beyond that is contacted")]
    OutOfReach(Network),
    #[error("that is your own ticket; give it to the other players")]
    OwnTicket,
    #[error("cannot connect to the room, which may have closed: {0}")]
    Failed(String),
}

/// A bound socket and a key. Clones share them.
///
/// Its tasks run on the tokio runtime that bound it, which must keep running. Its links can be
/// polled from any thread, and outlive a dropped endpoint.
#[derive(Clone, Debug)]
pub struct Endpoint {
    iroh: iroh::Endpoint,
    reach: Arc<Reach>,
    listener: watch::Sender<Listener>,
    /// Turns true on [`close`](Self::close). Each live link holds one receiver.
    shutdown: watch::Sender<bool>,
}

impl Endpoint {
    /// Opens the sockets. It waits for no server.
    pub async fn bind(identity: &Identity, options: &NetOptions) -> Result<Self, BindError> {
        let reach = Arc::new(Reach::of(options));
        let iroh = transport::bind(identity, &reach).await?;
        let (listener, shutdown) = (watch::Sender::new(None), watch::Sender::new(false));
        let admission = Admission {
            iroh: iroh.clone(),
            reach: Arc::clone(&reach),
            listener: listener.subscribe(),
            shutdown: shutdown.clone(),
        };
        let claim = identity.clone();
        tokio::spawn(async move {
            admission.run().await;
            drop(claim);
        });
        Ok(Self { iroh, reach, listener, shutdown })
    }

    pub fn key(&self) -> Key {
        Key::from_bytes(*self.iroh.id().as_bytes())
    }

    /// What others need to reach this endpoint. It waits under a second for a public relay.
    pub async fn ticket(&self) -> Ticket {
        let NetOptions { network, relay, .. } = &self.reach.options;
        if *network == Network::Internet
            && relay.is_none()
            && timeout(HOME_RELAY_WAIT, self.iroh.online()).await.is_err()
        {
            tracing::debug!("no relay yet; joiners from afar will look this host up by its key");
        }
        Ticket::new(&self.iroh.addr().with_addrs(relay.clone().map(TransportAddr::Relay)))
    }

    /// Starts taking joiners, and yields each with its proven key. Before this call, and once the
    /// receiver is dropped, they are refused. A later call takes over from an earlier one.
    pub fn listen(&self) -> flume::Receiver<(Key, Link)> {
        let (sender, joiners) = flume::bounded(MAX_WAITING_JOINERS);
        self.listener.send_replace(Some(sender));
        joiners
    }

    /// Dials a host, by those of the ticket's addresses that the [`NetOptions`] allow.
    pub async fn connect(&self, ticket: &Ticket) -> Result<Link, ConnectError> {
        let NetOptions { network, ref relay, .. } = self.reach.options;
        if ticket.host() == self.key() {
            return Err(ConnectError::OwnTicket);
        }
        let mut address = ticket.address();
        let other_relay = address
            .relay_urls()
            .find(|&theirs| relay.as_ref().is_some_and(|own| own != theirs))
            .cloned();
        address.addrs.retain(|address| self.reach.allows(address));
        address.addrs.extend(relay.clone().map(TransportAddr::Relay));
        let patience = match network {
            Network::Internet => INTERNET_CONNECT_TIMEOUT,
            _ if address.is_empty() => return Err(ConnectError::OutOfReach(network)),
            _ => LOCAL_CONNECT_TIMEOUT,
        };
        let unanswered = other_relay.map_or(ConnectError::Unreachable, ConnectError::OtherRelay);
        let connection = timeout(patience, self.dial(address)).await.map_err(|_| unanswered)??;
        Ok(pump::spawn(connection, MAX_HOST_MESSAGE_BYTES, self.shutdown.subscribe()))
    }

    /// Sends what the links still have queued, and closes the sockets, in 3 seconds at most. A link
    /// that was not closed is [`Lost`](crate::Closed::Lost) at both ends.
    pub async fn close(&self) {
        self.shutdown.send_replace(true);
        self.listener.send_replace(None);
        let flushed = timeout(FLUSH_TIMEOUT, self.shutdown.closed()).await.is_ok();
        // As a task it finishes in the background, if the runtime lasts.
        let iroh = self.iroh.clone();
        let closing = tokio::spawn(async move { iroh.close().await });
        let drained = timeout(DRAIN_TIMEOUT, closing).await.is_ok();
        tracing::debug!(flushed, drained, "closed the endpoint");
    }

    /// Tries until there is an answer. The idle timeout also ends a handshake, and is too short for
    /// one that must first find a relay.
    async fn dial(&self, address: EndpointAddr) -> Result<Connection, ConnectError> {
        let config = transport::quic_config(JOINER_WINDOW_BYTES);
        loop {
            let options = ConnectOptions::new().with_transport_config(config.clone());
            let handshake = match self.iroh.connect_with_opts(address.clone(), ALPN, options).await
            {
                Ok(handshake) => handshake,
                Err(ConnectWithOptsError::NoAddress { .. }) => {
                    return Err(ConnectError::Unreachable);
                }
                Err(error) => return Err(ConnectError::Failed(printable(&root_cause(&error)))),
            };
            match handshake.await {
                Ok(connection) => return Ok(connection),
                Err(ConnectingError::ConnectionError {
                    source: ConnectionError::TimedOut, ..
                }) => {}
                Err(ConnectingError::ConnectionError {
                    source: ConnectionError::ConnectionClosed(close),
                    ..
                }) if close.error_code == TransportErrorCode::CONNECTION_REFUSED => {
                    return Err(ConnectError::Refused);
                }
                Err(error) => return Err(ConnectError::Failed(printable(&root_cause(&error)))),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Closed;

    async fn endpoint() -> Endpoint {
        Endpoint::bind(&Identity::ephemeral(), &Network::Loopback.into()).await.unwrap()
    }

    #[tokio::test]
    async fn loopback_binds_and_dials_only_this_machine() {
        let guest = endpoint().await;
        let nowhere_local = EndpointAddr::new(Identity::ephemeral().secret().public());
        let refusal = guest.connect(&Ticket::new(&nowhere_local)).await.unwrap_err();
        assert_eq!(refusal, ConnectError::OutOfReach(Network::Loopback));
        assert!(guest.iroh.bound_sockets().iter().all(|socket| socket.ip().is_loopback()));
    }

    #[tokio::test]
    async fn a_malformed_stream_ends_only_its_own_link() {
        let (host, guest) = (endpoint().await, endpoint().await);
        let (joiners, ticket) = (host.listen(), host.ticket().await);
        let too_long = "a message of 4294967295 bytes is over the limit of 4096";
        for (sent, expected) in [
            (&b"\x01\xff\xff\xff\xff"[..], Closed::lost(too_long)),
            (b"\x09\0\0\0\0", Closed::lost("a frame is of the unknown kind 9")),
            (b"\x01\x05\0\0\0ab", Closed::lost("the stream of messages was cut off")),
            (b"\x02\x03\0\0\0\x1bc\xff", Closed::Deliberately("c\u{fffd}".into())),
        ] {
            let connection = guest.dial(ticket.address()).await.unwrap();
            let mut stream = connection.open_uni().await.unwrap();
            stream.write_all(sent).await.unwrap();
            stream.finish().unwrap();

            let (_, link) = joiners.recv_async().await.unwrap();
            assert_eq!(link.ended().await, expected);
        }
    }
}
