//! Reads a TOML table key by key. Unlike a serde derive, it goes on after a problem, so that one
//! run reports them all. The same readers give each kind's schema: see `describe.rs`.

mod context;
mod declare;
mod describe;
mod file_keys;
mod inherit;
mod probe;
mod syntax;
mod typed;
mod value;

use std::ops::Range;

use toml::de::DeTable;

pub use self::syntax::syntax_fix;
use self::{
    context::FileContext,
    inherit::{FILE_KEYS, Inherited, WITHOUT, dotted_keys, merged, overwrite},
};
pub(crate) use self::{
    declare::toml_tables,
    inherit::extended_id,
    syntax::{parse_leniently, syntax},
    value::FieldValue,
};
use crate::{
    CatalogEntry, ContentKind, Id, KeyShape, Problem, SourceFile, Sources, ValueShape, nearest,
    problem::suggest,
};

/// More than any valid file has, with those of its tables.
const MAX_KEYS: usize = 1000;

type Key = &'static str;

pub(crate) trait Definition: Sized {
    const KIND: ContentKind;

    fn read(fields: &mut TableReader<'_>) -> Self;
}

pub(crate) fn read<T: Definition>(file: &SourceFile, sources: &Sources) -> (T, Vec<Problem>) {
    let (entry, problems) = read_entry(file, sources);
    (entry.def, problems)
}

pub(crate) fn read_entry<T: Definition>(
    file: &SourceFile,
    sources: &Sources,
) -> (CatalogEntry<T>, Vec<Problem>) {
    let bases = sources.bases_of(file);
    let file =
        SourceFile { bases: bases.iter().flatten().copied().cloned().collect(), ..file.clone() };
    let (own, errors) = parse_leniently(&file.text);
    let inherited = Inherited::by(&file);
    let inherited_keys = own.contains_key(WITHOUT).then(|| dotted_keys(&inherited.table, MAX_KEYS));
    let has_unreadable_base = bases.is_err() || inherited.has_syntax_errors;
    let table = if file.bases.is_empty() { own } else { merged(inherited.table, &own) };
    let context = FileContext { has_unreadable_base, ..FileContext::new(&file, sources) };
    let (author, def) = TableReader::read(&context, &table, 0..0, |fields| {
        let author = fields.file_keys(bases.as_ref().err(), &inherited_keys.unwrap_or_default());
        let file_keys = fields.asked.len();
        let def = T::read(fields);
        // A message lists the keys of the kind first.
        fields.asked.rotate_left(file_keys);
        (author, def)
    });
    // Past a syntax error the parser only guesses, so what follows from its guesses is noise.
    let problems = if errors.is_empty() { context.problems.take() } else { syntax(&file, &errors) };
    (CatalogEntry { file: file.clone(), author, def }, problems)
}

/// One table. Any key that is not asked for is reported as unknown.
pub(crate) struct TableReader<'a> {
    context: &'a FileContext<'a>,
    table: &'a DeTable<'a>,
    asked: Vec<&'a str>,
    missing: Vec<&'static str>,
    has_known_keys: bool,
    /// What the schema says of the next key that is read.
    notes: KeyNotes,
}

#[derive(Default)]
struct KeyNotes {
    about: &'static str,
    default: Option<toml::Value>,
    is_required: bool,
    is_seconds: bool,
}

impl KeyNotes {
    fn for_key(self, name: &str) -> KeyShape {
        let unit = if self.is_seconds { " In seconds." } else { "" };
        let key = KeyShape::new(name, &format!("{}{unit}", self.about), ValueShape::Unknown);
        KeyShape { default: self.default, is_required: self.is_required, ..key }
    }
}

impl<'a> TableReader<'a> {
    fn read<T>(
        context: &'a FileContext<'a>,
        table: &'a DeTable<'a>,
        span: Range<usize>,
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut fields = Self {
            context,
            table,
            asked: Vec::new(),
            missing: Vec::new(),
            has_known_keys: true,
            notes: KeyNotes::default(),
        };
        let result = read(&mut fields);
        let Self { asked, mut missing, has_known_keys: true, .. } = fields else { return result };
        let mut misspelled = None;
        for key in table.keys().take_while(|_| context.has_room()) {
            let name: &str = key.get_ref();
            if !asked.contains(&name) {
                // A misspelled key is one problem, not also a missing one.
                let meant = nearest(name, asked.iter().copied());
                missing.retain(|&key| Some(key) != meant);
                // It is the base's own mistake, or of no use here, as a gun's ammo is to a sword.
                if context.is_inherited(&key.span()) {
                    continue;
                }
                misspelled = misspelled.or(meant.map(|meant| (name, meant)));
                let mut fix = suggest(name, asked.iter().copied());
                let follows_header =
                    context.file.text.get(span.clone()).is_some_and(|it| it.starts_with('['));
                if follows_header && meant.is_none() {
                    fix += ". If it is not this section's, move it above the first [section]";
                }
                context.report(key.span(), format!("unknown key `{name}`"), fix);
            }
        }
        if context.has_unreadable_base {
            return result;
        }
        for key in missing {
            let sets_key = |line: &str| line.split('=').next().map(str::trim) == Some(key);
            let is_misplaced = span.is_empty() && context.file.text.lines().any(sets_key);
            let fix = if is_misplaced {
                format!("move `{key}` above the first [section], which every later key belongs to")
            } else if let Some((typed, meant)) = misspelled {
                // The key that was meant may make this one needless, as `radius` does `size`.
                format!(
                    "first change `{typed}` to `{meant}`; if it is still missing, add `{key} = …`"
                )
            } else {
                format!("add `{key} = …`")
            };
            context.report(span.clone(), format!("`{key}` is missing"), fix);
        }
        result
    }

    /// Describes the next key that is read, for the schema.
    #[inline]
    pub(crate) fn about(&mut self, text: &'static str) -> &mut Self {
        // A browser writes no schema, and need not download the texts.
        if cfg!(not(target_family = "wasm")) {
            self.notes.about = text;
        }
        self
    }

    pub(crate) fn optional<T>(
        &mut self,
        key: &'a str,
        read: impl FnOnce(FieldValue<'a>) -> Option<T>,
    ) -> Option<T> {
        self.asked.push(key);
        let notes = std::mem::take(&mut self.notes);
        let context = self.context;
        if let Some(probe) = context.probe {
            let value = probe.sample(key).unwrap_or(probe.blank());
            return probe.key(notes.for_key(key), || read(FieldValue { context, key, value }));
        }
        read(FieldValue { context, key, value: self.table.get(key)? })
    }

    pub(crate) fn required<T>(
        &mut self,
        key: Key,
        read: impl FnOnce(FieldValue<'a>) -> Option<T>,
    ) -> Option<T> {
        if !self.has(key) {
            self.missing.push(key);
        }
        self.notes.is_required = true;
        self.optional(key, read)
    }

    /// Reads every key, whatever it is called.
    pub(crate) fn each<T>(&mut self, read: impl Fn(&str, FieldValue<'a>) -> Option<T>) -> Vec<T> {
        self.excuse_keys();
        if let Some(probe) = self.context.probe {
            let value = FieldValue { context: self.context, key: "", value: probe.blank() };
            probe.expect(ValueShape::AnyKeys(Box::new(probe.item(|| _ = read("", value)))));
        }
        let keys = self.table.keys().map(|key| &**key.get_ref());
        keys.filter_map(|key| self.optional(key, |value| read(key, value))).collect()
    }

    /// Reads the tables whose keys are the ids of the first `limit` definitions of a kind. Call it
    /// last: a key that has been read as something else is left alone.
    pub(crate) fn tables_named_after<D: Definition, T>(
        &mut self,
        limit: usize,
        read_table: impl Fn(Id<D>, &D, &mut TableReader<'_>) -> T,
    ) -> Vec<T> {
        let sources = self.context.sources;
        let about = self.notes.about;
        let mut tables = Vec::new();
        for (index, file) in (0..).zip(sources.of_kind(D::KIND).take(limit)) {
            if !self.asked.contains(&file.id.as_str()) {
                tables.extend(self.about(about).optional(&file.id, |value| {
                    let (definition, _) = read::<D>(file, sources);
                    value.table(|table| Some(read_table(Id::new(index), &definition, table)))
                }));
            }
        }
        tables
    }

    /// Which of two keys that rule each other out is to be read. The file's own wins over a base's.
    pub(crate) fn either(&mut self, usual: Key, other: Key) -> Key {
        let [usual_at, other_at] =
            [usual, other].map(|key| self.has(key).then(|| self.span_of(key)));
        let is_misspelled = |key: &str| nearest(key, [usual, other]) == Some(other);
        let prefers_other = match (&usual_at, &other_at) {
            (Some(usual), Some(other)) => other.start < usual.start,
            (None, None) => self.table.keys().any(|key| is_misspelled(key.get_ref())),
            (_, other) => other.is_some(),
        };
        let (chosen, rest) = if prefers_other { (other, usual) } else { (usual, other) };
        self.optional(rest, |value| {
            if value.context.is_inherited(&value.span()) {
                return None;
            }
            let message = format!("`{usual}` and `{other}` cannot both be given");
            value.reject::<()>(message, "keep one of the two")
        });
        chosen
    }

    /// Reads keys of this very table into a struct of their own.
    pub(crate) fn flattened<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        read(self)
    }

    /// Reports `key` if the table has it, since it cannot stand beside the others.
    pub(crate) fn forbid(&mut self, key: Key, message: &str, fix: &str) {
        self.optional(key, |value| value.reject::<()>(message, fix));
    }

    pub(crate) fn report(&self, span: Range<usize>, message: &str, fix: &str) {
        self.context.report(span, message.to_owned(), fix.to_owned());
    }

    /// Reports no key as missing or unknown, since the one that says which belong here is wrong.
    pub(crate) fn excuse_keys(&mut self) {
        self.has_known_keys = false;
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        match self.context.probe {
            Some(probe) => probe.sample(key).is_some(),
            None => self.table.contains_key(key),
        }
    }

    pub(crate) fn span_of(&self, key: &str) -> Range<usize> {
        self.table.get(key).map_or(0..0, |value| value.span())
    }

    pub(crate) fn look_up<T: Definition>(&self, id: &str) -> Option<Id<T>> {
        self.context.look_up(T::KIND, id)
    }

    /// Reads the table at `key`, or an empty one if there is none.
    pub(crate) fn section<T>(&mut self, key: Key, read: impl Fn(&mut TableReader<'_>) -> T) -> T {
        let given = self.optional_section(key, &read);
        given.unwrap_or_else(|| TableReader::read(self.context, &DeTable::new(), 0..0, read))
    }

    pub(crate) fn optional_section<T>(
        &mut self,
        key: Key,
        read: impl Fn(&mut TableReader<'_>) -> T,
    ) -> Option<T> {
        self.optional(key, |value| value.table(|table| Some(read(table))))
    }
}

/// The readers that lead to another table or definition.
impl FieldValue<'_> {
    /// The id of another definition.
    pub(crate) fn id<T: Definition>(self) -> Option<Id<T>> {
        let word = self.text()?;
        self.look_up(word).or_else(|| {
            let fix = suggest(word, self.known_ids(T::KIND));
            self.reject(format!("unknown {} `{word}`", T::KIND.noun()), fix)
        })
    }

    pub(crate) fn look_up<T: Definition>(self, id: &str) -> Option<Id<T>> {
        self.context.look_up(T::KIND, id)
    }

    pub(crate) fn has_key(self, key: &str) -> bool {
        self.value.get_ref().as_table().is_some_and(|table| table.contains_key(key))
    }

    /// The definition with this id, and the same with this table's keys in place of its own.
    pub(crate) fn laid_over<T: Definition>(self, id: &str) -> Option<(T, T)> {
        if self.context.probe.is_some() {
            self.table(|table| Some(T::read(table)));
            return None;
        }
        let Some(changes) = self.value.get_ref().as_table() else {
            return self.expected("a table", "{ key = value }");
        };
        let file = self.context.sources.get(T::KIND, id)?;
        let (usual, problems) = read_entry::<T>(file, self.context.sources);
        // Those are reported with their own file.
        if !problems.is_empty() {
            return None;
        }
        let (own, _) = parse_leniently(&usual.file.text);
        let mut table = merged(Inherited::by(&usual.file).table, &own);
        for key in FILE_KEYS {
            table.remove(key);
        }
        overwrite(&mut table, changes);
        Some((usual.def, TableReader::read(self.context, &table, self.span(), T::read)))
    }

    pub(crate) fn table<T>(
        self,
        read: impl FnOnce(&mut TableReader<'_>) -> Option<T>,
    ) -> Option<T> {
        if let Some(probe) = self.context.probe {
            probe.expect(ValueShape::Table(Vec::new()));
            return TableReader::read(self.context, &DeTable::new(), 0..0, read);
        }
        match self.value.get_ref().as_table() {
            Some(table) => TableReader::read(self.context, table, self.span(), read),
            None => {
                // Reading an empty table shows which keys it has to have.
                let context = FileContext::new(self.context.file, self.context.sources);
                let empty = DeTable::new();
                let needed = TableReader::read(&context, &empty, 0..0, |fields| {
                    read(fields);
                    fields.missing.iter().map(|key| format!("{key} = …")).collect::<Vec<_>>()
                });
                let keys =
                    if needed.is_empty() { "key = value".to_owned() } else { needed.join(", ") };
                self.expected("a table", format!("{{ {keys} }}"))
            }
        }
    }
}
