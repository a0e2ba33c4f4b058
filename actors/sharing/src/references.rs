//! The places in a file's text that name other definitions, and rewriting them.

use std::ops::Range;

use bankshot_content::{ContentKind, SourceFile};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

/// A map's `gives` names either, so the two kinds share their ids.
pub(crate) const ITEM_KINDS: &[ContentKind] = &[ContentKind::PowerUp, ContentKind::Weapon];

pub(crate) struct Reference {
    pub(crate) kind: ContentKind,
    pub(crate) id: String,
    pub(crate) span: Range<usize>,
}

impl Reference {
    pub(crate) fn names(&self, file: &SourceFile) -> bool {
        self.kind == file.kind && self.id == file.id
    }
}

/// Every place that may name a definition. Whether there is one of that id is the caller's to find.
pub(crate) fn references(file: &SourceFile) -> Vec<Reference> {
    let Ok(table) = DeTable::parse(&file.text) else { return Vec::new() };
    let mut found = Vec::new();
    for (key, value) in table.get_ref() {
        match (&**key.get_ref(), value.get_ref()) {
            ("extends", DeValue::String(base)) => {
                found.push(Reference { kind: file.kind, id: id_of(base), span: value.span() });
            }
            (name, DeValue::Table(_)) if file.kind == ContentKind::Map => {
                let id = name.to_owned();
                found.push(Reference { kind: ContentKind::Object, id, span: key.span() });
            }
            _ => {}
        }
        collect(key.get_ref(), value, &mut found);
    }
    found
}

/// The parser limits how deeply values nest.
fn collect(key: &str, value: &Spanned<DeValue<'_>>, found: &mut Vec<Reference>) {
    match value.get_ref() {
        DeValue::String(word) => {
            for &kind in kinds_named_by(key) {
                found.push(Reference { kind, id: id_of(word), span: value.span() });
            }
        }
        DeValue::Array(items) => {
            for item in items.iter() {
                collect(key, item, found);
            }
        }
        DeValue::Table(table) => {
            for (inner, value) in table {
                // An object's `[sounds]` has a key for each action.
                collect(if key == "sounds" { "sound" } else { inner.get_ref() }, value, found);
            }
        }
        _ => {}
    }
}

/// A test holds this against the loader, on every shipped file.
fn kinds_named_by(key: &str) -> &'static [ContentKind] {
    match key {
        "gives" => ITEM_KINDS,
        "weapon" | "weapons" | "ladder" => &[ContentKind::Weapon],
        "shades" => &[ContentKind::Kit],
        "map" => &[ContentKind::Map],
        "material" => &[ContentKind::Material],
        "floor" => &[ContentKind::Floor],
        "drone" => &[ContentKind::Drone],
        "skill" => &[ContentKind::Skill],
        "body" => &[ContentKind::Body],
        "palette" => &[ContentKind::Palette],
        "music" => &[ContentKind::Music],
        _ if key == "sound" || key.ends_with("_sound") => &[ContentKind::Sound],
        _ => &[],
    }
}

fn id_of(word: &str) -> String {
    word.trim().to_lowercase()
}

/// The text of a key above the first section, and where it stands.
pub(crate) fn top_level_text(file: &SourceFile, key: &str) -> Option<(String, Range<usize>)> {
    let table = DeTable::parse(&file.text).ok()?;
    let value = table.get_ref().get(key)?;
    Some((value.get_ref().as_str()?.to_owned(), value.span()))
}

/// `text` with these strings in these places. Comments and layout stay.
pub(crate) fn with_strings(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(span, _)| span.start);
    edits.dedup_by_key(|(span, _)| span.start);
    let (mut edited, mut copied) = (String::new(), 0);
    for (span, string) in edits {
        edited += &text[copied..span.start];
        edited += &toml_edit::Value::from(string).to_string();
        copied = span.end;
    }
    edited + &text[copied..]
}

/// Whether two texts differ in no more than comments and layout.
pub(crate) fn is_same_toml(one: &str, other: &str) -> bool {
    let parse = |text: &str| text.parse::<toml::Table>().ok();
    one == other || parse(one).is_some_and(|table| Some(table) == parse(other))
}
