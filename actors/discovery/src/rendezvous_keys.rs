//! The two keys of something that is left at a [rendezvous](super::rendezvous).

use bankshot_link::transport::random_bytes;
use iroh::SecretKey;
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};

pub(crate) struct RendezvousKeys {
    /// The key under which the answer is left.
    pub(crate) secret: SecretKey,
    /// Relays and the local network see the public key and the answer, and must learn nothing.
    cipher: LessSafeKey,
}

impl RendezvousKeys {
    pub(crate) fn new(secret: &[u8; 32], cipher: &[u8; 32]) -> Self {
        let cipher = UnboundKey::new(&CHACHA20_POLY1305, cipher).expect("the key has 32 bytes");
        Self { secret: SecretKey::from_bytes(secret), cipher: LessSafeKey::new(cipher) }
    }

    pub(crate) fn encrypt(&self, mut bytes: Vec<u8>) -> Vec<u8> {
        let nonce = random_bytes();
        self.cipher
            .seal_in_place_append_tag(Nonce::assume_unique_for_key(nonce), Aad::empty(), &mut bytes)
            .expect("an answer is far below the cipher's limit");
        [&nonce[..], &bytes].concat()
    }

    pub(crate) fn decrypt(&self, answer: &[u8]) -> Option<Vec<u8>> {
        let (&nonce, encrypted) = answer.split_first_chunk::<NONCE_LEN>()?;
        let nonce = Nonce::assume_unique_for_key(nonce);
        let mut bytes = encrypted.to_vec();
        Some(self.cipher.open_in_place(nonce, Aad::empty(), &mut bytes).ok()?.to_vec())
    }
}
