//! The fuzz target for requests to join, key files and certificates.

use iroh::{PublicKey, SecretKey};

use super::join::{JOIN, JoinRequest};
use super::util::encode;
use super::{Identity, RelayCertificate, identity};
use crate::RoomId;

const ROOM: RoomId = RoomId::from_bytes([2; 16]);

/// Reads the bytes as each of them. It panics on a finding.
pub fn run(bytes: &[u8]) {
    if let Ok((JOIN, request)) = postcard::from_bytes::<(u8, JoinRequest)>(bytes) {
        let key = request.verify(endpoint(), endpoint());
        assert!(key.is_none_or(|key| key == player().key_in(ROOM)), "a forgery was believed");
    }
    _ = identity::read(bytes);
    _ = RelayCertificate::from_pem(bytes);
}

pub fn samples() -> [Vec<u8>; 2] {
    let request = JoinRequest::sign(&player(), ROOM, endpoint(), endpoint());
    [encode(&(JOIN, request)), "5a".repeat(32).into_bytes()]
}

fn player() -> Identity {
    Identity::from_secret(&[4; 32])
}

fn endpoint() -> PublicKey {
    SecretKey::from_bytes(&[1; 32]).public()
}
