//! Tries each thing that play over the internet depends on, one by one.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::{Duration, Instant};

use futures_util::future::{join_all, select_ok};
use futures_util::{SinkExt, StreamExt};
use iroh::address_lookup::{
    AddressLookup, AddressLookupBuilder, EndpointData, N0_DNS_PKARR_RELAY_PROD, PkarrPublisher,
    PkarrResolver,
};
use iroh::{RelayUrl, SecretKey, TransportAddr};
use iroh_relay::client::{ConnectError, DialError};
use iroh_relay::defaults::DEFAULT_RELAY_QUIC_PORT;
use iroh_relay::protos::relay::{ClientToRelayMsg, RelayToClientMsg, Status};
use tokio::net::UdpSocket;
use tokio::time::{sleep, timeout};
use url::Url;

use super::address_policy::AddressPolicy;
use super::relay::{RELAY_TIMEOUT, RelayError, connect_to_relay};
use super::{NetOptions, iroh_config, proxy, util::random_bytes};

const PROBE_TIMEOUT: Duration = Duration::from_secs(3);
const RETRY_INTERVAL: Duration = Duration::from_millis(500);

/// It holds no address and no key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NetworkDiagnosis {
    pub relay: ProbeResult,
    pub name_server: ProbeResult,
    /// Whether UDP gets out and back, without which every path is relayed.
    pub udp: ProbeResult,
    pub uses_proxy: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProbeResult {
    /// With the round trip, where one was measured.
    Works(Option<Duration>),
    /// The options rule it out.
    NotUsed,
    /// There was nothing to try it against.
    Unknown,
    Failed(ProbeFailure),
}

/// From the vaguest cause to the most certain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ProbeFailure {
    NoAnswer,
    NameNotResolved,
    UntrustedCertificate,
    RateLimited,
    NoSocket,
}

/// It takes up to about 12 seconds, and contacts only what the game would with these options.
pub async fn diagnose(options: &NetOptions) -> NetworkDiagnosis {
    let uses_proxy = proxy::for_relays(options).is_some();
    let all = |probe| NetworkDiagnosis { relay: probe, name_server: probe, udp: probe, uses_proxy };
    if !options.has_relay() {
        return all(ProbeResult::NotUsed);
    }
    let Ok(endpoint) = iroh_config::bind(&SecretKey::generate(), &AddressPolicy::of(options)).await
    else {
        return all(ProbeResult::Failed(ProbeFailure::NoSocket));
    };
    let (relay, name_server, udp) = tokio::join!(
        probe_relays(&endpoint, options),
        probe_name_server(&endpoint, options),
        probe_udp(&endpoint, options),
    );
    endpoint.close().await;
    NetworkDiagnosis { relay, name_server, udp, uses_proxy }
}

async fn probe_relays(endpoint: &iroh::Endpoint, options: &NetOptions) -> ProbeResult {
    let relays: Vec<RelayUrl> = options.home_relays().urls();
    let pings = join_all(relays.into_iter().map(|it| ping_relay(endpoint, options, it))).await;
    let failure = pings.iter().filter_map(|ping| ping.err()).max();
    match pings.into_iter().flatten().min() {
        Some(round_trip) => ProbeResult::Works(Some(round_trip)),
        None => ProbeResult::Failed(failure.unwrap_or(ProbeFailure::NoAnswer)),
    }
}

async fn ping_relay(
    endpoint: &iroh::Endpoint,
    options: &NetOptions,
    relay: RelayUrl,
) -> Result<Duration, ProbeFailure> {
    let connecting = connect_to_relay(endpoint, options, relay, SecretKey::generate());
    let mut client = connecting.await.map_err(|error| cause_of(&error))?;
    let sent = Instant::now();
    client.send(ClientToRelayMsg::Ping(random_bytes())).await.ok();
    match timeout(PROBE_TIMEOUT, client.next()).await {
        Ok(Some(Ok(RelayToClientMsg::Status(Status::RateLimited)))) => {
            Err(ProbeFailure::RateLimited)
        }
        Ok(Some(Ok(_))) => Ok(sent.elapsed()),
        _ => Err(ProbeFailure::NoAnswer),
    }
}

fn cause_of(error: &RelayError) -> ProbeFailure {
    let RelayError::Failed(error) = error else { return ProbeFailure::NoAnswer };
    match &**error {
        ConnectError::Dial { source: DialError::Dns { .. }, .. } => ProbeFailure::NameNotResolved,
        ConnectError::Tls { source, .. } => {
            match source.get_ref().and_then(|cause| cause.downcast_ref()) {
                Some(rustls::Error::InvalidCertificate(_)) => ProbeFailure::UntrustedCertificate,
                _ => ProbeFailure::NoAnswer,
            }
        }
        _ => ProbeFailure::NoAnswer,
    }
}

/// Stores a record under a key that is made for the purpose, and reads it back.
async fn probe_name_server(endpoint: &iroh::Endpoint, options: &NetOptions) -> ProbeResult {
    if !options.uses_public_servers() {
        return ProbeResult::NotUsed;
    }
    // A proxy looks names up for itself.
    let server = Url::parse(N0_DNS_PKARR_RELAY_PROD).expect("iroh's own address is sound");
    if proxy::for_relays(options).is_none() && resolve(endpoint, &server).await.is_none() {
        return ProbeResult::Failed(ProbeFailure::NameNotResolved);
    }
    let (Ok(publisher), Ok(resolver)) = (
        PkarrPublisher::n0_dns().into_address_lookup(endpoint),
        PkarrResolver::n0_dns().into_address_lookup(endpoint),
    ) else {
        return ProbeResult::Unknown;
    };
    let relay = options.known_relays().pop().map(TransportAddr::Relay);
    publisher.publish(&EndpointData::from_iter(relay));
    let read_back = async {
        loop {
            sleep(RETRY_INTERVAL).await;
            if let Some(mut records) = resolver.resolve(endpoint.id())
                && let Some(Ok(_)) = records.next().await
            {
                return;
            }
        }
    };
    match timeout(RELAY_TIMEOUT - PROBE_TIMEOUT, read_back).await {
        Ok(()) => ProbeResult::Works(None),
        Err(_) => ProbeResult::Failed(ProbeFailure::NoAnswer),
    }
}

async fn probe_udp(endpoint: &iroh::Endpoint, options: &NetOptions) -> ProbeResult {
    let relays: Vec<RelayUrl> = options.home_relays().urls();
    let addresses = join_all(relays.iter().map(|relay| resolve(endpoint, relay))).await;
    let pings: Vec<_> = addresses.into_iter().flatten().map(|at| Box::pin(ping_quic(at))).collect();
    if pings.is_empty() {
        return ProbeResult::Unknown;
    }
    match timeout(PROBE_TIMEOUT, select_ok(pings)).await {
        Ok(Ok((round_trip, _))) => ProbeResult::Works(Some(round_trip)),
        // A relay of your own need not listen for UDP at all.
        _ if options.relay.is_some() => ProbeResult::Unknown,
        _ => ProbeResult::Failed(ProbeFailure::NoAnswer),
    }
}

/// Where a relay on that host listens for QUIC.
async fn resolve(endpoint: &iroh::Endpoint, url: &Url) -> Option<SocketAddr> {
    let ip = endpoint.dns_resolver().ok()?.resolve_host(url, false, PROBE_TIMEOUT).await.ok()?;
    Some(SocketAddr::new(ip, DEFAULT_RELAY_QUIC_PORT))
}

/// A QUIC server answers a full-sized first packet of a reserved version with the versions that it
/// has (RFC 9000, section 6), so no handshake is needed.
async fn ping_quic(server: SocketAddr) -> std::io::Result<Duration> {
    let (long_header, version, id_length) = (0xc0, [0x0a; 4], 8);
    let id: [u8; 8] = random_bytes();
    let mut packet = [&[long_header][..], &version, &[id_length], &id, &[id_length], &id].concat();
    packet.resize(1200, 0);

    let socket = match server {
        SocketAddr::V4(_) => UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).await?,
        SocketAddr::V6(_) => UdpSocket::bind((Ipv6Addr::UNSPECIFIED, 0)).await?,
    };
    socket.connect(server).await?;
    loop {
        let sent = Instant::now();
        socket.send(&packet).await?;
        if let Ok(answer) = timeout(2 * RETRY_INTERVAL, socket.recv(&mut [0; 1200])).await {
            return answer.map(|_| sent.elapsed());
        }
    }
}
