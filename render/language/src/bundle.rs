//! One language's messages, with English for those that it lacks.

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
use fluent_syntax::ast::{Entry, Message};

use super::Language;

pub(super) struct MessageBundle {
    pub(super) language: Language,
    bundle: FluentBundle<FluentResource>,
}

impl MessageBundle {
    pub(super) fn of(language: Language) -> Self {
        let mut bundle = FluentBundle::new(language.code().parse().into_iter().collect());
        // A player's name is shaped apart from the words around it, so it needs no isolating marks.
        bundle.set_use_isolating(false);
        if language != Language::ENGLISH {
            for resource in resources(Language::ENGLISH) {
                bundle.add_resource_overriding(resource);
            }
        }
        for resource in resources(language) {
            bundle.add_resource_overriding(resource);
        }
        Self { language, bundle }
    }

    pub(super) fn message(&self, key: &str, arguments: Option<&FluentArgs<'_>>) -> String {
        match self.bundle.get_message(key).and_then(|message| message.value()) {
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
