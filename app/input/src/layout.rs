//! Where each key is, and what is printed on it.
//!
//! A *position* is the [`KeyCode`] that a US keyboard has in that place.

use miniquad::KeyCode::{self, *};

/// The keys that layouts move about, row by row, and what a US keyboard prints on them.
#[rustfmt::skip]
pub const POSITIONS: [KeyCode; US_SYMBOLS.len()] = [
    GraveAccent, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal,
    Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket, Backslash,
    A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe,
    World1, Z, X, C, V, B, N, M, Comma, Period, Slash,
];
const US_SYMBOLS: &str = r"`1234567890-=qwertyuiop[]\asdfghjkl;'<zxcvbnm,./";

/// What a PC keyboard sends for each of the [`POSITIONS`].
pub fn scancodes() -> impl Iterator<Item = u8> {
    [41..=41, 2..=13, 16..=27, 43..=43, 30..=40, 86..=86, 44..=53].into_iter().flatten()
}

#[derive(Clone, Debug, PartialEq)]
pub struct KeyboardLayout {
    /// One for each of the [`POSITIONS`].
    symbols: Vec<char>,
    /// X11 names a key after its symbol. Windows and macOS name it after its position.
    names_by_symbol: bool,
}

impl Default for KeyboardLayout {
    fn default() -> Self {
        Self { symbols: US_SYMBOLS.chars().collect(), names_by_symbol: false }
    }
}

impl KeyboardLayout {
    /// For a platform that names keys after these symbols, one for each of the [`POSITIONS`].
    pub fn of_symbols(symbols: impl IntoIterator<Item = char>) -> Self {
        Self { symbols: symbols.into_iter().collect(), names_by_symbol: true }
    }

    /// For a platform that names keys after their positions, on which these symbols are printed.
    pub fn of_positions(symbols: impl IntoIterator<Item = char>) -> Self {
        Self { symbols: symbols.into_iter().collect(), names_by_symbol: false }
    }

    /// `key`, named after what is printed on it, as in Ctrl+Z. In other scripts its position counts.
    pub(super) fn by_letter(&self, key: KeyCode) -> KeyCode {
        if self.names_by_symbol { key } else { self.symbol(key).and_then(us_key).unwrap_or(key) }
    }

    /// Where the key that the platform calls `key` is.
    pub(super) fn position(&self, key: KeyCode) -> KeyCode {
        let (true, Some(symbol)) = (self.names_by_symbol, us_symbol(key)) else { return key };
        let mut keys = POSITIONS.into_iter().zip(&self.symbols);
        keys.find(|&(_, &printed)| printed == symbol).map_or(Unknown, |(position, _)| position)
    }

    /// What is printed at `position`, if layouts differ there.
    pub(super) fn symbol(&self, position: KeyCode) -> Option<char> {
        self.symbols.get(index(position)?).copied()
    }

    /// Where the platform does not tell its layout, it shows in what the keys type.
    pub(super) fn learn(&mut self, position: KeyCode, typed: char) {
        if !self.names_by_symbol
            && let Some(index) = index(position)
        {
            self.symbols[index] = typed.to_lowercase().next().unwrap_or(typed);
        }
    }
}

fn index(position: KeyCode) -> Option<usize> {
    POSITIONS.iter().position(|&key| key == position)
}

pub(super) fn us_symbol(position: KeyCode) -> Option<char> {
    US_SYMBOLS.chars().nth(index(position)?)
}

/// The key that a US keyboard prints `symbol` on.
pub fn us_key(symbol: char) -> Option<KeyCode> {
    US_SYMBOLS.find(symbol).map(|index| POSITIONS[index])
}
