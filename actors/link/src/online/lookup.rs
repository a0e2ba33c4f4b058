//! Finds an endpoint's relay from its key, for when its ticket names none or an old one.

use std::time::Duration;

use futures_util::stream;
use iroh::address_lookup::{
    self, AddressLookup, AddressLookupBuilder, EndpointData, EndpointInfo, Item, PkarrPublisher,
    PkarrResolver,
};
use iroh::{EndpointAddr, EndpointId, RelayUrl, TransportAddr, endpoint::Builder};
use n0_future::{boxed::BoxStream, time::sleep};

use super::address_policy::AddressPolicy;

/// Time for the relay that a ticket names to answer, before the others are troubled.
const HEAD_START: Duration = Duration::from_secs(1);

pub(super) fn add(builder: Builder, policy: &AddressPolicy) -> Builder {
    if !uses_name_server(policy) {
        return builder.address_lookup(KnownRelayLookup(policy.options.known_relays()));
    }
    #[cfg(not(target_family = "wasm"))]
    let builder = builder.address_lookup(address_lookup::DnsAddressLookup::n0_dns());
    builder.address_lookup(PkarrResolver::n0_dns())
}

/// Gossip adds a lookup that believes its peers about which relays to contact. This undoes that,
/// where only the known relays are allowed.
pub fn restrict_lookups(endpoint: &iroh::Endpoint, policy: &AddressPolicy) {
    if policy.options.has_relay()
        && !uses_name_server(policy)
        && let Ok(lookups) = endpoint.address_lookup()
    {
        lookups.clear();
        lookups.add(KnownRelayLookup(policy.options.known_relays()));
    }
}

/// Keeps the name server told of this endpoint's relay. Only a host has a reason to, and the server
/// takes few records from one address.
pub fn publish_home_relay(endpoint: &iroh::Endpoint, policy: &AddressPolicy) {
    if uses_name_server(policy)
        && let Ok(lookups) = endpoint.address_lookup()
        && let Ok(publisher) = PkarrPublisher::n0_dns().into_address_lookup(endpoint)
    {
        lookups.add(NonEmptyPublisher(publisher));
    }
}

fn uses_name_server(policy: &AddressPolicy) -> bool {
    policy.options.uses_public_servers() && !policy.is_relay_only
}

/// An empty record would use up a turn at the name server, and blank the one from before a restart.
#[derive(Debug)]
struct NonEmptyPublisher<Publisher>(Publisher);

impl<Publisher: AddressLookup> AddressLookup for NonEmptyPublisher<Publisher> {
    fn publish(&self, data: &EndpointData) {
        if data.relay_urls().next().is_some() {
            self.0.publish(data);
        }
    }
}

/// With no name server to ask, everyone is at one of a few relays.
#[derive(Debug)]
struct KnownRelayLookup(Vec<RelayUrl>);

impl AddressLookup for KnownRelayLookup {
    fn resolve(&self, key: EndpointId) -> Option<BoxStream<Result<Item, address_lookup::Error>>> {
        let wait = match self.0.len() {
            0 => return None,
            1 => Duration::ZERO,
            _ => HEAD_START,
        };
        let relays = self.0.iter().cloned().map(TransportAddr::Relay);
        let info = EndpointInfo::from(EndpointAddr::from_parts(key, relays));
        Some(Box::pin(stream::once(async move {
            sleep(wait).await;
            Ok(Item::new(info, "known relays", None))
        })))
    }
}
