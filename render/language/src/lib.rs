//! Every word that the window shows, from the Fluent files in `render/language/locales/`.
//!
//! Each folder there is a language, and each file in it an area of the game. A message that a
//! language lacks is shown in English. The language belongs to the thread, so no handle is passed
//! around and tests do not disturb each other.
//!
//! ```
//! use bankshot_language::{Language, tr};
//!
//! Language::matching("es-MX").unwrap().set_current();
//! assert_eq!(tr!("browse-count", rooms = 2), "2 salas");
//! ```

mod content;
mod language;
#[cfg(test)]
mod tests;

#[doc(hidden)]
pub use fluent_bundle::FluentArgs;
use fluent_bundle::FluentValue;

pub use self::{
    content::{content_text, stored_content_name},
    language::{Language, message, use_browser_wording},
};

/// The message with this key, in the thread's current language: `tr!("lobby-seats", taken = 3)`.
///
/// The key is a literal so that a test can find every use.
#[macro_export]
macro_rules! tr {
    ($key:literal $(,)?) => {
        $crate::message($key, None)
    };
    ($key:literal, $($name:ident = $value:expr),+ $(,)?) => {
        $crate::message($key, Some(&$crate::FluentArgs::from_iter([
            $((stringify!($name), $crate::argument($value))),+
        ])))
    };
}

#[doc(hidden)]
pub fn argument<'a>(value: impl Into<FluentValue<'a>>) -> FluentValue<'a> {
    value.into()
}
