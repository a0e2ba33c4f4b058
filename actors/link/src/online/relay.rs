//! An endpoint's home relay, and plain connections to a relay under some other key.

use std::{future::pending, sync::Arc, time::Duration};

use futures_util::future::join_all;
use iroh::{RelayConfig, RelayUrl, SecretKey, Watcher};
use iroh_relay::client::{Client, ClientBuilder, ConnectError};
use n0_future::time::timeout;
use tokio::sync::watch;

use super::NetOptions;

/// As long as iroh advises waiting for a relay, and as it waits itself.
pub const RELAY_TIMEOUT: Duration = Duration::from_secs(10);
/// iroh gives the relays 3 seconds to answer, and left to itself tries again after over 20.
const PROBE_INTERVAL: Duration = Duration::from_secs(2);
const EARLY_PROBES: usize = 8;

/// The relay at which others reach an endpoint. It is looked for only once it is wanted.
#[derive(Clone, Debug, Default)]
pub struct HomeRelay {
    is_wanted: watch::Sender<bool>,
    connected: watch::Sender<Option<RelayUrl>>,
}

impl HomeRelay {
    pub fn want(&self) {
        self.is_wanted.send_replace(true);
    }

    /// The relay, for as long as it is connected.
    pub fn watch(&self) -> watch::Receiver<Option<RelayUrl>> {
        self.connected.subscribe()
    }

    /// Waits until there is one.
    pub async fn connected(&self) -> RelayUrl {
        let relay = self.watch().wait_for(Option::is_some).await.map(|relay| relay.clone());
        relay.ok().flatten().expect("`self` holds the sender")
    }

    /// Finds the relay and follows its state, until it is cancelled.
    pub(super) async fn maintain(&self, endpoint: &iroh::Endpoint, options: &NetOptions) {
        self.is_wanted.subscribe().wait_for(|&is_wanted| is_wanted).await.ok();
        if options.has_relay() {
            tokio::join!(self.follow(endpoint), self.probe_while_missing(endpoint, options));
        }
        pending().await
    }

    async fn follow(&self, endpoint: &iroh::Endpoint) {
        let mut statuses = endpoint.home_relay_status();
        loop {
            let connected = statuses.get().into_iter().find(|status| status.is_connected());
            let relay = connected.map(|status| status.url().clone());
            self.connected.send_if_modified(|known| std::mem::replace(known, relay) != *known);
            if statuses.updated().await.is_err() {
                return;
            }
        }
    }

    async fn probe_while_missing(&self, endpoint: &iroh::Endpoint, options: &NetOptions) {
        let relays: Vec<Arc<RelayConfig>> = options.home_relays().relays();
        loop {
            for _ in 0..EARLY_PROBES {
                // Adding a relay, even once more, makes iroh probe them all.
                join_all(relays.iter().map(|it| endpoint.insert_relay(it.url.clone(), it.clone())))
                    .await;
                if timeout(PROBE_INTERVAL, self.connected()).await.is_ok() {
                    break;
                }
            }
            self.connected().await;
            self.watch().wait_for(Option::is_none).await.ok();
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum RelayError {
    #[error("it did not answer")]
    NoAnswer,
    #[error(transparent)]
    Failed(Box<ConnectError>),
}

/// Connects as `secret`, with `endpoint`'s roots, name servers and proxy.
pub async fn connect_to_relay(
    endpoint: &iroh::Endpoint,
    #[cfg_attr(target_family = "wasm", expect(unused_variables, reason = "a page has no proxy"))]
    options: &NetOptions,
    relay: RelayUrl,
    secret: SecretKey,
) -> Result<Client, RelayError> {
    #[cfg(target_family = "wasm")]
    let builder = ClientBuilder::new(relay, secret);
    #[cfg(not(target_family = "wasm"))]
    let builder = {
        let resolver = endpoint.dns_resolver().map_err(|_| RelayError::NoAnswer)?;
        let builder = ClientBuilder::new(relay, secret, resolver.clone());
        match super::proxy::for_relays(options) {
            Some(proxy) => builder.proxy_url(proxy),
            None => builder,
        }
    };
    let builder = builder.tls_client_config(endpoint.tls_config().clone()).key_cache_capacity(0);
    let outcome = timeout(RELAY_TIMEOUT, builder.connect()).await;
    outcome.map_err(|_| RelayError::NoAnswer)?.map_err(|error| RelayError::Failed(error.into()))
}
