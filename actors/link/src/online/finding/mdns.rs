//! Says on the local network where an endpoint is, and hears where others are.
//!
//! It uses DNS-SD on every interface, so it needs no default route, answers a new browser at once,
//! and is silent while nobody asks.

use std::fmt;
use std::net::SocketAddr;

use data_encoding::BASE32_DNSSEC;
use iroh::{EndpointAddr, PublicKey, TransportAddr, Watcher};
use mdns_sd::{ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};

use crate::online::question::Pass;

const MAX_ADDRESSES: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Service {
    Host,
    Code,
}

impl Service {
    fn name(self) -> &'static str {
        match self {
            Self::Host => "_bankshot._udp.local.",
            Self::Code => "_bankshot-code._udp.local.",
        }
    }
}

pub(super) enum Change {
    Found(EndpointAddr, Option<Pass>),
    Gone(PublicKey),
}

/// The thread that speaks mDNS, which ends when this is dropped.
pub(super) struct Mdns(ServiceDaemon);

impl Mdns {
    pub(super) fn start() -> Option<Self> {
        let warn = |error: &_| tracing::warn!("rooms on this network cannot be found: {error}");
        ServiceDaemon::new().inspect_err(warn).ok().map(Self)
    }

    /// Keeps the endpoint's addresses published, until it is cancelled.
    pub(super) async fn advertise(
        &self,
        service: Service,
        endpoint: &iroh::Endpoint,
        pass: Option<Pass>,
    ) {
        let mut addresses = endpoint.watch_addr();
        let name = BASE32_DNSSEC.encode(endpoint.id().as_bytes());
        let _withdrawal =
            Withdrawal { daemon: &self.0, name: format!("{name}.{}", service.name()) };
        loop {
            let record = record(service, &name, &addresses.get(), pass);
            if let Err(error) = record.and_then(|record| self.0.register(record)) {
                tracing::warn!("this room cannot be found on the local network: {error}");
            }
            if addresses.updated().await.is_err() {
                return;
            }
        }
    }

    pub(super) fn search(&self, service: Service) -> Option<Search<'_>> {
        let events = self.0.browse(service.name()).ok()?;
        Some(Search { daemon: &self.0, service, events })
    }
}

impl Drop for Mdns {
    fn drop(&mut self) {
        self.0.shutdown().ok();
    }
}

impl fmt::Debug for Mdns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Mdns")
    }
}

struct Withdrawal<'a> {
    daemon: &'a ServiceDaemon,
    name: String,
}

impl Drop for Withdrawal<'_> {
    fn drop(&mut self) {
        self.daemon.unregister(&self.name).ok();
    }
}

pub(super) struct Search<'a> {
    daemon: &'a ServiceDaemon,
    service: Service,
    events: flume::Receiver<ServiceEvent>,
}

impl Search<'_> {
    /// It may be cancelled.
    pub(super) async fn next(&mut self) -> Option<Change> {
        loop {
            let change = match self.events.recv_async().await.ok()? {
                ServiceEvent::ServiceResolved(record) => found(&record),
                ServiceEvent::ServiceRemoved(_, name) => key_in(&name).map(Change::Gone),
                _ => None,
            };
            if change.is_some() {
                return change;
            }
        }
    }
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        self.daemon.stop_browse(self.service.name()).ok();
    }
}

/// The sockets go in the text record, since each interface may have a port of its own.
fn record(
    service: Service,
    name: &str,
    address: &EndpointAddr,
    pass: Option<Pass>,
) -> mdns_sd::Result<ServiceInfo> {
    let sockets = address.ip_addrs().take(MAX_ADDRESSES).enumerate();
    let mut text: Vec<_> =
        sockets.map(|(index, at)| (format!("at{index}"), at.to_string())).collect();
    text.extend(pass.map(|pass| ("pass".to_owned(), BASE32_DNSSEC.encode(&pass))));
    let port = address.ip_addrs().next().map_or(0, SocketAddr::port);
    let host = format!("{name}.local.");
    let mut record = ServiceInfo::new(service.name(), name, &host, (), port, &text[..])?;
    // Nobody else has a name that is a key, so probing for a clash would only add a second.
    record.set_requires_probe(false);
    Ok(record.enable_addr_auto())
}

fn found(record: &ResolvedService) -> Option<Change> {
    let socket = |index| record.get_property_val_str(&format!("at{index}"))?.parse().ok();
    let sockets = (0..MAX_ADDRESSES).filter_map(socket).map(TransportAddr::Ip);
    let address = EndpointAddr::from_parts(key_in(record.get_fullname())?, sockets);
    Some(Change::Found(address, record.get_property_val_str("pass").and_then(decode)))
}

pub(super) fn key_in(name: &str) -> Option<PublicKey> {
    PublicKey::from_bytes(&decode(name.split('.').next()?)?).ok()
}

fn decode<const N: usize>(text: &str) -> Option<[u8; N]> {
    BASE32_DNSSEC.decode(text.as_bytes()).ok()?.try_into().ok()
}
