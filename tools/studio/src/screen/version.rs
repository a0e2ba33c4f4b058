//! One text of a sound or a piece that can be played.

use std::sync::Arc;

use bankshot_audio::{check_one, clip::ClipSource};
use bankshot_content::{Content, Problem, SourceFile};

use crate::find;

#[derive(Clone)]
pub(super) struct SoundVersion {
    pub content: Arc<Content>,
    pub subject: ClipSource,
}

impl SoundVersion {
    /// `file` laid over `content`, or what is wrong with it.
    pub(super) fn new(content: &Content, file: SourceFile) -> Result<Self, Vec<Problem>> {
        let mut sources = content.sources.clone();
        sources.lay(file.clone()).map_err(|problem| vec![problem])?;
        let (content, mut problems) = Content::parse(sources);
        let subject = find(&content, &file.id, Some(file.kind)).expect("it has just been laid");
        if problems.is_empty() {
            problems = check_one(&content, subject);
        }
        if problems.is_empty() {
            Ok(Self { content: Arc::new(content), subject })
        } else {
            Err(problems)
        }
    }

    pub(super) fn file(&self) -> &SourceFile {
        self.subject.file(&self.content)
    }

    /// Whether it plays until it is stopped.
    pub(super) fn is_endless(&self) -> bool {
        match self.subject {
            ClipSource::Sound(sound) => self.content.sounds[sound].is_loop,
            ClipSource::Piece(_) => true,
        }
    }
}
