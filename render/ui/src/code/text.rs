//! The text of a code editor, and where the player is in it.

use std::{ops::Range, sync::Arc};

use glam::Vec2;

use super::layout::CodeLayout;

#[derive(Clone, Debug, Default)]
pub struct CodeText {
    text: String,
    max_bytes: usize,
    /// Byte offsets. What lies between the two is selected.
    pub(crate) caret: usize,
    pub(crate) anchor: usize,
    /// Otherwise the focus only rests on it, and every step leads on.
    pub(crate) is_being_edited: bool,
    /// In rows.
    pub(crate) scroll: f32,
    pub(crate) press: Option<CodePress>,
    /// With the width and the scale that it was made for.
    pub(crate) layout: Option<(Vec2, Arc<CodeLayout>)>,
}

/// Where the pointer went down.
#[derive(Clone, Debug)]
pub(crate) struct CodePress {
    pub at: Vec2,
    pub scroll: f32,
    /// The number that was under it, if any: where it starts, and how it was written.
    pub number: Option<(usize, String)>,
    pub has_moved: bool,
}

impl CodeText {
    /// Typing cannot make it longer than `max_bytes`.
    pub fn new(text: &str, max_bytes: usize) -> Self {
        Self { text: text.to_owned(), max_bytes, ..Self::default() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Puts the caret where the new text starts to differ.
    pub fn set_text(&mut self, text: &str) {
        if text == self.text {
            return;
        }
        let same = self.text.bytes().zip(text.bytes()).take_while(|(old, new)| old == new).count();
        text.clone_into(&mut self.text);
        self.layout = None;
        self.press = None;
        self.move_to(text.floor_char_boundary(same));
    }

    /// Replaces the selected number, and keeps it selected.
    pub fn set_number(&mut self, number: &str) {
        let start = self.selection().start;
        self.insert(number);
        self.anchor = start;
    }

    pub fn selected(&self) -> &str {
        &self.text[self.selection()]
    }

    pub fn line_before_selection(&self) -> &str {
        self.text[..self.selection().start].rsplit('\n').next().unwrap_or_default()
    }

    pub(crate) fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    pub(crate) fn select(&mut self, range: Range<usize>) {
        self.anchor = range.start;
        self.caret = range.end;
    }

    pub(crate) fn move_to(&mut self, offset: usize) {
        self.select(offset..offset);
    }

    /// In place of the selection. What would not fit is refused whole.
    pub(crate) fn insert(&mut self, text: &str) {
        let is_kept = |c: &char| !c.is_control() || matches!(c, '\n' | '\t');
        let text: String = text.chars().filter(is_kept).collect();
        let selection = self.selection();
        if text.len() <= selection.len()
            || self.text.len() - selection.len() + text.len() <= self.max_bytes
        {
            self.text.replace_range(selection.clone(), &text);
            self.layout = None;
            self.move_to(selection.start + text.len());
        }
    }

    /// Erases the selection, or if there is none, from the caret to `other_end`.
    pub(crate) fn erase_to(&mut self, other_end: usize) {
        if self.selection().is_empty() {
            self.anchor = other_end;
        }
        self.insert("");
    }

    pub(crate) fn before_caret(&self) -> usize {
        self.text.floor_char_boundary(self.caret.saturating_sub(1))
    }

    pub(crate) fn after_caret(&self) -> usize {
        self.text.ceil_char_boundary(self.caret + 1)
    }

    /// The caret's line, without its line feed.
    pub(crate) fn line(&self) -> Range<usize> {
        let start = self.text[..self.caret].rfind('\n').map_or(0, |end| end + 1);
        start..self.text[start..].find('\n').map_or(self.text.len(), |length| start + length)
    }
}
