//! One value of a table, read as the type that its key calls for.

use std::ops::{Range, RangeInclusive};

use glam::Vec2;
use toml::{Spanned, de::DeValue};

use super::context::FileContext;
use crate::{Color, ContentKind, ValueShape, composed, first_graphemes, problem::suggest};

pub(crate) trait WholeNumber: Copy + Into<i64> + TryFrom<i64> {}
impl<N: Copy + Into<i64> + TryFrom<i64>> WholeNumber for N {}

/// One value. Each reader reports what is wrong with it, and then returns `None`.
#[derive(Clone, Copy)]
pub(crate) struct FieldValue<'a> {
    pub(super) context: &'a FileContext<'a>,
    pub(super) key: &'a str,
    pub(super) value: &'a Spanned<DeValue<'a>>,
}

impl<'a> FieldValue<'a> {
    pub(crate) fn span(self) -> Range<usize> {
        self.value.span()
    }

    pub(crate) fn reject<T>(self, message: impl Into<String>, fix: impl Into<String>) -> Option<T> {
        self.context.report(self.span(), message.into(), fix.into());
        None
    }

    pub(super) fn expected<T>(self, what: &str, example: impl std::fmt::Display) -> Option<T> {
        self.reject(format!("`{}` must be {what}", self.key), format!("write it like {example}"))
    }

    /// Tells the schema what this reader accepts.
    pub(super) fn accepts(self, shape: impl FnOnce() -> ValueShape) {
        if let Some(probe) = self.context.probe {
            probe.expect(shape());
        }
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
        self.accepts(|| ValueShape::number(&range));
        let least = range.start();
        let most = range.end();
        match self.any_number() {
            Some(number) if range.contains(&(number as f32)) => Some(number as f32),
            Some(_) => self.out_of_range(format!("use a number from {least} to {most}")),
            None => self.not_a_number("a number", format!("use a number from {least} to {most}")),
        }
    }

    /// Any finite angle in degrees, brought into one turn before it loses precision.
    pub(crate) fn degrees(self) -> Option<f32> {
        self.accepts(|| ValueShape::number(&(f32::NEG_INFINITY..=f32::INFINITY)));
        match self.any_number().filter(|angle| angle.is_finite()) {
            Some(angle) => Some((angle % 360.0) as f32),
            None => self.expected("a finite angle in degrees", 30),
        }
    }

    pub(crate) fn whole<N: WholeNumber>(self, range: RangeInclusive<N>) -> Option<N> {
        self.accepts(|| ValueShape::whole(range.clone()));
        let (least, most): (i64, i64) = ((*range.start()).into(), (*range.end()).into());
        match self.any_number().filter(|number| number.fract() == 0.0).map(|n| n as i64) {
            Some(number) if (least..=most).contains(&number) => N::try_from(number).ok(),
            Some(_) => self.out_of_range(format!("use a whole number from {least} to {most}")),
            None => self.not_a_number("a whole number", format!("use one from {least} to {most}")),
        }
    }

    fn not_a_number<T>(self, what: &str, fix: String) -> Option<T> {
        let quotes = if self.value.get_ref().is_str() { ", without quotes" } else { "" };
        self.reject(format!("`{}` must be {what}", self.key), fix + quotes)
    }

    fn out_of_range<T>(self, fix: String) -> Option<T> {
        self.reject(format!("`{}` is out of range", self.key), fix)
    }

    pub(crate) fn flag(self) -> Option<bool> {
        self.accepts(|| ValueShape::Flag);
        self.value.get_ref().as_bool().or_else(|| self.expected("true or false", "true"))
    }

    pub(crate) fn text(self) -> Option<&'a str> {
        self.accepts(|| ValueShape::Text);
        self.value.get_ref().as_str().or_else(|| self.expected("text", "\"this\", in quotes"))
    }

    /// Text that fits one line of a menu.
    pub(crate) fn line(self, max_chars: usize) -> Option<String> {
        self.accepts(|| ValueShape::Line(max_chars));
        let text = composed(self.text()?.trim());
        let fits = !text.is_empty() && first_graphemes(&text, max_chars) == text;
        if !fits || text.contains(char::is_control) {
            let fix = format!("use one line of 1 to {max_chars} characters");
            return self.reject(format!("`{}` would not fit a menu", self.key), fix);
        }
        Some(text)
    }

    pub(crate) fn color(self) -> Option<Color> {
        self.accepts(|| ValueShape::Color);
        let color = self.value.get_ref().as_str().and_then(Color::from_hex);
        color.or_else(|| self.expected("a color", "\"#33ccff\""))
    }

    /// `[x, y]`, with both in `range`.
    pub(crate) fn pair(self, range: RangeInclusive<f32>) -> Option<Vec2> {
        self.accepts(|| ValueShape::list(2..=2, ValueShape::number(&range)));
        match self.value.get_ref().as_array().map(|array| &array[..]) {
            Some([x, y]) => {
                let [x, y] = [x, y].map(|value| Self { value, ..self }.number(range.clone()));
                Some(Vec2::new(x?, y?))
            }
            _ => self.expected("two numbers", "[4, 2.5]"),
        }
    }

    pub(crate) fn is_list_of_numbers(self) -> bool {
        let items = self.value.get_ref().as_array();
        items.is_some_and(|items| {
            items.iter().any(|it| it.get_ref().is_integer() || it.get_ref().is_float())
        })
    }

    /// One of a few words.
    pub(crate) fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Option<T> {
        self.accepts(|| ValueShape::choice(choices.iter().map(|&(name, _)| name)));
        let word = self.text()?.trim();
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        chosen.map(|&(_, choice)| choice).or_else(|| {
            let fix = suggest(word, choices.iter().map(|&(name, _)| name));
            self.reject(format!("`{}` cannot be `{word}`", self.key), fix)
        })
    }

    pub(crate) fn known_ids(self, kind: ContentKind) -> impl Iterator<Item = &'a str> {
        let ids = move || self.context.sources.of_kind(kind).map(|file| file.id.as_str());
        self.accepts(|| ValueShape::Id(ids().map(str::to_owned).collect()));
        ids()
    }

    /// The items that `read` accepts.
    pub(crate) fn list<T>(
        self,
        length: RangeInclusive<usize>,
        mut read: impl FnMut(Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        if let Some(probe) = self.context.probe {
            probe.expect(ValueShape::list(length, probe.item(|| _ = read(self))));
            return None;
        }
        let Some(items) = self.value.get_ref().as_array() else {
            return self.expected("a list", format!("[…, …], or [[{}]] for tables", self.key));
        };
        if !length.contains(&items.len()) {
            let message = format!("`{}` has {} entries", self.key, items.len());
            return self.reject(message, format!("give {} to {}", length.start(), length.end()));
        }
        Some(items.iter().filter_map(|value| read(Self { value, ..self })).collect())
    }
}
