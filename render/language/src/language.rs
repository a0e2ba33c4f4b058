//! The languages, their messages, and which one a thread is using.

use std::cell::{Cell, RefCell};

use bankshot_content::{Problem, decode_text};
use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
use fluent_syntax::ast::{Entry, Message};
use include_dir::{Dir, include_dir};

static LOCALES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/locales");

thread_local! {
    static CURRENT: RefCell<MessageBundle> = RefCell::new(MessageBundle::of(Language::ENGLISH));
    static IS_IN_BROWSER: Cell<bool> = const { Cell::new(false) };
}

/// The attribute that replaces a message whose usual words are not true in a browser.
pub(super) const BROWSER_ATTRIBUTE: &str = "browser";

/// From now on, this thread gives a message's `.browser` words where it has any.
pub fn use_browser_wording() {
    IS_IN_BROWSER.set(true);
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
    pub(super) fn files(self) -> impl Iterator<Item = Result<String, Problem>> {
        let files = LOCALES.get_dir(self.0).into_iter().flat_map(Dir::files);
        let files = files.filter(|file| file.path().extension().is_some_and(|it| it == "ftl"));
        files.map(|file| decode_text(file.contents()).map_err(|error| error.problem(file.path())))
    }
}

/// One language's messages, with English for those that it lacks.
pub(super) struct MessageBundle {
    language: Language,
    bundle: FluentBundle<FluentResource>,
}

impl MessageBundle {
    pub(super) fn of(language: Language) -> Self {
        let mut bundle = FluentBundle::new(language.code().parse().into_iter().collect());
        // A player's name is shaped apart from the words around it, so it needs no isolating marks.
        bundle.set_use_isolating(false);
        let fallback = (language != Language::ENGLISH).then_some(Language::ENGLISH);
        for resource in fallback.into_iter().chain([language]).flat_map(resources) {
            bundle.add_resource_overriding(resource);
        }
        Self { language, bundle }
    }

    pub(super) fn message(&self, key: &str, arguments: Option<&FluentArgs<'_>>) -> String {
        let pattern = self.bundle.get_message(key).and_then(|message| {
            match message.get_attribute(BROWSER_ATTRIBUTE) {
                Some(attribute) if IS_IN_BROWSER.get() => Some(attribute.value()),
                _ => message.value(),
            }
        });
        match pattern {
            Some(pattern) => self.bundle.format_pattern(pattern, arguments, &mut Vec::new()).into(),
            None => key.to_owned(),
        }
    }
}

/// A file with a mistake still gives its sound messages. A test makes sure that none has one.
pub(super) fn resources(language: Language) -> impl Iterator<Item = FluentResource> {
    let warn = |problem: &_| tracing::warn!("{problem}");
    let texts = language.files().filter_map(move |text| text.inspect_err(warn).ok());
    texts.map(|text| FluentResource::try_new(text).unwrap_or_else(|(sound, _)| sound))
}

pub(super) fn messages(resource: &FluentResource) -> impl Iterator<Item = &Message<&str>> {
    resource.entries().filter_map(|entry| match entry {
        Entry::Message(message) => Some(message),
        _ => None,
    })
}
