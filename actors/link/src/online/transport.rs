//! Sets up iroh: its sockets, its servers, and QUIC's timers and limits.

use std::error::Error;
use std::iter;
use std::time::Duration;

use iroh::endpoint::{Builder, PortmapperConfig, QuicTransportConfig, VarInt, presets};
use iroh::tls::CaTlsConfig;
use iroh::{NetReportConfig, RelayMode, RelayUrl, SecretKey};

use super::reach::Reach;
use super::ticket::MAX_RELAY_URL_BYTES;
use super::{NetOptions, Network};

/// It has no version: a mismatch here could only fail the handshake, while the game's own greeting
/// can name both versions.
pub(super) const ALPN: &[u8] = b"bankshot";

const IDLE_TIMEOUT_MS: u32 = 3000;
const KEEP_ALIVE: Duration = Duration::from_secs(1);

/// Unread stream bytes that a host allows each joiner.
const HOST_WINDOW_BYTES: u32 = 32 * 1024;
/// Unread stream bytes that a joiner allows its host: enough to download content at speed.
pub(super) const JOINER_WINDOW_BYTES: u32 = 1024 * 1024;
/// Small, since a datagram that has waited behind this many is stale.
const DATAGRAM_BUFFER_BYTES: usize = 64 * 1024;

#[derive(Debug, thiserror::Error)]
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

/// What an endpoint is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Player,
    CodeKiosk,
    MeetingPlace,
}

pub(super) async fn bind(
    secret: &SecretKey,
    reach: &Reach,
    role: Role,
) -> Result<iroh::Endpoint, BindError> {
    let failed = |error: &dyn Error| match reach.options.port {
        Some(port) => BindError::Port { port, cause: root_cause(error) },
        None => BindError::Socket(root_cause(error)),
    };
    let own_root = reach.options.relay_certificate.clone().map(|certificate| certificate.0);
    let builder = with_servers(reach)?
        .secret_key(secret.clone())
        .ca_tls_config(CaTlsConfig::default().with_extra_roots(own_root))
        .transport_config(quic_config(HOST_WINDOW_BYTES));
    let builder = match role {
        Role::Player => builder.alpns(vec![ALPN.to_vec(), iroh_gossip::ALPN.to_vec()]),
        _ => builder.alpns(vec![ALPN.to_vec()]).portmapper_config(PortmapperConfig::Disabled),
    };
    #[cfg(not(target_family = "wasm"))]
    let builder = super::sockets::add(builder, reach, role).map_err(|error| failed(&error))?;
    builder.bind().await.map_err(|error| failed(&error))
}

fn with_servers(reach: &Reach) -> Result<Builder, BindError> {
    let NetOptions { network, ref relay, region, .. } = reach.options;
    let relay_mode = match relay.clone() {
        None if network == Network::Internet => {
            return Ok(Builder::new(presets::N0).relay_mode(region.relays()));
        }
        None => RelayMode::Disabled,
        Some(relay) if !is_usable(&relay) => return Err(BindError::BadRelay(relay)),
        Some(relay) if !reach.covers_relay(&relay) => {
            return Err(BindError::RelayOutOfReach { relay, network });
        }
        Some(relay) => RelayMode::custom([relay]),
    };
    // Left to itself, iroh would also talk to the router.
    let mut probes = NetReportConfig::default();
    probes.captive_portal_check = false;
    Ok(Builder::new(presets::Minimal)
        .relay_mode(relay_mode)
        .net_report_config(probes)
        .portmapper_config(PortmapperConfig::Disabled))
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
        .keep_alive_interval(KEEP_ALIVE)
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
pub(super) fn root_cause(error: &dyn Error) -> String {
    let innermost = iter::successors(error.source(), |&error| error.source()).last();
    innermost.map_or_else(|| error.to_string(), ToString::to_string)
}
