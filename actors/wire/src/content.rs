//! A host's content on the wire. A client that has it already is sent only its digest.

use std::sync::{Arc, OnceLock};

use bankshot_content::Content;
use bytes::Bytes;

use crate::{ContentDigest, ToClient, encode};

pub fn content_digest(content: &Content) -> ContentDigest {
    let mut hasher = blake3::Hasher::new();
    for file in content.sources.layers() {
        hasher.update(&encode(&(file.kind, &file.id, &file.text)));
    }
    hasher.finalize().into()
}

/// Content that is encoded at most once, for all the rooms and clients that share a clone of this.
#[derive(Clone, Debug)]
pub struct EncodedContent {
    content: Arc<Content>,
    digest: Arc<OnceLock<ContentDigest>>,
    files: Arc<OnceLock<Bytes>>,
}

impl EncodedContent {
    pub fn new(content: Arc<Content>) -> Self {
        Self { content, digest: Arc::default(), files: Arc::default() }
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// What to send a client that has the contents with the `known` digests.
    pub fn message(&self, known: &[ContentDigest]) -> Bytes {
        if !known.is_empty() {
            let digest = *self.digest.get_or_init(|| content_digest(&self.content));
            if known.contains(&digest) {
                return encode(&ToClient::KnownContent(digest)).into();
            }
        }
        let files = || ToClient::Content(self.content.sources.layers().cloned().collect());
        self.files.get_or_init(|| encode(&files()).into()).clone()
    }
}
