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

mod bundle;
mod content;
#[cfg(test)]
mod tests;

use std::cell::RefCell;

use bankshot_content::{Problem, decode_text};
#[doc(hidden)]
pub use fluent_bundle::FluentArgs;
use include_dir::{Dir, include_dir};

use self::bundle::MessageBundle;
pub use self::content::{content_text, stored_content_name};

static LOCALES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/locales");

thread_local! {
    static CURRENT: RefCell<MessageBundle> = RefCell::new(MessageBundle::of(Language::ENGLISH));
}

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
pub fn argument<'a>(
    value: impl Into<fluent_bundle::FluentValue<'a>>,
) -> fluent_bundle::FluentValue<'a> {
    value.into()
}

#[doc(hidden)]
pub fn message(key: &str, arguments: Option<&FluentArgs<'_>>) -> String {
    CURRENT.with_borrow(|bundle| bundle.message(key, arguments))
}

/// One of the folders in `render/language/locales/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language(&'static str);

impl Language {
    pub const ENGLISH: Self = Self("en");

    pub fn all() -> impl Iterator<Item = Self> {
        LOCALES.dirs().filter_map(|folder| folder.path().to_str()).map(Self)
    }

    /// The language of a locale such as `es`, `es-MX` or `es_ES.UTF-8`, if the game has it.
    pub fn matching(locale: &str) -> Option<Self> {
        let code = locale.trim().split(['-', '_', '.', '@']).next()?;
        Self::all().find(|language| language.0.eq_ignore_ascii_case(code))
    }

    pub fn code(self) -> &'static str {
        self.0
    }

    pub fn current() -> Self {
        CURRENT.with_borrow(|bundle| bundle.language)
    }

    /// Makes it this thread's language. That costs nothing if it already is.
    pub fn set_current(self) {
        if Self::current() != self {
            CURRENT.set(MessageBundle::of(self));
        }
    }

    /// The text of each of its files.
    fn files(self) -> impl Iterator<Item = Result<String, Problem>> {
        let files = LOCALES.get_dir(self.0).into_iter().flat_map(Dir::files);
        let files = files.filter(|file| file.path().extension().is_some_and(|it| it == "ftl"));
        files.map(|file| decode_text(file.contents()).map_err(|error| error.problem(file.path())))
    }
}
