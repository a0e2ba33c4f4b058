//! The file that is being read, and the problems found in it so far.

use std::{cell::RefCell, ops::Range};

use crate::{ContentKind, Id, Problem, SourceFile, Sources};

pub(super) const MAX_PROBLEMS_PER_FILE: usize = 200;

pub(super) struct FileContext<'a> {
    pub(super) file: &'a SourceFile,
    pub(super) sources: &'a Sources,
    pub(super) problems: RefCell<Vec<Problem>>,
}

impl FileContext<'_> {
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

    /// The same file, for a reading whose problems do not count.
    pub(super) fn muted(&self) -> FileContext<'_> {
        FileContext { file: self.file, sources: self.sources, problems: RefCell::default() }
    }

    pub(super) fn has_room(&self) -> bool {
        self.problems.borrow().len() < MAX_PROBLEMS_PER_FILE
    }
}
