//! Translates the words in content files, by the id of the definition that holds them.

use std::{collections::BTreeMap, sync::LazyLock};

use bankshot_content::ContentKind;

use super::{
    Language,
    language::{MessageBundle, messages, resources},
    message,
};

/// The English of each `data-` message, by its key.
pub(super) static SHIPPED_TEXT: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    let english = MessageBundle::of(Language::ENGLISH);
    let mut texts = BTreeMap::new();
    for resource in resources(Language::ENGLISH) {
        for key in messages(&resource).map(|it| it.id.name).filter(|key| key.starts_with("data-")) {
            texts.insert(key.to_owned(), english.message(key, None));
        }
    }
    texts
});

/// A field of a content [`CatalogEntry`](bankshot_content::CatalogEntry), in the player's language:
/// `tr_content!(content.maps[id], name)`.
#[macro_export]
macro_rules! tr_content {
    ($entry:expr, $field:ident) => {{
        let entry = &$entry;
        $crate::content_text(entry.file.kind, entry.id(), stringify!($field), &entry.$field)
    }};
}

/// The message `data-FOLDER-ID-FIELD`, for a field that holds `text`. A pack may replace a shipped
/// definition and rename it, so text that differs from the shipped English is shown as it is.
pub fn content_text(kind: ContentKind, id: &str, field: &str, text: &str) -> String {
    let key = format!("data-{}-{id}-{field}", kind.folder());
    let is_shipped = SHIPPED_TEXT.get(&key).is_some_and(|shipped| shipped == text);
    if is_shipped { message(&key, None) } else { text.to_owned() }
}

/// For a name that was stored without its id, as in a replay's title. It takes the id of the
/// shipped definition of that kind and name, if there is one.
pub fn stored_content_name(kind: ContentKind, name: &str) -> String {
    let prefix = format!("data-{}-", kind.folder());
    let found = SHIPPED_TEXT.iter().find(|(key, text)| key.starts_with(&prefix) && *text == name);
    found.map_or_else(|| name.to_owned(), |(key, _)| message(key, None))
}
