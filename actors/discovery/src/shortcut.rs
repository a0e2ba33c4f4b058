//! Finds a neighbor's sockets by mDNS, where a ticket does not lead to them.
//!
//! A public ticket names a key that is reached only through a relay. Its owner says by mDNS, which no
//! stranger from afar can hear, where its sockets are. On `lan` every machine in a room says that, since
//! there is no relay to find it by once its address has changed.

use std::{sync::Arc, time::Duration};

use bankshot_link::transport::{Dialer, encode};
use bankshot_link::{ConnectError, Identity, Network, RoomConnection, Ticket, Visibility};
use iroh::{EndpointAddr, PublicKey, Signature, TransportAddr, Watcher};
use n0_future::time::sleep;
use serde::{Deserialize, Serialize};

use crate::{mdns::Mdns, state::DiscoveryState};

const MAX_ADDRESSES: usize = 8;
/// There a ticket's own addresses are nearly always right, and answer at once.
const LAN_HEAD_START: Duration = Duration::from_millis(300);

#[derive(Serialize, Deserialize)]
struct LanShortcut {
    direct: PublicKey,
    sockets: Vec<std::net::SocketAddr>,
    /// By the relayed key, so that a neighbor cannot put itself in the host's place.
    signature: Signature,
}

/// Keeps the shortcut from `relayed` to `direct` published, until it is cancelled.
pub(crate) async fn offer(mdns: &Mdns, relayed: &Dialer, direct: &Dialer) {
    let signature = relayed.iroh.secret_key().sign(&signed_bytes(direct.iroh.id()));
    let record = mdns.record(relayed.iroh.id());
    let mut addresses = direct.iroh.watch_addr();
    loop {
        let sockets = addresses.get().ip_addrs().copied().take(MAX_ADDRESSES).collect();
        let shortcut = LanShortcut { direct: direct.iroh.id(), sockets, signature };
        record.set(&encode(&shortcut));
        if addresses.updated().await.is_err() {
            return;
        }
    }
}

/// Dials the host in `ticket`, and where it may be found that way, looks for it on the local network too.
pub(crate) async fn connect(
    state: &Arc<DiscoveryState>,
    ticket: &Ticket,
    player: &Identity,
) -> Result<RoomConnection, ConnectError> {
    let is_lan = state.endpoint.direct().options().network == Network::Lan;
    if !is_lan && ticket.room().audience() < Visibility::Public {
        return state.endpoint.connect(ticket, player).await;
    }
    let (nearby, known) = (state.clone(), ticket.address());
    let shortcut = async move {
        if is_lan {
            sleep(LAN_HEAD_START).await;
        }
        // A record from before a change of address may linger.
        let is_news = |found: &EndpointAddr| !found.addrs.is_subset(&known.addrs);
        nearby.mdns()?.find(known.id, |bytes| read(bytes, known.id).filter(is_news)).await
    };
    state.endpoint.connect_with_shortcut(ticket, player, shortcut).await
}

pub(crate) fn read(bytes: &[u8], relayed: PublicKey) -> Option<EndpointAddr> {
    let LanShortcut { direct, sockets, signature } = postcard::from_bytes(bytes).ok()?;
    relayed.verify(&signed_bytes(direct), &signature).ok()?;
    let sockets = sockets.into_iter().take(MAX_ADDRESSES).map(TransportAddr::Ip);
    Some(EndpointAddr::from_parts(direct, sockets))
}

fn signed_bytes(direct: PublicKey) -> Vec<u8> {
    [&b"bankshot shortcut"[..], direct.as_bytes()].concat()
}
