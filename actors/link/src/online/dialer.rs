//! Calls another endpoint, by those of its addresses that the player allows.

use std::sync::Arc;
use std::time::Duration;

use iroh::endpoint::{
    ConnectOptions, ConnectWithOptsError, ConnectingError, Connection, ConnectionError,
    TransportErrorCode,
};
use iroh::{EndpointAddr, RelayUrl, SecretKey, TransportAddr};
use n0_future::time::timeout;
use web_time::Instant;

use super::question::{self, Answer, MAX_ANSWER_BYTES, Question};
use super::reach::Reach;
use super::relay::HomeRelay;
use super::transport::{self, ALPN, JOINER_WINDOW_BYTES, root_cause};
use super::{BindError, NetOptions, Network, RoomCode, Ticket};
use crate::RoomId;
use crate::closed::printable;

const LOCAL_PATIENCE: Duration = Duration::from_secs(3);
/// Leaves time to look the host up and to reach a slow relay.
const INTERNET_PATIENCE: Duration = Duration::from_secs(12);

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
    #[error("the room hung up: it is busy, or runs another version of Bankshot")]
    HungUp,
    #[error("that room is closed, or is no longer listed; ask its host for a new ticket")]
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
    #[error("no relay answers, so you may be offline: {0}")]
    Offline(Box<Self>),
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
    pub(super) home_relay: HomeRelay,
}

impl Dialer {
    pub(super) async fn bind(secret: &SecretKey, reach: Reach) -> Result<Self, BindError> {
        let iroh = transport::bind(secret, &reach).await?;
        Ok(Self { iroh, reach: Arc::new(reach), home_relay: HomeRelay::default() })
    }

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

    /// Whether it should have a relay by now, and has none.
    pub(super) fn lacks_relay(&self) -> bool {
        self.options().has_relay() && self.home_relay.watch().borrow().is_none()
    }

    /// Where nobody has answered and the relay has not either, that is the likelier cause.
    pub(super) fn explain_silence(&self, error: ConnectError) -> ConnectError {
        let is_silence = matches!(error, ConnectError::Unreachable | ConnectError::NoSuchCode(_));
        if is_silence && self.lacks_relay() { ConnectError::Offline(error.into()) } else { error }
    }

    pub(super) async fn ask(
        &self,
        address: EndpointAddr,
        question: Question,
    ) -> Result<Call, ConnectError> {
        self.exchange(self.connect(address).await?, question).await
    }

    pub(super) async fn connect(
        &self,
        mut address: EndpointAddr,
    ) -> Result<Connection, ConnectError> {
        let NetOptions { network, ref relay, .. } = *self.options();
        if address.id == self.iroh.id() {
            return Err(ConnectError::OwnTicket);
        }
        let is_allowed = |relay: &RelayUrl| self.reach.allows(&TransportAddr::Relay(relay.clone()));
        let other_relay = address.relay_urls().find(|theirs| !is_allowed(theirs)).cloned();
        let other_relay = other_relay.filter(|_| self.options().has_relay());
        address.addrs.retain(|address| self.reach.allows(address));
        address.addrs.extend(relay.clone().map(TransportAddr::Relay));
        if network != Network::Internet && address.is_empty() {
            return Err(ConnectError::OutOfReach(network));
        }
        let unanswered = other_relay.map_or(ConnectError::Unreachable, ConnectError::OtherRelay);
        timeout(self.patience(), self.dial(address)).await.map_err(|_| unanswered)?
    }

    pub(super) async fn exchange(
        &self,
        connection: Connection,
        question: Question,
    ) -> Result<Call, ConnectError> {
        let asked = Instant::now();
        let answer = async {
            let (mut outgoing, mut incoming) = connection.open_bi().await.ok()?;
            question::write(&mut outgoing, &question).await?;
            question::read(&mut incoming, MAX_ANSWER_BYTES).await
        };
        let answer = timeout(self.patience(), answer).await.ok().flatten();
        let answer = answer.ok_or(ConnectError::HungUp)?;
        Ok(Call { connection, answer, round_trip: asked.elapsed() })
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
