//! One line of text that the player can edit.

use bankshot_content::{MAX_BYTES_PER_GRAPHEME, first_graphemes, grapheme_count};

/// The text of a field, and where the player is in it.
#[derive(Clone, Debug, Default)]
pub struct TextField {
    pub(crate) text: String,
    /// In graphemes.
    max_chars: usize,
    /// A byte offset.
    pub(crate) caret: usize,
    pub(crate) is_all_selected: bool,
    pub(crate) is_being_edited: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldEvent {
    Changed,
    /// The player pressed Enter.
    Submitted,
    /// The player moved on to something else.
    Left,
}

impl TextField {
    pub fn new(text: &str, max_chars: usize) -> Self {
        let mut field = Self { max_chars, ..Self::default() };
        field.insert(text);
        field
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_being_edited(&self) -> bool {
        self.is_being_edited
    }

    /// Replaces the text, and selects it so that typing replaces it again.
    pub fn set_text(&mut self, text: &str) {
        self.is_all_selected = true;
        self.insert(text);
        self.is_all_selected = true;
    }

    pub(crate) fn insert(&mut self, text: &str) {
        if std::mem::take(&mut self.is_all_selected) {
            self.text.clear();
            self.caret = 0;
        }
        let (before, after) = self.text.split_at(self.caret);
        let room = self.max_chars.saturating_sub(grapheme_count(after));
        let one_line = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
        let typed = one_line.filter(|c| !c.is_control()).take(room * MAX_BYTES_PER_GRAPHEME);
        // An accent joins the letter before it, and so fits a field that is full.
        let longer: String = before.chars().chain(typed).collect();
        let kept = first_graphemes(&longer, room).get(self.caret..).unwrap_or_default();
        self.text.insert_str(self.caret, kept);
        self.caret += kept.len();
    }

    pub(crate) fn before_caret(&self) -> usize {
        self.text.floor_char_boundary(self.caret.saturating_sub(1))
    }

    pub(crate) fn after_caret(&self) -> usize {
        self.text.ceil_char_boundary(self.caret + 1)
    }

    pub(crate) fn move_to(&mut self, caret: usize) {
        self.caret = caret;
        self.is_all_selected = false;
    }

    pub(crate) fn erase_to(&mut self, other_end: usize) {
        if self.is_all_selected {
            return self.insert("");
        }
        let range = self.caret.min(other_end)..self.caret.max(other_end);
        self.caret = range.start;
        self.text.replace_range(range, "");
    }

    /// Whether it is written in Hebrew, Arabic or a neighbor of theirs.
    pub(crate) fn runs_right_to_left(&self) -> bool {
        let first_letter = self.text.chars().find(|c| c.is_alphabetic());
        matches!(first_letter, Some('\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}'))
    }
}
