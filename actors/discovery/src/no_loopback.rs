//! Stands in for a rendezvous on loopback in a browser, which has no sockets.

use iroh::PublicKey;

pub(crate) async fn answer(_: PublicKey, _: impl Fn() -> Vec<u8>, _: impl FnOnce()) {}

pub(crate) async fn ask(_: PublicKey) -> Option<Vec<u8>> {
    None
}
