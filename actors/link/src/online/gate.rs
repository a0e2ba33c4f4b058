//! Takes incoming connections as far as their question, within limits that a flood cannot raise.

use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

use governor::clock::MonotonicClock;
use iroh::EndpointId;
use iroh::endpoint::{Connection, Incoming, IncomingAddr, SendStream};
use n0_future::task::JoinSet;
use n0_future::time::timeout;

use super::dialer::Dialer;
use super::question::{self, Answer, MAX_QUESTION_BYTES, Question};
use super::throttle::Throttle;

const MAX_HANDSHAKES: usize = 128;
/// Past this many handshakes a caller must first prove its address, so forged ones cannot take all.
const MAX_UNPROVEN_HANDSHAKES: usize = 8;
const MAX_REPLIES: usize = 128;
/// For the handshake and question, and again for the answer.
const PATIENCE: Duration = Duration::from_secs(5);

pub(super) enum Caller {
    /// With no question, if this version cannot read it.
    Asking(Option<Question>, Reply),
    Gossiping(Connection),
}

/// Where an answer goes.
pub(super) struct Reply {
    pub(super) connection: Connection,
    stream: SendStream,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Source {
    Ip(IpAddr),
    Relayed(EndpointId),
}

pub(super) struct Gate {
    dialer: Dialer,
    throttle: Throttle<Source, MonotonicClock>,
    handshakes: JoinSet<Option<Caller>>,
    replies: JoinSet<()>,
}

impl Gate {
    pub(super) fn new(dialer: Dialer) -> Self {
        let throttle = Throttle::new(MonotonicClock);
        Self { dialer, throttle, handshakes: JoinSet::new(), replies: JoinSet::new() }
    }

    /// The next caller, or `None` once the endpoint is closed. It may be cancelled.
    pub(super) async fn next(&mut self) -> Option<Caller> {
        loop {
            tokio::select! {
                incoming = self.dialer.iroh.accept() => self.consider(incoming?),
                Some(greeted) = self.handshakes.join_next() => {
                    if let Ok(Some(caller)) = greeted {
                        return Some(caller);
                    }
                }
                Some(_) = self.replies.join_next() => {}
            }
            // `accept` is always ready during a flood, and the links share this thread.
            tokio::task::consume_budget().await;
        }
    }

    /// Sends the answer in the background. Unless a link holds the connection, it then ends.
    pub(super) fn reply(&mut self, Reply { connection, mut stream }: Reply, answer: Answer) {
        if self.replies.len() < MAX_REPLIES {
            self.replies.spawn(async move {
                let delivered = async {
                    question::write(&mut stream, &answer).await?;
                    stream.stopped().await.ok()
                };
                timeout(PATIENCE, delivered).await.ok();
                drop(connection);
            });
        }
    }

    /// A caller who is ignored tries again by itself, so a short rush only delays it.
    fn consider(&mut self, incoming: Incoming) {
        let source = match incoming.remote_addr() {
            IncomingAddr::Ip(address) if self.dialer.reach.allows_socket(address) => {
                Source::Ip(subscriber(address.ip()))
            }
            IncomingAddr::Relay { endpoint_id, .. } => Source::Relayed(endpoint_id),
            _ => return incoming.ignore(),
        };
        if self.handshakes.len() >= MAX_HANDSHAKES {
            incoming.ignore();
        } else if self.handshakes.len() >= MAX_UNPROVEN_HANDSHAKES
            && !incoming.remote_addr_validated()
        {
            // A failure hands the caller back, and dropping that refuses it.
            let _ = incoming.retry();
        } else if self.throttle.admits(&source) {
            self.handshakes.spawn(async { timeout(PATIENCE, greet(incoming)).await.ok()? });
        } else {
            incoming.ignore();
        }
    }
}

async fn greet(incoming: Incoming) -> Option<Caller> {
    let connection = incoming.await.ok()?;
    if connection.alpn() == iroh_gossip::ALPN {
        return Some(Caller::Gossiping(connection));
    }
    let (stream, mut asked) = connection.accept_bi().await.ok()?;
    let question = question::read(&mut asked, MAX_QUESTION_BYTES).await;
    Some(Caller::Asking(question, Reply { connection, stream }))
}

/// One IPv6 subscriber has a whole /64 to send from.
fn subscriber(ip: IpAddr) -> IpAddr {
    match ip.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}
