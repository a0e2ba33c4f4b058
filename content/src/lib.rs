//! Definition types, and the loading and checking of content files.
//!
//! [`Sources`] gathers files from the binary, from folders or from a host. [`Content::parse`] turns
//! them into definitions and reports every problem of syntax, range and reference. What content
//! *means* (a buried spawn, a bad sound graph) is checked by the crates that give it that meaning.

mod bases;
mod card_effects;
mod card_stack;
mod catalog;
mod content;
mod defs;
mod fields;
mod file_kind;
mod folder;
mod graphemes;
mod links;
mod misplaced;
mod packs;
mod problem;
mod readers;
mod safe_text;
mod shape;
mod source_file;
mod sources;
mod text_file;

pub use card_effects::{MAX_SHOTS_WITH_CARDS, ShotCards};
pub use card_stack::{CardStack, MAX_CARD_KINDS};
pub use catalog::{Catalog, CatalogEntry, Id, UnknownId};
pub use content::Content;
pub use defs::*;
pub use fields::syntax_fix;
pub(crate) use fields::{Definition, FieldValue, TableReader, toml_tables};
pub use file_kind::{file_name, is_hidden, kind_of_folder, kind_of_text};
pub use folder::{SCHEMA_FOLDER, export, read_file, read_folder};
pub use graphemes::{MAX_BYTES_PER_GRAPHEME, composed, first_graphemes, grapheme_count};
pub use links::resolve_links;
pub(crate) use misplaced::MisplacedFileSearch;
pub use packs::*;
pub use problem::{Problem, Problems, nearest};
pub use safe_text::{clean_text, is_invisible_modifier};
pub use shape::{FileShape, HasShape, KeyShape, ShapeCase, ValueShape, variant_names};
pub use source_file::{ContentKind, SourceFile};
pub use sources::{MAX_BASES, MAX_FILE_BYTES, MAX_FILES, MAX_TOTAL_BYTES, Sources};
pub use text_file::{TextError, decode_text, read_text, size_text, text_to_save};

/// How often the rules run.
pub const TICKS_PER_SECOND: u32 = 60;
/// The most players that one room can seat.
pub const MAX_SEATS: usize = 16;

/// The whole number of ticks nearest to `seconds`.
pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}
