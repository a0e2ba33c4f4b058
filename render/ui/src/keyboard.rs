//! The on-screen keyboard, which types into a text field for a pad, a finger or a mouse.

use std::mem::replace;

use super::{Nav, TextEdit, TextField, UiSignal, focus::WidgetId};

pub(super) const COLUMNS: usize = 10;
const LETTERS: [&str; 4] = ["1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-"];
const SIGNS: [&str; 4] = ["!?¡¿@#&*()", "áéíóúñüçãõ", "àèêôâäöåøß", ":;/_\"+=<>%"];
/// Each with the columns that it spans.
const LAST_ROW: [(ScreenKey, usize); 6] = [
    (ScreenKey::Shift, 1),
    (ScreenKey::Signs, 1),
    (ScreenKey::Paste, 1),
    (ScreenKey::Letter(' '), 3),
    (ScreenKey::Erase, 2),
    (ScreenKey::Done, 2),
];
pub(super) const ROWS: usize = LETTERS.len() + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ScreenKey {
    Letter(char),
    Shift,
    Signs,
    Paste,
    Erase,
    Done,
}

#[derive(Clone, Debug, Default)]
pub(super) struct OnScreenKeyboard {
    pub(super) field: WidgetId,
    /// The field may be hidden, so it is shown again. It is `None` once the field has gone.
    pub(super) field_copy: Option<TextField>,
    pub(super) row: usize,
    pub(super) column: usize,
    pub(super) is_held: bool,
    pub(super) is_shifted: bool,
    pub(super) shows_signs: bool,
}

impl OnScreenKeyboard {
    pub(super) fn new(field: WidgetId) -> Self {
        Self { field, row: 1, ..Self::default() }
    }

    /// The keys of a row, each with its first column and its span.
    pub(super) fn keys(&self, row: usize) -> Vec<(ScreenKey, usize, usize)> {
        let rows = if self.shows_signs { SIGNS } else { LETTERS };
        let Some(letters) = rows.get(row) else {
            let place = |end: &mut usize, (key, span)| Some((key, replace(end, *end + span), span));
            return LAST_ROW.into_iter().scan(0, place).collect();
        };
        let cased = |letter: char| match letter.to_uppercase().next() {
            Some(capital) if self.is_shifted && letter != 'ß' => capital,
            _ => letter,
        };
        let keys = letters.chars().map(cased).map(ScreenKey::Letter);
        keys.zip(0..).map(|(key, column)| (key, column, 1)).collect()
    }

    pub(super) fn chosen(&self) -> (ScreenKey, usize, usize) {
        let mut keys = self.keys(self.row).into_iter();
        keys.rfind(|&(_, first, _)| first <= self.column).unwrap_or((ScreenKey::Done, 0, 1))
    }

    pub(super) fn step(&mut self, nav: Nav) {
        let (_, first, span) = self.chosen();
        match nav {
            Nav::Up => self.row = (self.row + ROWS - 1) % ROWS,
            Nav::Down => self.row = (self.row + 1) % ROWS,
            Nav::Left | Nav::Previous => self.column = (first + COLUMNS - 1) % COLUMNS,
            _ => self.column = (first + span) % COLUMNS,
        }
    }

    /// Returns what the chosen key says to the field.
    pub(super) fn press_chosen(&mut self) -> Option<UiSignal> {
        match self.chosen().0 {
            ScreenKey::Letter(letter) => {
                self.is_shifted = false;
                return Some(UiSignal::Type(letter));
            }
            ScreenKey::Paste => return Some(UiSignal::Edit(TextEdit::Paste)),
            ScreenKey::Erase => return Some(UiSignal::Edit(TextEdit::Backspace)),
            ScreenKey::Done => return Some(UiSignal::Nav(Nav::Accept)),
            ScreenKey::Shift => self.is_shifted = !self.is_shifted,
            ScreenKey::Signs => self.shows_signs = !self.shows_signs,
        }
        None
    }
}
