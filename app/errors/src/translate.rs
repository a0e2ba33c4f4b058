//! The one thing that each error implements.

use std::error::Error;

pub trait Translate {
    /// The message in the thread's current language.
    fn translate(&self) -> String;
}

/// `None` if the error is not a `T`.
pub(crate) fn translate_as<T: Error + Translate + 'static>(
    error: &(dyn Error + 'static),
) -> Option<String> {
    error.downcast_ref().map(T::translate)
}
