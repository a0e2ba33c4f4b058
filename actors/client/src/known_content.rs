//! The contents that a client has, and so need not be sent.

use std::sync::Arc;

use bankshot_content::{Content, Problem, SourceFile, Sources};
use bankshot_wire::{ContentDigest, content_digest};

use crate::Disconnect;

#[derive(Debug, Default)]
pub(crate) struct KnownContent {
    /// This machine's.
    own: Option<(ContentDigest, Arc<Content>)>,
    /// The last that a host sent.
    received: Option<(ContentDigest, Arc<Content>)>,
}

impl KnownContent {
    pub(crate) fn set_own(&mut self, content: Arc<Content>) {
        self.own = Some((content_digest(&content), content));
    }

    pub(crate) fn digests(&self) -> Vec<ContentDigest> {
        self.received.iter().chain(&self.own).map(|(digest, _)| *digest).collect()
    }

    pub(crate) fn find(&self, digest: ContentDigest) -> Result<Arc<Content>, Disconnect> {
        let found = self.received.iter().chain(&self.own).find(|(known, _)| *known == digest);
        found.map(|(_, content)| content.clone()).ok_or(Disconnect::NoContent)
    }

    /// A host's content gets the same checks as anyone's.
    pub(crate) fn load(&mut self, files: Vec<SourceFile>) -> Result<Arc<Content>, Disconnect> {
        let refusal = |problem: &Problem| Disconnect::BadContent(problem.to_string());
        let mut sources = Sources::default();
        for file in files {
            sources.lay(file).map_err(|problem| refusal(&problem))?;
        }
        let content = bankshot_rules::load(sources)
            .map_err(|problems| problems.0.first().map_or(Disconnect::NoContent, refusal))?;
        self.received = Some((content_digest(&content), content.clone()));
        Ok(content)
    }
}
