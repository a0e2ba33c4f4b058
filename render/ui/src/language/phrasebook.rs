//! One language's messages, ready to be looked up by key or by their English.

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
use fluent_syntax::ast::{Entry, Message};

use super::{Language, template::Template};

/// Errors wrap their causes, but a host's words could nest without end.
const MAX_NESTING: usize = 3;

pub(super) struct Phrasebook {
    pub(super) language: Language,
    bundle: FluentBundle<FluentResource>,
    /// The most specific first. English needs none.
    templates: Vec<Template>,
}

impl Phrasebook {
    pub(super) fn of(language: Language) -> Self {
        let mut bundle = FluentBundle::new(language.code().parse().into_iter().collect());
        // A player's name is shaped apart from the words around it, so it needs no isolating marks.
        bundle.set_use_isolating(false);
        let mut templates = Vec::new();
        if language != Language::ENGLISH {
            for resource in resources(Language::ENGLISH) {
                templates.extend(messages(&resource).filter_map(Template::of));
                bundle.add_resource_overriding(resource);
            }
        }
        resources(language).for_each(|resource| bundle.add_resource_overriding(resource));
        templates.sort_by_key(|template| std::cmp::Reverse(template.fixed_length()));
        Self { language, bundle, templates }
    }

    pub(super) fn message(&self, key: &str, arguments: Option<&FluentArgs<'_>>) -> String {
        match self.bundle.get_message(key).and_then(|message| message.value()) {
            Some(pattern) => self.bundle.format_pattern(pattern, arguments, &mut Vec::new()).into(),
            None => key.to_owned(),
        }
    }

    pub(super) fn translated(&self, english: &str) -> String {
        self.translated_within(english, MAX_NESTING)
    }

    fn translated_within(&self, english: &str, nesting: usize) -> String {
        let fit = |template: &Template| {
            let values = template.fit(english)?.into_iter().map(|(name, value)| match name {
                // Any other value may be a player's or a file's name, which stays as it is.
                "cause" if nesting > 0 => (name, self.translated_within(value, nesting - 1)),
                _ => (name, value.to_owned()),
            });
            Some(self.message(&template.key, Some(&values.collect())))
        };
        self.templates.iter().find_map(fit).unwrap_or_else(|| english.to_owned())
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
