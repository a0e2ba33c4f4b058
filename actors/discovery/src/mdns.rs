//! Says on the local network where a host is, or what lies behind a key, and hears others say so.
//!
//! It uses DNS-SD on every interface, so it needs no default route, answers a new browser at once,
//! and is silent while nobody asks.

use std::fmt;

use bankshot_link::transport::random_bytes;
use data_encoding::BASE32_DNSSEC;
use iroh::{EndpointAddr, PublicKey, TransportAddr, Watcher};
use mdns_sd::{ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo, TxtProperty};

use crate::messages::{HostContact, LanToken};

const HOST_SERVICE: &str = "_bankshot._udp.local.";
const MAX_ADDRESSES: usize = 8;
/// A string of a text record holds 255 bytes, its name included.
const PART_BYTES: usize = 240;
const MAX_PARTS: usize = 6;

/// The thread that speaks mDNS, which ends when this is dropped.
pub(crate) struct Mdns(ServiceDaemon);

impl Mdns {
    pub(crate) fn start() -> Option<Self> {
        let warn = |error: &_| tracing::warn!("rooms on this network cannot be found: {error}");
        ServiceDaemon::new().inspect_err(warn).ok().map(Self)
    }

    /// Keeps a host's addresses published for every browser, until it is cancelled.
    pub(crate) async fn advertise_host(&self, endpoint: &iroh::Endpoint, token: LanToken) {
        let record = MdnsRecord::new(&self.0, HOST_SERVICE.to_owned(), endpoint.id().as_bytes());
        let mut addresses = endpoint.watch_addr();
        loop {
            // The sockets go in the text record, since each interface may have a port of its own.
            let address = addresses.get();
            let sockets = address.ip_addrs().take(MAX_ADDRESSES).enumerate();
            let sockets = sockets.map(|(index, at)| (format!("at{index}"), at.to_string()));
            let token = ("pass".to_owned(), BASE32_DNSSEC.encode(&token));
            record.register(sockets.chain([token]).map(TxtProperty::from).collect());
            if addresses.updated().await.is_err() {
                return;
            }
        }
    }

    pub(crate) fn search_hosts(&self) -> Option<MdnsSearch<'_>> {
        MdnsSearch::start(&self.0, HOST_SERVICE.to_owned())
    }

    /// A place for some bytes, which those who know `key` can [`find`](Self::find).
    pub(crate) fn record(&self, key: PublicKey) -> MdnsRecord<'_> {
        // A room's old host and its new one use the same key, and must not withdraw each other's record.
        MdnsRecord::new(&self.0, service_of(key), &random_bytes())
    }

    /// Waits for bytes under `key` that `read` accepts.
    pub(crate) async fn find<T>(
        &self,
        key: PublicKey,
        read: impl Fn(&[u8]) -> Option<T>,
    ) -> Option<T> {
        let search = MdnsSearch::start(&self.0, service_of(key))?;
        loop {
            if let ServiceEvent::ServiceResolved(record) = search.events.recv_async().await.ok()? {
                let part = |index: usize| record.get_property_val(&index.to_string())?;
                let parts: Vec<_> = (0..MAX_PARTS).map_while(part).collect();
                if let Some(found) = read(&parts.concat()) {
                    return Some(found);
                }
            }
        }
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

/// It is withdrawn when it is dropped.
pub(crate) struct MdnsRecord<'a> {
    daemon: &'a ServiceDaemon,
    service: String,
    name: String,
}

impl<'a> MdnsRecord<'a> {
    fn new(daemon: &'a ServiceDaemon, service: String, name: &[u8; 32]) -> Self {
        Self { daemon, service, name: BASE32_DNSSEC.encode(name) }
    }

    pub(crate) fn set(&self, bytes: &[u8]) {
        self.register(bytes.chunks(PART_BYTES).enumerate().map(TxtProperty::from).collect());
    }

    fn register(&self, text: Vec<TxtProperty>) {
        let host = format!("{}.local.", self.name);
        let record = ServiceInfo::new(&self.service, &self.name, &host, (), 0, text);
        let outcome = record.and_then(|mut record| {
            // Nobody else has a name that is a key or random, so probing for a clash would only add a second.
            record.set_requires_probe(false);
            self.daemon.register(record.enable_addr_auto())
        });
        if let Err(error) = outcome {
            tracing::warn!("this room cannot be found on the local network: {error}");
        }
    }
}

impl Drop for MdnsRecord<'_> {
    fn drop(&mut self) {
        self.daemon.unregister(&format!("{}.{}", self.name, self.service)).ok();
    }
}

pub(crate) struct MdnsSearch<'a> {
    daemon: &'a ServiceDaemon,
    service: String,
    events: flume::Receiver<ServiceEvent>,
}

impl<'a> MdnsSearch<'a> {
    fn start(daemon: &'a ServiceDaemon, service: String) -> Option<Self> {
        Some(Self { daemon, events: daemon.browse(&service).ok()?, service })
    }

    /// The next host that has come, moved or, with no contact, gone. It may be cancelled.
    pub(crate) async fn next(&mut self) -> Option<(PublicKey, Option<HostContact>)> {
        loop {
            let change = match self.events.recv_async().await.ok()? {
                ServiceEvent::ServiceResolved(record) => {
                    key_in(record.get_fullname()).map(|key| (key, Some(contact_in(&record, key))))
                }
                ServiceEvent::ServiceRemoved(_, name) => key_in(&name).map(|key| (key, None)),
                _ => None,
            };
            if change.is_some() {
                return change;
            }
        }
    }
}

impl Drop for MdnsSearch<'_> {
    fn drop(&mut self) {
        self.daemon.stop_browse(&self.service).ok();
    }
}

/// Each key is a service of its own, so that only its owner answers. A name has at most 15 bytes.
fn service_of(key: PublicKey) -> String {
    format!("_bs-{:.12}._udp.local.", BASE32_DNSSEC.encode(key.as_bytes()))
}

fn contact_in(record: &ResolvedService, key: PublicKey) -> HostContact {
    let socket = |index| record.get_property_val_str(&format!("at{index}"))?.parse().ok();
    let sockets = (0..MAX_ADDRESSES).filter_map(socket).map(TransportAddr::Ip);
    let token = record.get_property_val_str("pass").and_then(decode);
    HostContact { address: EndpointAddr::from_parts(key, sockets), token }
}

pub(crate) fn key_in(name: &str) -> Option<PublicKey> {
    PublicKey::from_bytes(&decode(name.split('.').next()?)?).ok()
}

fn decode<const N: usize>(text: &str) -> Option<[u8; N]> {
    BASE32_DNSSEC.decode(text.as_bytes()).ok()?.try_into().ok()
}
