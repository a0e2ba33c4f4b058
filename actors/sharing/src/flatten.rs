//! Writing the layers of one id as one file, since whoever gets it has other layers or none.

use bankshot_content::{SourceFile, Sources};
use toml::{Table, Value};

/// `file` as it is, unless it extends its own id. A base of another id stays a file of its own.
pub(crate) fn flatten(file: &SourceFile, sources: &Sources) -> SourceFile {
    let text = flattened_text(file, sources);
    SourceFile::new(file.kind, &file.id, text.as_deref().unwrap_or(&file.text))
}

fn flattened_text(file: &SourceFile, sources: &Sources) -> Option<String> {
    let extends_own_id = |table: &Table| {
        let base = table.get("extends").and_then(Value::as_str);
        base.is_some_and(|id| id.trim().to_lowercase() == file.id)
    };
    let top = file.text.parse().ok().filter(extends_own_id)?;
    let layers = sources.layers().filter(|it| it.kind == file.kind && it.id == file.id);
    let mut below = layers.take_while(|layer| layer.text != file.text);
    let mut table = below.next()?.text.parse().ok()?;
    for layer in below {
        cover(&mut table, layer.text.parse().ok()?);
    }
    cover(&mut table, top);
    toml::to_string(&table).ok()
}

fn cover(table: &mut Table, mut layer: Table) {
    layer.remove("extends");
    if let Some(Value::Array(left_out)) = layer.remove("without") {
        for path in left_out {
            // A key that is not here is the other base's.
            if path.as_str().and_then(|path| remove(table, path.trim())).is_none()
                && let Value::Array(list) =
                    table.entry("without").or_insert(Value::Array(Vec::new()))
            {
                list.push(path);
            }
        }
    }
    overwrite(table, layer);
}

fn remove(table: &mut Table, path: &str) -> Option<Value> {
    match path.split_once('.') {
        None => table.remove(path),
        Some((key, rest)) => remove(table.get_mut(key)?.as_table_mut()?, rest),
    }
}

fn overwrite(table: &mut Table, changes: Table) {
    for (key, change) in changes {
        match (table.get_mut(&key), change) {
            (Some(Value::Table(old)), Value::Table(inner)) => overwrite(old, inner),
            (_, change) => _ = table.insert(key, change),
        }
    }
}
