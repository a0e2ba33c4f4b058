//! Calls another endpoint, by those of its addresses that the player allows.

use std::{sync::Arc, time::Duration};

use iroh::endpoint::{
    ConnectOptions, ConnectWithOptsError, ConnectingError, Connection, ConnectionError,
    TransportErrorCode,
};
use iroh::{EndpointAddr, RelayUrl, SecretKey, TransportAddr};
use n0_future::time::timeout;
use serde::{Serialize, de::DeserializeOwned};

use super::address_policy::AddressPolicy;
use super::iroh_config::{self, ALPN, JOINER_WINDOW_BYTES, root_cause};
use super::relay::HomeRelay;
use super::{BindError, NetOptions, Ticket, util::encode};
use crate::{ConnectError, Network, RoomId, closed::printable};

const LOCAL_TIMEOUT: Duration = Duration::from_secs(3);
/// Leaves time to look the host up and to reach a slow relay.
const INTERNET_TIMEOUT: Duration = Duration::from_secs(12);
const MAX_RESPONSE_BYTES: usize = 256 * 1024;

/// An iroh endpoint, with the addresses that it may dial and the relay at which it is reached.
#[derive(Clone, Debug)]
pub struct Dialer {
    pub iroh: iroh::Endpoint,
    pub policy: Arc<AddressPolicy>,
    pub home_relay: HomeRelay,
}

impl Dialer {
    pub(super) async fn bind(secret: &SecretKey, policy: AddressPolicy) -> Result<Self, BindError> {
        let iroh = iroh_config::bind(secret, &policy).await?;
        Ok(Self { iroh, policy: Arc::new(policy), home_relay: HomeRelay::default() })
    }

    pub fn options(&self) -> &NetOptions {
        &self.policy.options
    }

    /// How long an endpoint that is there may take to answer.
    pub fn timeout(&self) -> Duration {
        // A browser too must first reach a relay, and does so while its page is still starting.
        let is_far = self.options().network == Network::Internet || cfg!(target_family = "wasm");
        if is_far { INTERNET_TIMEOUT } else { LOCAL_TIMEOUT }
    }

    /// A ticket with the addresses that are known so far.
    pub(super) fn ticket(&self, room: RoomId) -> Ticket {
        let own_relay = self.options().relay.clone().map(TransportAddr::Relay);
        Ticket::new(&self.iroh.addr().with_addrs(own_relay), room)
    }

    /// Whether it should have a relay by now, and has none.
    pub fn lacks_relay(&self) -> bool {
        self.options().has_relay() && self.home_relay.watch().borrow().is_none()
    }

    pub async fn connect(&self, mut address: EndpointAddr) -> Result<Connection, ConnectError> {
        let NetOptions { network, ref relay, .. } = *self.options();
        if address.id == self.iroh.id() {
            return Err(ConnectError::OwnTicket);
        }
        let is_allowed =
            |relay: &RelayUrl| self.policy.allows(&TransportAddr::Relay(relay.clone()));
        let other_relay = address.relay_urls().find(|theirs| !is_allowed(theirs)).cloned();
        address.addrs.retain(|address| self.policy.allows(address));
        address.addrs.extend(relay.clone().map(TransportAddr::Relay));
        if network != Network::Internet && address.is_empty() {
            return Err(ConnectError::OutOfReach(network));
        }
        let unanswered = match other_relay {
            Some(relay) if self.options().has_relay() => {
                ConnectError::OtherRelay(relay.to_string())
            }
            _ => ConnectError::Unreachable,
        };
        timeout(self.timeout(), self.dial(address)).await.map_err(|_| unanswered)?
    }

    /// Every connection begins with one request and its response. A request's first byte is its kind.
    pub async fn request<Response: DeserializeOwned>(
        &self,
        connection: &Connection,
        request: impl Serialize,
    ) -> Result<Response, ConnectError> {
        let exchange = async {
            let (mut outgoing, mut incoming) = connection.open_bi().await.ok()?;
            outgoing.write_all(&encode(&request)).await.ok()?;
            outgoing.finish().ok()?;
            postcard::from_bytes(&incoming.read_to_end(MAX_RESPONSE_BYTES).await.ok()?).ok()
        };
        timeout(self.timeout(), exchange).await.ok().flatten().ok_or(ConnectError::HungUp)
    }

    /// Tries until there is an answer. The idle timeout also ends a handshake, and is too short for
    /// one that must first find a relay.
    async fn dial(&self, address: EndpointAddr) -> Result<Connection, ConnectError> {
        let config = iroh_config::quic_config(JOINER_WINDOW_BYTES);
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
