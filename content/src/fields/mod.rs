//! Reads a TOML table key by key. Unlike a serde derive, it goes on after a problem, so that one
//! run reports them all.

mod context;
mod declare;
mod syntax;
mod value;

use std::{
    cell::RefCell,
    ops::{Range, RangeInclusive},
};

use toml::de::{DeTable, DeValue};

pub use self::syntax::syntax_fix;
use self::{context::FileContext, value::WholeNumber};
pub(crate) use self::{
    declare::toml_tables,
    syntax::{parse_leniently, syntax},
    value::FieldValue,
};
use crate::{
    CatalogEntry, Color, ContentKind, Id, Problem, SourceFile, Sources, clean_text, nearest,
    problem::suggest, ticks,
};

/// The newest `format` that this build reads.
const FORMAT: u32 = 1;
const MAX_TITLE_CHARS: usize = 40;

type Key = &'static str;
type NumberRange = RangeInclusive<f32>;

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
    let (table, errors) = parse_leniently(&file.text);
    let context = FileContext { file, sources, problems: RefCell::default() };
    let entry = TableReader::read(&context, &table, 0..0, |fields| {
        fields.optional("format", |value| match value.whole(1..=u32::MAX)? {
            FORMAT => Some(()),
            newer => value.reject(
                format!("this file has format {newer}, and this game reads up to {FORMAT}"),
                "update Bankshot",
            ),
        });
        let def = T::read(fields);
        let author = fields.optional("author", read_author);
        CatalogEntry { file: file.clone(), author, def }
    });
    // Past a syntax error the parser only guesses, so what follows from its guesses is noise.
    let problems = if errors.is_empty() { context.problems.take() } else { syntax(file, &errors) };
    (entry, problems)
}

/// One that is blank is none.
fn read_author(value: FieldValue<'_>) -> Option<String> {
    if value.text()?.trim().is_empty() {
        return None;
    }
    let author = clean_text(&value.line(MAX_TITLE_CHARS)?, MAX_TITLE_CHARS);
    if author.is_empty() { None } else { Some(author) }
}

/// One table. Any key that is not asked for is reported as unknown.
pub(crate) struct TableReader<'a> {
    context: &'a FileContext<'a>,
    table: &'a DeTable<'a>,
    asked: Vec<&'a str>,
    missing: Vec<&'static str>,
    has_known_keys: bool,
}

impl<'a> TableReader<'a> {
    fn read<T>(
        context: &'a FileContext<'a>,
        table: &'a DeTable<'a>,
        span: Range<usize>,
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut fields =
            Self { context, table, asked: Vec::new(), missing: Vec::new(), has_known_keys: true };
        let result = read(&mut fields);
        let Self { asked, mut missing, has_known_keys: true, .. } = fields else { return result };
        for key in table.keys().take_while(|_| context.has_room()) {
            let name: &str = key.get_ref();
            if !asked.contains(&name) {
                // A misspelled key is one problem, not also a missing one.
                let meant = nearest(name, asked.iter().copied());
                missing.retain(|&key| Some(key) != meant);
                let mut fix = suggest(name, asked.iter().copied());
                let follows_header =
                    context.file.text.get(span.clone()).is_some_and(|it| it.starts_with('['));
                if follows_header && meant.is_none() {
                    fix += ". If it is not this section's, move it above the first [section]";
                }
                context.report(key.span(), format!("unknown key `{name}`"), fix);
            }
        }
        for key in missing {
            let sets_key = |line: &str| line.split('=').next().map(str::trim) == Some(key);
            let is_misplaced = span.is_empty() && context.file.text.lines().any(sets_key);
            let fix = if is_misplaced {
                format!("move `{key}` above the first [section], which every later key belongs to")
            } else {
                format!("add `{key} = …`")
            };
            context.report(span.clone(), format!("`{key}` is missing"), fix);
        }
        result
    }

    pub(crate) fn optional<T>(
        &mut self,
        key: &'a str,
        read: impl FnOnce(FieldValue<'a>) -> Option<T>,
    ) -> Option<T> {
        self.asked.push(key);
        read(FieldValue { context: self.context, key, value: self.table.get(key)? })
    }

    pub(crate) fn required<T>(
        &mut self,
        key: Key,
        read: impl FnOnce(FieldValue<'a>) -> Option<T>,
    ) -> Option<T> {
        if !self.has(key) {
            self.missing.push(key);
        }
        self.optional(key, read)
    }

    /// Reads every key, whatever it is called.
    pub(crate) fn each<T>(&mut self, read: impl Fn(&str, FieldValue<'a>) -> Option<T>) -> Vec<T> {
        self.excuse_keys();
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
        let mut tables = Vec::new();
        for (index, file) in (0..).zip(sources.of_kind(D::KIND).take(limit)) {
            if !self.asked.contains(&file.id.as_str()) {
                tables.extend(self.optional(&file.id, |value| {
                    let (definition, _) = read::<D>(file, sources);
                    value.table(|table| Some(read_table(Id::new(index), &definition, table)))
                }));
            }
        }
        tables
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
        self.table.contains_key(key)
    }

    pub(crate) fn span_of(&self, key: &str) -> Range<usize> {
        self.table.get(key).map_or(0..0, |value| value.span())
    }

    pub(crate) fn look_up<T: Definition>(&self, id: &str) -> Option<Id<T>> {
        self.context.look_up(T::KIND, id)
    }

    /// A number that the file must give.
    pub(crate) fn number(&mut self, key: Key, range: NumberRange) -> f32 {
        self.required(key, |value| value.number(range.clone())).unwrap_or(*range.start())
    }

    pub(crate) fn number_or(&mut self, key: Key, range: NumberRange, default: f32) -> f32 {
        self.optional(key, |value| value.number(range)).unwrap_or(default)
    }

    pub(crate) fn optional_number(&mut self, key: &'a str, range: NumberRange) -> Option<f32> {
        self.optional(key, |value| value.number(range))
    }

    /// A whole number that the file must give.
    pub(crate) fn whole<N: WholeNumber>(&mut self, key: Key, range: RangeInclusive<N>) -> N {
        self.required(key, |value| value.whole(range.clone())).unwrap_or(*range.start())
    }

    pub(crate) fn whole_or<N: WholeNumber>(
        &mut self,
        key: Key,
        range: RangeInclusive<N>,
        default: N,
    ) -> N {
        self.optional(key, |value| value.whole(range)).unwrap_or(default)
    }

    /// Seconds that the file must give, as ticks.
    pub(crate) fn ticks(&mut self, key: Key, seconds: NumberRange) -> u32 {
        ticks(self.number(key, seconds))
    }

    pub(crate) fn ticks_or(&mut self, key: Key, seconds: NumberRange, default: f32) -> u32 {
        ticks(self.number_or(key, seconds, default))
    }

    pub(crate) fn id<T: Definition>(&mut self, key: Key) -> Id<T> {
        self.required(key, FieldValue::id).unwrap_or_default()
    }

    pub(crate) fn optional_id<T: Definition>(&mut self, key: Key) -> Option<Id<T>> {
        self.optional(key, FieldValue::id)
    }

    pub(crate) fn optional_list<T>(
        &mut self,
        key: Key,
        length: RangeInclusive<usize>,
        read: impl FnMut(FieldValue<'a>) -> Option<T>,
    ) -> Vec<T> {
        self.optional(key, |list| list.list(length, read)).unwrap_or_default()
    }

    pub(crate) fn flag_or(&mut self, key: Key, default: bool) -> bool {
        self.optional(key, FieldValue::flag).unwrap_or(default)
    }

    pub(crate) fn color(&mut self, key: Key) -> Color {
        self.required(key, FieldValue::color).unwrap_or_default()
    }

    pub(crate) fn color_or(&mut self, key: Key, default: Color) -> Color {
        self.optional(key, FieldValue::color).unwrap_or(default)
    }

    /// The name that menus show: the id, unless the file gives one.
    pub(crate) fn name(&mut self) -> String {
        let name = self.optional("name", |value| value.line(MAX_TITLE_CHARS));
        name.unwrap_or_else(|| self.context.file.id.clone())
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

fn overwrite<'a>(table: &mut DeTable<'a>, changes: &DeTable<'a>) {
    for (key, change) in changes {
        match (table.get_mut(&**key.get_ref()).map(|old| old.get_mut()), change.get_ref()) {
            (Some(DeValue::Table(old)), DeValue::Table(changes)) => overwrite(old, changes),
            _ => _ = table.insert(key.clone(), change.clone()),
        }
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
        let Some(changes) = self.value.get_ref().as_table() else {
            return self.expected("a table", "{ key = value }");
        };
        let file = self.context.sources.get(T::KIND, id)?;
        let (usual, problems) = read::<T>(file, self.context.sources);
        // Those are reported with their own file.
        if !problems.is_empty() {
            return None;
        }
        let (mut table, _) = parse_leniently(&file.text);
        table.remove("format");
        table.remove("author");
        overwrite(&mut table, changes);
        Some((usual, TableReader::read(self.context, &table, self.span(), T::read)))
    }

    pub(crate) fn table<T>(
        self,
        read: impl FnOnce(&mut TableReader<'_>) -> Option<T>,
    ) -> Option<T> {
        match self.value.get_ref().as_table() {
            Some(table) => TableReader::read(self.context, table, self.span(), read),
            None => {
                // Reading an empty table shows which keys it has to have.
                let context = self.context.muted();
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
