//! `trace`, `simulate` and `check`, and the lines that every command prints about a match.

pub mod balance;
pub mod check;
pub mod report;
mod report_text;
pub mod runs;
pub mod simulate;
mod table;
pub mod trace;
