//! Several lines of source text that the player can edit, and whose numbers they can drag.

mod layout;
mod text;
mod tokens;

pub(crate) use self::{
    layout::{CodeLayout, PlacedToken},
    text::CodePress,
    tokens::TokenKind,
};
pub use self::{text::CodeText, tokens::number_ranges};
