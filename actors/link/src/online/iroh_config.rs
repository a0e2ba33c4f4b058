//! Sets up iroh: its sockets, its servers, and QUIC's timers and limits.

use std::{error::Error, iter, time::Duration};

use iroh::endpoint::{Builder, PortmapperConfig, QuicTransportConfig, VarInt, presets};
use iroh::tls::CaTlsConfig;
use iroh::{NetReportConfig, RelayMap, RelayMode, RelayUrl, SecretKey};

use super::{NetOptions, address_policy::AddressPolicy, lookup, ticket::MAX_RELAY_URL_BYTES};
use crate::Network;

/// It has no version: a mismatch here could only fail the handshake, while the game's own greeting
/// can name both versions.
pub(super) const ALPN: &[u8] = b"bankshot";

const IDLE_TIMEOUT_MS: u32 = 3000;
const KEEP_ALIVE: Duration = Duration::from_secs(1);
/// A dead direct path must give way to the relay before players take their host for lost. iroh
/// allows a relayed path longer, and a connection's last path is never given up.
const PATH_IDLE_TIMEOUT: Duration = Duration::from_millis(800);

/// A lost handshake packet is sent again after three times this. QUIC's usual 333 ms would add a whole
/// second to a change of host.
const INITIAL_ROUND_TRIP: Duration = Duration::from_millis(100);

/// Unread stream bytes that a host allows each joiner.
const HOST_WINDOW_BYTES: u32 = 32 * 1024;
/// Unread stream bytes that a joiner allows its host: enough to download content at speed.
pub(super) const JOINER_WINDOW_BYTES: u32 = 1024 * 1024;
/// Small, since a datagram that has waited behind this many is stale.
const DATAGRAM_BUFFER_BYTES: usize = 64 * 1024;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BindError {
    #[error("the relay {0} is not an http or https address of at most {MAX_RELAY_URL_BYTES} bytes")]
    BadRelay(RelayUrl),
    #[error("the relay {relay} is outside the {network} network; give an IP address within it")]
    RelayOutOfReach { relay: RelayUrl, network: Network },
    #[error("cannot use UDP port {port}: {cause}")]
    Port { port: u16, cause: String },
    #[error("cannot open a network socket: {0}")]
    Socket(String),
}

/// It contacts no server until it is given a reason to.
pub(super) async fn bind(
    secret: &SecretKey,
    policy: &AddressPolicy,
) -> Result<iroh::Endpoint, BindError> {
    let failed = |error: &dyn Error| match policy.options.port {
        Some(port) => BindError::Port { port, cause: root_cause(error) },
        None => BindError::Socket(root_cause(error)),
    };
    check_own_relay(policy)?;
    let builder = with_servers(policy)
        .secret_key(secret.clone())
        .alpns(vec![ALPN.to_vec()])
        .ca_tls_config(trusted_roots(&policy.options))
        .transport_config(quic_config(HOST_WINDOW_BYTES));
    #[cfg(not(target_family = "wasm"))]
    let builder = super::sockets::add(builder, policy).map_err(|error| failed(&error))?;
    #[cfg(not(target_family = "wasm"))]
    let builder = match super::proxy::for_relays(&policy.options) {
        Some(proxy) => builder.proxy_url(proxy),
        None => builder,
    };
    builder.bind().await.map_err(|error| failed(&error))
}

fn check_own_relay(policy: &AddressPolicy) -> Result<(), BindError> {
    match policy.options.relay.clone() {
        Some(relay) if !is_usable(&relay) => Err(BindError::BadRelay(relay)),
        Some(relay) if !policy.covers_relay(&relay) => {
            Err(BindError::RelayOutOfReach { relay, network: policy.options.network })
        }
        _ => Ok(()),
    }
}

fn with_servers(policy: &AddressPolicy) -> Builder {
    // The relays are added when they are needed, by `HomeRelay`.
    let relays = match policy.options.has_relay() {
        true => RelayMode::Custom(RelayMap::empty()),
        false => RelayMode::Disabled,
    };
    let builder = lookup::add(Builder::new(presets::Minimal).relay_mode(relays), policy);
    if policy.options.uses_public_servers() && !policy.is_relay_only {
        return builder;
    }
    // Left to itself, iroh would also talk to the router.
    let mut probes = NetReportConfig::default();
    probes.captive_portal_check = false;
    builder.net_report_config(probes).portmapper_config(PortmapperConfig::Disabled)
}

/// The system's roots include those of a school or office that inspects TLS, and the bundled ones
/// serve a system that has none. A browser does its own TLS, and Android's verifier needs Java.
fn trusted_roots(options: &NetOptions) -> CaTlsConfig {
    let own = options.relay_certificate.clone().map(|certificate| certificate.0);
    #[cfg(not(any(target_family = "wasm", target_os = "android")))]
    if options.has_relay() {
        let bundled = webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter().cloned();
        return CaTlsConfig::system().with_extra_roots(bundled.chain(own));
    }
    CaTlsConfig::embedded().with_extra_roots(own)
}

fn is_usable(relay: &RelayUrl) -> bool {
    matches!(relay.scheme(), "http" | "https") && relay.as_str().len() <= MAX_RELAY_URL_BYTES
}

pub(super) fn quic_config(receive_window_bytes: u32) -> QuicTransportConfig {
    // `ack_frequency_config` would save bare acknowledgments, but with it noq-proto 1.6 panics on a
    // peer whose least delay for them is over 25 ms, which any stranger could announce.
    QuicTransportConfig::builder()
        // A batch is cut to the size of its first packet, and noq-proto 1.6 writes some frames without
        // checking for room. Our packets come one at a time anyway.
        .enable_segmentation_offload(false)
        .max_idle_timeout(Some(VarInt::from_u32(IDLE_TIMEOUT_MS).into()))
        .initial_rtt(INITIAL_ROUND_TRIP)
        .keep_alive_interval(KEEP_ALIVE)
        .default_path_max_idle_timeout(PATH_IDLE_TIMEOUT)
        .max_concurrent_uni_streams(VarInt::from_u32(1))
        .max_concurrent_bidi_streams(VarInt::from_u32(1))
        .stream_receive_window(receive_window_bytes.into())
        .receive_window(receive_window_bytes.into())
        .send_window(JOINER_WINDOW_BYTES.into())
        .datagram_receive_buffer_size(Some(DATAGRAM_BUFFER_BYTES))
        .datagram_send_buffer_size(DATAGRAM_BUFFER_BYTES)
        .build()
}

/// iroh's outer errors name a step that failed; the innermost says why.
pub fn root_cause(error: &dyn Error) -> String {
    let innermost = iter::successors(error.source(), |&error| error.source()).last();
    innermost.map_or_else(|| error.to_string(), ToString::to_string)
}
