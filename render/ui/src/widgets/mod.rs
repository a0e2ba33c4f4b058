//! The widgets, each a method of [`Ui`](crate::Ui).

mod buttons;
mod choosers;
mod keyboard;
mod list;
mod text_field;

pub use self::{buttons::Button, list::ListRows};
