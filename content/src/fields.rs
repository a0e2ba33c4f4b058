//! Reads a TOML table key by key. Unlike a serde derive, it goes on after a problem, so that one
//! run reports them all.

use std::{
    cell::RefCell,
    ops::{Range, RangeInclusive},
};

use glam::Vec2;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::{Color, Id, Kind, Problem, SourceFile, Sources, nearest, problem::suggest};

/// The newest `format` that this build reads.
const FORMAT: u32 = 1;
const MAX_PROBLEMS_PER_FILE: usize = 200;
const MAX_TITLE_CHARS: usize = 40;

pub(crate) trait Definition: Sized {
    const KIND: Kind;

    fn read(fields: &mut Fields<'_>) -> Self;
}

pub(crate) fn read<T: Definition>(file: &SourceFile, sources: &Sources) -> (T, Vec<Problem>) {
    let (table, errors) = DeTable::parse_recoverable(&file.text);
    let context = Context { file, sources, problems: RefCell::default() };
    let def = Fields::read(&context, table.get_ref(), 0..0, |fields| {
        fields.optional("format", |value| match value.whole(1..=u32::MAX)? {
            FORMAT => Some(()),
            newer => value.reject(
                format!("this file has format {newer}, and this game reads up to {FORMAT}"),
                "update Bankshot",
            ),
        });
        T::read(fields)
    });
    // Past a syntax error the parser only guesses, so what follows from its guesses is noise.
    let problems = if errors.is_empty() { context.problems.take() } else { syntax(file, &errors) };
    (def, problems)
}

/// The first syntax error of each line.
fn syntax(file: &SourceFile, errors: &[toml::de::Error]) -> Vec<Problem> {
    let mut problems: Vec<_> = (errors.iter().take(MAX_PROBLEMS_PER_FILE))
        .map(|error| {
            let span = error.span().unwrap_or(0..0);
            let before = file.text.get(..span.start).unwrap_or_default();
            let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
            let line = file.text[line_start..].lines().next().unwrap_or_default();
            (line_start, Problem::at(file, span, error.message(), syntax_fix(line)))
        })
        .collect();
    problems.sort_by_key(|&(line_start, _)| line_start);
    problems.dedup_by_key(|&mut (line_start, _)| line_start);
    problems.into_iter().map(|(_, problem)| problem).collect()
}

fn syntax_fix(line: &str) -> &'static str {
    let has_decimal_comma =
        |w: &[u8]| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit();
    if line.contains(['“', '”', '‘', '’', '„']) {
        "use straight quotes (\") in place of curly ones"
    } else if line.contains(['\u{200b}', '\u{feff}']) {
        "this line holds an invisible character: retype it"
    } else if line.starts_with("```") {
        "remove this line, which belongs to the page that the text was copied from"
    } else if line.contains(['−', '–', '—']) {
        "use a plain minus sign (-) in place of the dash"
    } else if !line.contains('[') && line.as_bytes().windows(3).any(has_decimal_comma) {
        "write decimals with a point, like 0.5"
    } else {
        "write each key once, as `key = value`, with text in \"quotes\" and lists in [brackets]"
    }
}

struct Context<'a> {
    file: &'a SourceFile,
    sources: &'a Sources,
    problems: RefCell<Vec<Problem>>,
}

impl Context<'_> {
    fn report(&self, span: Range<usize>, message: impl Into<String>, fix: impl Into<String>) {
        let mut problems = self.problems.borrow_mut();
        if problems.len() < MAX_PROBLEMS_PER_FILE {
            problems.push(Problem::at(self.file, span, message, fix));
        }
    }

    fn look_up<T: Definition>(&self, id: &str) -> Option<Id<T>> {
        let id = id.trim().to_lowercase();
        let index = self.sources.of_kind(T::KIND).position(|file| file.id == id)?;
        Some(Id::new(index as u16))
    }

    fn has_room(&self) -> bool {
        self.problems.borrow().len() < MAX_PROBLEMS_PER_FILE
    }
}

/// One table. Any key that is not asked for is reported as unknown.
pub(crate) struct Fields<'a> {
    context: &'a Context<'a>,
    table: &'a DeTable<'a>,
    asked: Vec<&'static str>,
    missing: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    fn read<T>(
        context: &'a Context<'a>,
        table: &'a DeTable<'a>,
        span: Range<usize>,
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut fields = Self { context, table, asked: Vec::new(), missing: Vec::new() };
        let result = read(&mut fields);
        let Self { asked, mut missing, .. } = fields;
        for key in table.keys().take_while(|_| context.has_room()) {
            let name: &str = key.get_ref();
            if !asked.contains(&name) {
                // A misspelled key is one problem, not also a missing one.
                let meant = nearest(name, asked.iter().copied());
                missing.retain(|&key| Some(key) != meant);
                let fix = suggest(name, asked.iter().copied());
                context.report(key.span(), format!("unknown key `{name}`"), fix);
            }
        }
        for key in missing {
            context.report(span.clone(), format!("`{key}` is missing"), format!("add `{key} = …`"));
        }
        result
    }

    pub(crate) fn optional<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(Value<'a>) -> Option<T>,
    ) -> Option<T> {
        self.asked.push(key);
        read(Value { context: self.context, key, value: self.table.get(key)? })
    }

    pub(crate) fn required<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(Value<'a>) -> Option<T>,
    ) -> Option<T> {
        if !self.has(key) {
            self.missing.push(key);
        }
        self.optional(key, read)
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    pub(crate) fn look_up<T: Definition>(&self, id: &str) -> Option<Id<T>> {
        self.context.look_up(id)
    }

    /// A number that the file must give.
    pub(crate) fn number(&mut self, key: &'static str, range: RangeInclusive<f32>) -> f32 {
        self.required(key, |value| value.number(range.clone())).unwrap_or(*range.start())
    }

    pub(crate) fn number_or(
        &mut self,
        key: &'static str,
        range: RangeInclusive<f32>,
        default: f32,
    ) -> f32 {
        self.optional(key, |value| value.number(range)).unwrap_or(default)
    }

    /// A whole number that the file must give.
    pub(crate) fn whole<N: Whole>(&mut self, key: &'static str, range: RangeInclusive<N>) -> N {
        self.required(key, |value| value.whole(range.clone())).unwrap_or(*range.start())
    }

    pub(crate) fn whole_or<N: Whole>(
        &mut self,
        key: &'static str,
        range: RangeInclusive<N>,
        default: N,
    ) -> N {
        self.optional(key, |value| value.whole(range)).unwrap_or(default)
    }

    pub(crate) fn flag_or(&mut self, key: &'static str, default: bool) -> bool {
        self.optional(key, Value::flag).unwrap_or(default)
    }

    pub(crate) fn color_or(&mut self, key: &'static str, default: Color) -> Color {
        self.optional(key, Value::color).unwrap_or(default)
    }

    /// The name that menus show: the id, unless the file gives one.
    pub(crate) fn name(&mut self) -> String {
        let name = self.optional("name", |value| value.line(MAX_TITLE_CHARS));
        name.unwrap_or_else(|| self.context.file.id.clone())
    }

    /// Reads the table at `key`, or an empty one if there is none.
    pub(crate) fn section<T>(
        &mut self,
        key: &'static str,
        read: impl Fn(&mut Fields<'_>) -> T,
    ) -> T {
        let given = self.optional(key, |value| value.table(|fields| Some(read(fields))));
        given.unwrap_or_else(|| Fields::read(self.context, &DeTable::new(), 0..0, read))
    }
}

pub(crate) trait Whole: Copy + Into<i64> + TryFrom<i64> {}
impl<N: Copy + Into<i64> + TryFrom<i64>> Whole for N {}

/// One value. Each reader reports what is wrong with it, and then returns `None`.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    context: &'a Context<'a>,
    key: &'static str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    pub(crate) fn span(self) -> Range<usize> {
        self.value.span()
    }

    pub(crate) fn reject<T>(self, message: impl Into<String>, fix: impl Into<String>) -> Option<T> {
        self.context.report(self.span(), message, fix);
        None
    }

    fn expected<T>(self, what: &str, example: impl std::fmt::Display) -> Option<T> {
        self.reject(format!("`{}` must be {what}", self.key), format!("write it like {example}"))
    }

    fn any_number(self) -> Option<f64> {
        match self.value.get_ref() {
            DeValue::Float(float) => float.as_str().parse().ok(),
            DeValue::Integer(int) => {
                Some(i64::from_str_radix(int.as_str(), int.radix()).map_or(f64::NAN, |n| n as f64))
            }
            _ => None,
        }
    }

    pub(crate) fn number(self, range: RangeInclusive<f32>) -> Option<f32> {
        let (least, most) = (range.start(), range.end());
        match self.any_number() {
            Some(number) if range.contains(&(number as f32)) => Some(number as f32),
            Some(_) => self.out_of_range(format!("use a number from {least} to {most}")),
            None => self.expected("a number", format!("{most}, without quotes")),
        }
    }

    /// Any finite angle in degrees, brought into one turn before it loses precision.
    pub(crate) fn degrees(self) -> Option<f32> {
        match self.any_number().filter(|angle| angle.is_finite()) {
            Some(angle) => Some((angle % 360.0) as f32),
            None => self.expected("a finite angle in degrees", 30),
        }
    }

    pub(crate) fn whole<N: Whole>(self, range: RangeInclusive<N>) -> Option<N> {
        let (least, most): (i64, i64) = ((*range.start()).into(), (*range.end()).into());
        match self.any_number().filter(|number| number.fract() == 0.0).map(|n| n as i64) {
            Some(number) if (least..=most).contains(&number) => N::try_from(number).ok(),
            Some(_) => self.out_of_range(format!("use a whole number from {least} to {most}")),
            None => self.expected("a whole number", format!("{least}, without quotes")),
        }
    }

    fn out_of_range<T>(self, fix: String) -> Option<T> {
        self.reject(format!("`{}` is out of range", self.key), fix)
    }

    pub(crate) fn flag(self) -> Option<bool> {
        self.value.get_ref().as_bool().or_else(|| self.expected("true or false", "true"))
    }

    pub(crate) fn text(self) -> Option<&'a str> {
        self.value.get_ref().as_str().or_else(|| self.expected("text", "\"this\", in quotes"))
    }

    /// Text that fits one line of a menu.
    pub(crate) fn line(self, max_chars: usize) -> Option<String> {
        let text = self.text()?.trim();
        if !(1..=max_chars).contains(&text.chars().count()) || text.contains(char::is_control) {
            let fix = format!("use one line of 1 to {max_chars} characters");
            return self.reject(format!("`{}` would not fit a menu", self.key), fix);
        }
        Some(text.to_owned())
    }

    pub(crate) fn color(self) -> Option<Color> {
        let color = self.value.get_ref().as_str().and_then(Color::from_hex);
        color.or_else(|| self.expected("a color", "\"#33ccff\""))
    }

    /// `[x, y]`, with both in `range`.
    pub(crate) fn pair(self, range: RangeInclusive<f32>) -> Option<Vec2> {
        match self.value.get_ref().as_array().map(|array| &array[..]) {
            Some([x, y]) => {
                let [x, y] = [x, y].map(|value| Self { value, ..self }.number(range.clone()));
                Some(Vec2::new(x?, y?))
            }
            _ => self.expected("two numbers", "[4, 2.5]"),
        }
    }

    /// One of a few words.
    pub(crate) fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Option<T> {
        let word = self.text()?.trim();
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        chosen.map(|&(_, choice)| choice).or_else(|| {
            let fix = suggest(word, choices.iter().map(|&(name, _)| name));
            self.reject(format!("`{}` cannot be `{word}`", self.key), fix)
        })
    }

    /// The id of another definition.
    pub(crate) fn id<T: Definition>(self) -> Option<Id<T>> {
        let word = self.text()?;
        self.look_up(word).or_else(|| {
            let fix = suggest(word, self.known_ids(T::KIND));
            self.reject(format!("unknown {} `{word}`", T::KIND.noun()), fix)
        })
    }

    pub(crate) fn look_up<T: Definition>(self, id: &str) -> Option<Id<T>> {
        self.context.look_up(id)
    }

    pub(crate) fn known_ids(self, kind: Kind) -> impl Iterator<Item = &'a str> {
        self.context.sources.of_kind(kind).map(|file| file.id.as_str())
    }

    /// The items that `read` accepts.
    pub(crate) fn list<T>(
        self,
        length: RangeInclusive<usize>,
        mut read: impl FnMut(Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let Some(items) = self.value.get_ref().as_array() else {
            return self.expected("a list", format!("[…, …], or [[{}]] for tables", self.key));
        };
        if !length.contains(&items.len()) {
            let message = format!("`{}` has {} entries", self.key, items.len());
            return self.reject(message, format!("give {} to {}", length.start(), length.end()));
        }
        Some(items.iter().filter_map(|value| read(Self { value, ..self })).collect())
    }

    pub(crate) fn table<T>(self, read: impl FnOnce(&mut Fields<'a>) -> Option<T>) -> Option<T> {
        match self.value.get_ref().as_table() {
            Some(table) => Fields::read(self.context, table, self.span(), read),
            None => self.expected("a table", "{ key = value }"),
        }
    }
}
