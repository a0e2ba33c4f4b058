//! The text of one file as it is being edited, with its history.

use bankshot_content::MAX_FILE_BYTES;
use bankshot_ui::CodeText;

const MAX_UNDO_STEPS: usize = 200;

pub(super) struct SoundDraft {
    pub code: CodeText,
    /// The text at the end of each step. Typing or dragging since the last is not a step yet.
    steps: Vec<String>,
    undone: Vec<String>,
}

impl SoundDraft {
    pub(super) fn new(text: &str) -> Self {
        Self {
            code: CodeText::new(text, MAX_FILE_BYTES),
            steps: vec![text.to_owned()],
            undone: Vec::new(),
        }
    }

    pub(super) fn text(&self) -> &str {
        self.code.text()
    }

    /// Makes one step of all that has changed since the last.
    pub(super) fn end_step(&mut self) {
        if self.has_open_step() {
            self.steps.push(self.text().to_owned());
            self.undone.clear();
        }
        if self.steps.len() > MAX_UNDO_STEPS {
            self.steps.remove(0);
        }
    }

    /// As a step of its own.
    pub(super) fn replace(&mut self, text: &str) {
        self.end_step();
        self.code.set_text(text);
        self.end_step();
    }

    pub(super) fn can_undo(&self) -> bool {
        self.steps.len() > 1 || self.has_open_step()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.undone.is_empty() && !self.has_open_step()
    }

    pub(super) fn undo(&mut self) {
        self.end_step();
        if let [.., earlier, _] = &self.steps[..] {
            self.code.set_text(earlier);
            self.undone.extend(self.steps.pop());
        }
    }

    pub(super) fn redo(&mut self) {
        self.end_step();
        if let Some(text) = self.undone.pop() {
            self.code.set_text(&text);
            self.steps.push(text);
        }
    }

    fn has_open_step(&self) -> bool {
        self.steps.last().is_some_and(|last| last != self.text())
    }
}
