//! Takes incoming connections as far as their request, within limits that a flood cannot raise.

use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

use governor::clock::MonotonicClock;
use iroh::EndpointId;
use iroh::endpoint::{Connection, Incoming, IncomingAddr, SendStream};
use n0_future::{task::JoinSet, time::timeout};

use super::{dialer::Dialer, handshake_limiter::HandshakeLimiter, iroh_config::ALPN};

const MAX_REQUEST_BYTES: usize = 1024;
const MAX_HANDSHAKES: usize = 128;
/// Past this many handshakes a caller must first prove its address, so forged ones cannot take all.
const MAX_UNPROVEN_HANDSHAKES: usize = 8;
const MAX_RESPONSES: usize = 128;
/// For the handshake and the request, and again for the response.
const TIMEOUT: Duration = Duration::from_secs(5);

pub(super) enum AcceptedConnection {
    /// The request is empty if it could not be read. The stream takes the response.
    Request(Connection, Vec<u8>, SendStream),
    OtherAlpn(Connection),
}

/// Where a handshake comes from, as far as rate limits are concerned.
#[derive(Clone, PartialEq, Eq, Hash)]
enum HandshakeSource {
    Ip(IpAddr),
    Relayed(EndpointId),
}

pub(super) struct ConnectionAcceptor {
    dialer: Dialer,
    limiter: HandshakeLimiter<HandshakeSource, MonotonicClock>,
    handshakes: JoinSet<Option<AcceptedConnection>>,
    responses: JoinSet<()>,
}

impl ConnectionAcceptor {
    pub(super) fn new(dialer: Dialer) -> Self {
        let limiter = HandshakeLimiter::new(MonotonicClock);
        Self { dialer, limiter, handshakes: JoinSet::new(), responses: JoinSet::new() }
    }

    /// The next caller, or `None` once the endpoint is closed. It may be cancelled.
    pub(super) async fn next(&mut self) -> Option<AcceptedConnection> {
        loop {
            tokio::select! {
                incoming = self.dialer.iroh.accept() => self.start_handshake(incoming?),
                Some(finished) = self.handshakes.join_next() => {
                    if let Ok(Some(caller)) = finished {
                        return Some(caller);
                    }
                }
                Some(_) = self.responses.join_next() => {}
            }
            // `accept` is always ready during a flood, and the links share this thread.
            tokio::task::consume_budget().await;
        }
    }

    /// Sends it in the background. Unless a link holds the connection, that then ends.
    pub(super) fn respond(
        &mut self,
        connection: Connection,
        mut stream: SendStream,
        response: Vec<u8>,
    ) {
        if self.responses.len() < MAX_RESPONSES {
            self.responses.spawn(async move {
                let delivered = async {
                    stream.write_all(&response).await.ok()?;
                    stream.finish().ok()?;
                    stream.stopped().await.ok()
                };
                timeout(TIMEOUT, delivered).await.ok();
                drop(connection);
            });
        }
    }

    /// A caller who is ignored tries again by itself, so a short rush only delays it.
    fn start_handshake(&mut self, incoming: Incoming) {
        let source = match incoming.remote_addr() {
            IncomingAddr::Ip(address) if self.dialer.policy.allows_socket(address) => {
                HandshakeSource::Ip(subscriber(address.ip()))
            }
            IncomingAddr::Relay { endpoint_id, .. } => HandshakeSource::Relayed(endpoint_id),
            _ => return incoming.ignore(),
        };
        if self.handshakes.len() >= MAX_HANDSHAKES {
            incoming.ignore();
        } else if self.handshakes.len() >= MAX_UNPROVEN_HANDSHAKES
            && !incoming.remote_addr_validated()
        {
            // A failure hands the caller back, and dropping that refuses it.
            let _ = incoming.retry();
        } else if self.limiter.admits(&source) {
            self.handshakes.spawn(async { timeout(TIMEOUT, read_request(incoming)).await.ok()? });
        } else {
            incoming.ignore();
        }
    }
}

async fn read_request(incoming: Incoming) -> Option<AcceptedConnection> {
    let connection = incoming.await.ok()?;
    if connection.alpn() != ALPN {
        return Some(AcceptedConnection::OtherAlpn(connection));
    }
    let (stream, mut request) = connection.accept_bi().await.ok()?;
    let request = request.read_to_end(MAX_REQUEST_BYTES).await.unwrap_or_default();
    Some(AcceptedConnection::Request(connection, request, stream))
}

/// One IPv6 subscriber has a whole /64 to send from.
fn subscriber(ip: IpAddr) -> IpAddr {
    match ip.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}
