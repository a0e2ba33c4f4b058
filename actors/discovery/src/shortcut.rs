//! Lets neighbors reach a public room directly, and so with no way to the internet.
//!
//! A public ticket names a key that is reached only through a relay. Its owner says by mDNS, which
//! no stranger from afar can hear, where its sockets are.

use bankshot_link::transport::{Dialer, encode};
use iroh::{EndpointAddr, PublicKey, Signature, TransportAddr, Watcher};
use serde::{Deserialize, Serialize};

use crate::mdns::Mdns;

const MAX_ADDRESSES: usize = 8;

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

/// Waits for the owner of the `relayed` key to be heard on the local network.
pub(crate) async fn find(mdns: &Mdns, relayed: PublicKey) -> Option<EndpointAddr> {
    mdns.find(relayed, |bytes| read(bytes, relayed)).await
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
