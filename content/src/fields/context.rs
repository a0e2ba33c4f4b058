//! The file that is being read, and the problems found in it so far.

use std::{cell::RefCell, ops::Range};

use super::{probe::Probe, syntax::MAX_PROBLEMS_PER_FILE};
use crate::{ContentKind, Id, Problem, SourceFile, Sources};

pub(super) struct FileContext<'a> {
    /// With its bases.
    pub(super) file: &'a SourceFile,
    pub(super) sources: &'a Sources,
    pub(super) problems: RefCell<Vec<Problem>>,
    /// A key that seems to be missing may then be in the base.
    pub(super) has_unreadable_base: bool,
    /// It stands in for the file while a reader is run only to learn its keys.
    pub(super) probe: Option<&'a Probe<'a>>,
}

impl<'a> FileContext<'a> {
    pub(super) fn new(file: &'a SourceFile, sources: &'a Sources) -> Self {
        Self {
            file,
            sources,
            problems: RefCell::default(),
            has_unreadable_base: false,
            probe: None,
        }
    }

    pub(super) fn report(&self, span: Range<usize>, message: String, fix: String) {
        if self.has_room() {
            self.problems.borrow_mut().push(Problem::at(self.file, span, message, fix));
        }
    }

    pub(super) fn look_up<T>(&self, kind: ContentKind, id: &str) -> Option<Id<T>> {
        let id = id.trim().to_lowercase();
        let index = self.sources.of_kind(kind).position(|file| file.id == id)?;
        Some(Id::new(index as u16))
    }

    pub(super) fn is_inherited(&self, span: &Range<usize>) -> bool {
        span.start > self.file.text.len()
    }

    pub(super) fn has_room(&self) -> bool {
        self.probe.is_none() && self.problems.borrow().len() < MAX_PROBLEMS_PER_FILE
    }
}
