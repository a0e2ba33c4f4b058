//! What the command line offers besides play: `trace`, `simulate`, `check`, `sound`, the map
//! editor's model, and the lines that every command prints about a match.

pub mod balance;
pub mod check;
pub mod editor;
pub mod library;
pub mod report;
pub mod runs;
pub mod simulate;
pub mod sound;
pub mod trace;
