//! The map editor, less its screen and its files.
//!
//! ```text
//!  pointer, keys ─▶ MapEditor ─ a changed MapLayout ─▶ MapDocument ─ only what differs ─▶ the text
//! ```
//!
//! The text is the truth. Each change is written into it and read back by the game's own parser, so
//! the editor can never hold a map that the game would read differently, nor add a mistake to one.

mod document;
mod editor;
mod flaws;
mod gesture;
mod layout;
mod lists;
mod mistakes;
mod piece;
mod symmetry;
#[cfg(test)]
mod tests;
mod writer;

pub use self::{
    document::{BLANK_MAP, EditError, EditResult, MapDocument},
    editor::{MapEditor, MapPointer},
    flaws::{FlawKind, MapFlaw, warnings},
    gesture::{DragHandle, GridSnap},
    layout::MapLayout,
    mistakes::Mistake,
    piece::{Piece, PieceId, PieceKind},
    symmetry::Symmetry,
};
