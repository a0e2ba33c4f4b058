//! Adding to and taking from a file's lists of tables, however it writes them, with no harm to the
//! comments between their entries.

use toml_edit::{Array, Decor, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value};

use super::PieceKind;

/// The key that lists the pieces of each kind.
pub(super) const LISTS: [(PieceKind, &str); 5] = [
    (PieceKind::Wall, "walls"),
    (PieceKind::Spawn, "spawns"),
    (PieceKind::Pickup, "pickups"),
    (PieceKind::Teleporter, "teleporters"),
    (PieceKind::Zone, "zones"),
];

/// `[[key]]` tables, or `key = [{ … }, { … }]`.
pub(super) struct TomlList<'a> {
    pub(super) file: &'a mut DocumentMut,
    pub(super) key: &'static str,
}

impl TomlList<'_> {
    pub(super) fn is_written(&self) -> bool {
        self.file.contains_key(self.key)
    }

    /// With no entry left, `[[key]]` tables leave no trace, and a base's list would show through.
    pub(super) fn keep_if_empty(&mut self) {
        let list = self.file.entry(self.key).or_insert_with(toml_edit::array);
        if list.as_array_of_tables().is_some_and(|tables| tables.is_empty()) {
            self.file.remove(self.key);
            self.file.insert(self.key, toml_edit::value(Array::new()));
        }
    }

    pub(super) fn entry(&mut self, index: usize) -> Option<&mut dyn TableLike> {
        match self.file.get_mut(self.key)? {
            Item::ArrayOfTables(tables) => Some(tables.get_mut(index)?),
            other => Some(other.as_array_mut()?.get_mut(index)?.as_inline_table_mut()?),
        }
    }

    pub(super) fn push(&mut self, entry: InlineTable) {
        match self.file.entry(self.key).or_insert_with(toml_edit::array) {
            Item::ArrayOfTables(tables) => tables.push(entry.into_table()),
            Item::Value(Value::Array(array)) => push_inline(array, entry),
            _ => {}
        }
    }

    /// The comments on the entry's own lines go with it. Those above it may head a whole group, so
    /// they stay.
    pub(super) fn remove(&mut self, index: usize) {
        match self.file.get_mut(self.key) {
            Some(Item::ArrayOfTables(tables)) if index < tables.len() => {
                let gone = tables.remove(index);
                leave_comments(self.file, &gone);
            }
            Some(Item::Value(Value::Array(array))) if index < array.len() => {
                remove_inline(array, index)
            }
            _ => {}
        }
    }
}

/// Hands what stood above a table that is `gone` to whatever came after it.
pub(super) fn leave_comments(file: &mut DocumentMut, gone: &Table) {
    let above = prefix(gone.decor());
    if !above.contains('#') {
        return;
    }
    let joined = |below: &str| format!("{above}{}", below.trim_start_matches('\n'));
    let tables = file.iter_mut().flat_map(|(_, item)| match item {
        Item::Table(table) => vec![table],
        Item::ArrayOfTables(tables) => tables.iter_mut().collect(),
        _ => Vec::new(),
    });
    let later = tables.filter(|table| !table.is_dotted() && table.position() > gone.position());
    match later.min_by_key(|table| table.position()) {
        Some(next) => {
            let comments = joined(&prefix(next.decor()));
            next.decor_mut().set_prefix(comments);
        }
        None => {
            let comments = joined(&text(Some(file.trailing())));
            file.set_trailing(comments);
        }
    }
}

fn push_inline(array: &mut Array, entry: InlineTable) {
    let end = take_end(array);
    let indents =
        array.iter().filter_map(|it| Some(prefix(it.decor()).rsplit_once('\n')?.1.to_owned()));
    // A comment at the end of the last line stays with that line.
    let (lead, end) = match (indents.last(), end.rfind('\n')) {
        (indent, Some(line)) => {
            let indent = indent.unwrap_or_else(|| "  ".to_owned());
            (format!("{}\n{indent}", &end[..line]), &end[line..])
        }
        (Some(indent), None) => (format!("\n{indent}"), &*end),
        (None, None) => (if array.is_empty() { "" } else { " " }.to_owned(), &*end),
    };
    array.push_formatted(Value::from(entry).decorated(lead, ""));
    array.set_trailing(end);
}

fn remove_inline(array: &mut Array, index: usize) {
    let end = take_end(array);
    array.set_trailing(&end);
    let before = prefix(array.remove(index).decor());
    let after = array.get(index).map_or(end, |next| prefix(next.decor()));
    let between = match (before.rfind('\n'), after.find('\n')) {
        (Some(line), Some(next_line)) => format!("{}{}", &before[..line], &after[next_line..]),
        (None, Some(_)) => after,
        (_, None) if index < array.len() || before.contains('#') => before,
        (_, None) => after,
    };
    match array.get_mut(index) {
        Some(next) => next.decor_mut().set_prefix(between),
        None => array.set_trailing(between),
    }
}

/// All that stands between the last entry and the bracket. With no comma there, the entry holds it.
fn take_end(array: &mut Array) -> String {
    let trailing = text(Some(array.trailing()));
    let Some(last) = array.iter_mut().last() else { return trailing };
    let suffix = text(last.decor().suffix());
    last.decor_mut().set_suffix("");
    suffix + &trailing
}

fn prefix(decor: &Decor) -> String {
    text(decor.prefix())
}

pub(super) fn text(raw: Option<&RawString>) -> String {
    raw.and_then(RawString::as_str).unwrap_or_default().to_owned()
}
