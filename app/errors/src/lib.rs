//! The other crates' errors, in the player's language.
//!
//! An error is an enum whose `Display` is the English of the command line. A screen calls
//! [`Translate::translate`] instead, which picks a Fluent message by the variant. What a system or a
//! parser says, and mistakes in content files, stay in English.

mod any;
mod files;
mod network;
mod room;
#[cfg(test)]
mod tests;
mod translate;

pub use any::BadWebLink;
pub use translate::Translate;
