//! Finds the shape of a kind of file by running its reader.
//!
//! Which keys a reader asks for can depend on another key, as a weapon's do on its `kind`. So it is
//! run again with each word that a key may be, and with each number at either limit.

use std::collections::BTreeSet;

use toml::de::DeTable;

use super::{TableReader, context::FileContext, probe::Probe};
use crate::{
    ContentKind, FileShape, KeyShape, ShapeCase, SourceFile, Sources, ValueShape,
    readers::reader_of,
};

/// A key, after the names of the tables around it, and a value for it as a file has that.
type Sample = (Vec<String>, String);

impl Sources {
    /// What a file of this kind may hold. The ids that it suggests are those of these sources.
    pub fn shape_of(&self, kind: ContentKind) -> FileShape {
        let mut whole = self.probe(kind, None);
        let mut tried = BTreeSet::new();
        let mut cases = Vec::new();
        loop {
            let mut samples = BTreeSet::new();
            collect_samples(&whole, &[], &mut samples);
            samples.retain(|sample| tried.insert(sample.clone()));
            if samples.is_empty() {
                break;
            }
            for (path, value) in samples {
                let found = self.probe(kind, Some((&path, &value)));
                if let ([key], Some(word)) = (&path[..], value.strip_prefix('\'')) {
                    let word = word.trim_end_matches('\'').to_owned();
                    let narrowed = found.clone().into_keys();
                    cases.push(ShapeCase { key: key.clone(), word, narrowed });
                }
                whole.widen(found);
            }
        }
        let keys = whole.into_keys();
        for case in &mut cases {
            case.narrowed.retain(|key| is_narrower(key, &keys));
        }
        cases.retain(|case| !case.narrowed.is_empty());
        let shape = FileShape { keys, cases };
        if kind.has_one_file() { self.with_layered_defaults(shape, kind) } else { shape }
    }

    /// A key that a pack leaves out has the value of the files below, so none is required.
    fn with_layered_defaults(&self, mut shape: FileShape, kind: ContentKind) -> FileShape {
        for key in &mut shape.keys {
            key.is_required = false;
        }
        for layer in self.layers().filter(|layer| layer.kind == kind) {
            shape = shape.with_defaults(&layer.text.parse().unwrap_or_default());
        }
        shape
    }

    fn probe(&self, kind: ContentKind, sample: Option<(&[String], &str)>) -> ValueShape {
        let file = SourceFile::new(kind, "", "");
        let probe = Probe::new(sample);
        let context = FileContext { probe: Some(&probe), ..FileContext::new(&file, self) };
        TableReader::read(&context, &DeTable::new(), 0..0, |fields| {
            fields.file_keys(None, &[]);
            reader_of(kind)(fields);
        });
        drop(context);
        probe.finish()
    }
}

fn is_narrower(key: &KeyShape, all: &[KeyShape]) -> bool {
    let is_other = |known: &KeyShape| known.name == key.name && known.value != key.value;
    matches!(key.value, ValueShape::Number { .. }) && all.iter().any(is_other)
}

fn collect_samples(shape: &ValueShape, path: &[String], samples: &mut BTreeSet<Sample>) {
    let values = match shape {
        ValueShape::Choice(words) => words.iter().map(|word| format!("'{word}'")).collect(),
        ValueShape::Number { range, .. } if range.end().is_finite() => {
            vec![range.start().to_string(), range.end().to_string()]
        }
        ValueShape::Table(keys) => {
            for key in keys {
                let path = [path, std::slice::from_ref(&key.name)].concat();
                collect_samples(&key.value, &path, samples);
            }
            return;
        }
        ValueShape::List { item, .. } => return collect_samples(item, path, samples),
        // That the key is there may be all that matters.
        _ => vec!["0".to_owned()],
    };
    samples.extend(values.into_iter().map(|value| (path.to_vec(), value)));
}
