//! Stands in for a rendezvous on loopback in a browser, which has no sockets.

use iroh::PublicKey;

pub(super) async fn answer(_: PublicKey, _: impl Fn() -> Vec<u8>, _: impl FnOnce()) {}

pub(super) async fn ask(_: PublicKey) -> Option<Vec<u8>> {
    None
}
