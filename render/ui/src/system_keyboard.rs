//! Typing on the system's own keyboard, which a phone has. It edits a copy of the field's text.

use crate::{FieldEvent, TextField, focus::WidgetId};

/// The field that the system's keyboard should be up for.
#[derive(Clone, Debug)]
pub struct SystemKeyboard {
    pub hint: String,
    /// As the field has it, which may be less than was typed.
    pub text: String,
    pub(crate) field: WidgetId,
    typed: Option<String>,
    ending: Option<KeyboardCloseReason>,
    /// It closes with the first frame that does not draw its field.
    pub(crate) is_drawn: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyboardCloseReason {
    Submitted,
    /// The text stays in the field.
    Dismissed,
}

impl SystemKeyboard {
    pub(crate) fn new(hint: &str, field: &TextField) -> Self {
        let (hint, text) = (hint.to_owned(), field.text.clone());
        Self { field: WidgetId::of(&*hint), hint, text, typed: None, ending: None, is_drawn: true }
    }

    /// Replaces all of the field's text.
    pub fn set_typed(&mut self, text: String) {
        self.typed = Some(text);
    }

    pub fn end(&mut self, ending: KeyboardCloseReason) {
        self.ending = Some(ending);
    }

    /// A change and the ending that follows it take a frame each, so that neither event is lost.
    pub(crate) fn edit(&mut self, field: &mut TextField) -> Option<FieldEvent> {
        self.is_drawn = true;
        if let Some(typed) = self.typed.take() {
            field.set_text(&typed);
            field.move_to(field.text.len());
            self.text.clone_from(&field.text);
            return Some(FieldEvent::Changed);
        }
        let ending = self.ending?;
        self.is_drawn = false;
        (ending == KeyboardCloseReason::Submitted).then_some(FieldEvent::Submitted)
    }
}
