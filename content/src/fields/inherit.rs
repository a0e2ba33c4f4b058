//! Puts a file's keys over those of the files that it starts from.

use std::ops::Range;

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::syntax::parse_leniently;
use crate::SourceFile;

pub(super) const EXTENDS: &str = "extends";
pub(super) const WITHOUT: &str = "without";
/// These are about a file, and not about what it defines.
pub(super) const FILE_KEYS: [&str; 4] = ["format", "author", EXTENDS, WITHOUT];

/// The id that `file` starts from.
pub(crate) fn extended_id(file: &SourceFile) -> Option<String> {
    if file.kind.has_one_file() {
        return Some(file.id.clone());
    }
    // Most files are not parsed for this. A key may be spelled with escapes.
    if ![EXTENDS, "\\u", "\\U", "\\x"].iter().any(|sign| file.text.contains(sign)) {
        return None;
    }
    let (table, _) = parse_leniently(&file.text);
    Some(table.get(EXTENDS)?.get_ref().as_str()?.trim().to_lowercase())
}

/// The keys that a file takes from its bases, with spans as [`SourceFile::locate`] reads them.
pub(super) struct Inherited<'a> {
    pub(super) table: DeTable<'a>,
    pub(super) has_syntax_errors: bool,
}

impl<'a> Inherited<'a> {
    pub(super) fn by(file: &'a SourceFile) -> Self {
        let mut inherited = Self { table: DeTable::new(), has_syntax_errors: false };
        let chain: Vec<_> = file.with_offsets().collect();
        for pair in chain.windows(2).rev() {
            let [(child, _), (base, offset)] = *pair else { continue };
            let (table, errors) = parse_leniently(&base.text);
            inherited.has_syntax_errors |= !errors.is_empty();
            inherited.table = merged(inherited.table, &shifted_table(table, offset));
            for key in FILE_KEYS {
                inherited.table.remove(key);
            }
            // Two of one name could not be told apart in a menu.
            if child.id != base.id {
                inherited.table.remove("name");
            }
        }
        inherited
    }
}

/// `own`, and what it keeps of `inherited`.
pub(super) fn merged<'a>(mut inherited: DeTable<'a>, own: &DeTable<'a>) -> DeTable<'a> {
    let left_out = own.get(WITHOUT).and_then(|list| list.get_ref().as_array());
    for path in left_out.into_iter().flatten().filter_map(|path| path.get_ref().as_str()) {
        remove(&mut inherited, path.trim());
    }
    overwrite(&mut inherited, own);
    inherited
}

/// Tables are merged key by key. Any other value, a list too, is replaced whole.
pub(super) fn overwrite<'a>(table: &mut DeTable<'a>, changes: &DeTable<'a>) {
    for (key, change) in changes {
        let old = table.remove(&**key.get_ref()).map(Spanned::into_inner);
        let value = match (old, change.get_ref()) {
            (Some(DeValue::Table(mut old)), DeValue::Table(inner)) => {
                overwrite(&mut old, inner);
                Spanned::new(change.span(), DeValue::Table(old))
            }
            _ => change.clone(),
        };
        table.insert(key.clone(), value);
    }
}

/// Every key, with those of a table as `table.key` too.
pub(super) fn dotted_keys(table: &DeTable<'_>, limit: usize) -> Vec<String> {
    let mut paths: Vec<_> = table.keys().take(limit).map(|key| key.get_ref().to_string()).collect();
    for (key, value) in table {
        if let Some(inner) = value.get_ref().as_table() {
            let inner = dotted_keys(inner, limit - paths.len());
            paths.extend(inner.iter().map(|rest| format!("{:.64}.{rest}", key.get_ref())));
        }
    }
    paths
}

fn remove(table: &mut DeTable<'_>, path: &str) {
    match path.split_once('.') {
        None => _ = table.remove(path),
        Some((key, rest)) => {
            if let Some(DeValue::Table(inner)) = table.get_mut(key).map(Spanned::get_mut) {
                remove(inner, rest);
            }
        }
    }
}

fn shifted_table(table: DeTable<'_>, offset: usize) -> DeTable<'_> {
    let entries = table.into_iter().map(|(key, value)| {
        (Spanned::new(shifted(key.span(), offset), key.into_inner()), shifted_value(value, offset))
    });
    entries.collect()
}

fn shifted_value(value: Spanned<DeValue<'_>>, offset: usize) -> Spanned<DeValue<'_>> {
    let span = shifted(value.span(), offset);
    let value = match value.into_inner() {
        DeValue::Table(table) => DeValue::Table(shifted_table(table, offset)),
        DeValue::Array(items) => {
            DeValue::Array(items.into_iter().map(|item| shifted_value(item, offset)).collect())
        }
        plain => plain,
    };
    Spanned::new(span, value)
}

fn shifted(span: Range<usize>, offset: usize) -> Range<usize> {
    span.start + offset..span.end + offset
}
