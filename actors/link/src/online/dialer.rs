//! Calls another endpoint, by those of its addresses that the player allows.

use std::sync::Arc;
use std::time::Duration;

use iroh::endpoint::{
    ConnectOptions, ConnectWithOptsError, ConnectingError, Connection, ConnectionError,
    TransportErrorCode,
};
use iroh::{EndpointAddr, RelayUrl, TransportAddr};
use n0_future::time::timeout;
use web_time::Instant;

use super::question::{self, Answer, MAX_ANSWER_BYTES, Question};
use super::reach::Reach;
use super::transport::{self, ALPN, JOINER_WINDOW_BYTES, root_cause};
use super::{NetOptions, Network, RoomCode, Ticket};
use crate::RoomId;
use crate::closed::printable;

/// Short, because with no internet it is all wasted, and address lookup makes up for a late relay.
const HOME_RELAY_WAIT: Duration = Duration::from_millis(750);
const LOCAL_PATIENCE: Duration = Duration::from_secs(3);
/// Leaves time to look the host up and to reach its relay.
const INTERNET_PATIENCE: Duration = Duration::from_secs(7);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConnectError {
    #[error("the room did not answer: it is closed, or cannot be reached from here")]
    Unreachable,
    #[error(
        "the room did not answer: it is closed, or can be reached only through its relay {0}, \
         which is not the one that you chose"
    )]
    OtherRelay(RelayUrl),
    #[error(
        "a browser reaches a room only through a relay, and this one has none; its host must be \
         on the internet, or use --relay"
    )]
    NoRelay,
    #[error("the room is closed, or is not taking players now")]
    Refused,
    #[error("that room is closed, though its host has another open; ask for a new ticket")]
    NoSuchRoom,
    #[error(
        "no room answers to the code {0}: it is mistyped or not a code, the room is closed, or \
         it cannot be reached from here"
    )]
    NoSuchCode(RoomCode),
    #[error("whoever answers to the code {0} is not its host; ask the host for the ticket")]
    Impostor(RoomCode),
    #[error("the room has no address within the {0} network, and nothing beyond that is contacted")]
    OutOfReach(Network),
    #[error("that is your own ticket; give it to the other players")]
    OwnTicket,
    #[error("cannot connect to the room, which may have closed: {0}")]
    Failed(String),
}

/// A question that was answered.
pub(super) struct Call {
    pub(super) connection: Connection,
    pub(super) answer: Answer,
    pub(super) round_trip: Duration,
}

/// An iroh endpoint, and how far it may reach.
#[derive(Clone, Debug)]
pub(super) struct Dialer {
    pub(super) iroh: iroh::Endpoint,
    pub(super) reach: Arc<Reach>,
}

impl Dialer {
    pub(super) fn options(&self) -> &NetOptions {
        &self.reach.options
    }

    /// How long an endpoint that is there may take to answer.
    pub(super) fn patience(&self) -> Duration {
        // A browser too must first reach a relay, and does so while its page is still starting.
        let is_far = self.options().network == Network::Internet || cfg!(target_family = "wasm");
        if is_far { INTERNET_PATIENCE } else { LOCAL_PATIENCE }
    }

    /// A ticket with the addresses that are known so far.
    pub(super) fn ticket(&self, room: RoomId) -> Ticket {
        let own_relay = self.options().relay.clone().map(TransportAddr::Relay);
        Ticket::new(&self.iroh.addr().with_addrs(own_relay), room)
    }

    pub(super) async fn wait_for_public_relay(&self) {
        if self.options().uses_public_servers()
            && timeout(HOME_RELAY_WAIT, self.iroh.online()).await.is_err()
        {
            tracing::debug!("no relay yet; joiners from afar will look this host up by its key");
        }
    }

    pub(super) async fn ask(
        &self,
        mut address: EndpointAddr,
        question: Question,
    ) -> Result<Call, ConnectError> {
        let NetOptions { network, ref relay, .. } = *self.options();
        if address.id == self.iroh.id() {
            return Err(ConnectError::OwnTicket);
        }
        let other_relay = address
            .relay_urls()
            .find(|&theirs| relay.as_ref().is_some_and(|own| own != theirs))
            .cloned();
        address.addrs.retain(|address| self.reach.allows(address));
        address.addrs.extend(relay.clone().map(TransportAddr::Relay));
        if network != Network::Internet && address.is_empty() {
            return Err(ConnectError::OutOfReach(network));
        }
        let unanswered = other_relay.map_or(ConnectError::Unreachable, ConnectError::OtherRelay);
        let call = async { exchange(self.dial(address).await?, question).await };
        timeout(self.patience(), call).await.map_err(|_| unanswered)?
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

async fn exchange(connection: Connection, question: Question) -> Result<Call, ConnectError> {
    let asked = Instant::now();
    let answer = async {
        let (mut outgoing, mut incoming) = connection.open_bi().await.ok()?;
        question::write(&mut outgoing, &question).await?;
        question::read(&mut incoming, MAX_ANSWER_BYTES).await
    };
    let answer = answer.await.ok_or(ConnectError::Refused)?;
    Ok(Call { connection, answer, round_trip: asked.elapsed() })
}
