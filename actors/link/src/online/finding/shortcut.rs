//! Lets neighbors reach a public room directly, and so with no way to the internet.
//!
//! A public ticket names a key that is reached only through a relay. Its owner says by mDNS, which
//! no stranger from afar can hear, where its sockets are.

use iroh::{EndpointAddr, PublicKey, Signature, TransportAddr, Watcher};
use serde::{Deserialize, Serialize};

use super::mdns::Mdns;
use crate::online::dialer::Dialer;

const MAX_ADDRESSES: usize = 8;

#[derive(Serialize, Deserialize)]
struct Shortcut {
    direct: PublicKey,
    sockets: Vec<std::net::SocketAddr>,
    /// By the relayed key, so that a neighbor cannot put itself in the host's place.
    signature: Signature,
}

/// Keeps the shortcut from `relayed` to `direct` published, until it is cancelled.
pub(super) async fn offer(mdns: &Mdns, relayed: &Dialer, direct: &Dialer) {
    let signature = relayed.iroh.secret_key().sign(&signed_bytes(direct.iroh.id()));
    let (record, mut addresses) = (mdns.record(relayed.iroh.id()), direct.iroh.watch_addr());
    loop {
        let sockets = addresses.get().ip_addrs().copied().take(MAX_ADDRESSES).collect();
        let shortcut = Shortcut { direct: direct.iroh.id(), sockets, signature };
        record.set(&postcard::to_stdvec(&shortcut).expect("plain data always serializes"));
        if addresses.updated().await.is_err() {
            return;
        }
    }
}

/// Waits for the owner of the `relayed` key to be heard on the local network.
pub(super) async fn find(mdns: &Mdns, relayed: PublicKey) -> Option<EndpointAddr> {
    mdns.find(relayed, |bytes| read(bytes, relayed)).await
}

pub(super) fn read(bytes: &[u8], relayed: PublicKey) -> Option<EndpointAddr> {
    let Shortcut { direct, sockets, signature } = postcard::from_bytes(bytes).ok()?;
    relayed.verify(&signed_bytes(direct), &signature).ok()?;
    let sockets = sockets.into_iter().take(MAX_ADDRESSES).map(TransportAddr::Ip);
    Some(EndpointAddr::from_parts(direct, sockets))
}

fn signed_bytes(direct: PublicKey) -> Vec<u8> {
    [&b"bankshot shortcut"[..], direct.as_bytes()].concat()
}
