//! The widgets, each a method of [`Ui`](crate::Ui).

mod buttons;
mod choosers;
mod code_editor;
mod code_view;
mod keyboard;
mod list;
mod text_field;

pub use self::{buttons::Button, code_editor::CodeEvent, list::ListRows};
