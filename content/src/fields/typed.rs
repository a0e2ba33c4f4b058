//! The readers of one key of a common type, with its range and its default.

use std::ops::RangeInclusive;

use super::{Definition, FieldValue, Key, TableReader, value::WholeNumber};
use crate::{Color, Id, shape::decimal, ticks};

pub(super) const MAX_TITLE_CHARS: usize = 40;

type NumberRange = RangeInclusive<f32>;

impl<'a> TableReader<'a> {
    /// A number that the file must give.
    pub(crate) fn number(&mut self, key: Key, range: NumberRange) -> f32 {
        self.required(key, |value| value.number(range.clone())).unwrap_or(*range.start())
    }

    pub(crate) fn number_or(&mut self, key: Key, range: NumberRange, default: f32) -> f32 {
        self.note_default(|| decimal(default).into());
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
        self.note_default(|| toml::Value::Integer(default.into()));
        self.optional(key, |value| value.whole(range)).unwrap_or(default)
    }

    /// Seconds that the file must give, as ticks.
    pub(crate) fn ticks(&mut self, key: Key, seconds: NumberRange) -> u32 {
        self.notes.is_seconds = true;
        ticks(self.number(key, seconds))
    }

    pub(crate) fn ticks_or(&mut self, key: Key, seconds: NumberRange, default: f32) -> u32 {
        self.notes.is_seconds = true;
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
        self.note_default(|| default.into());
        self.optional(key, FieldValue::flag).unwrap_or(default)
    }

    pub(crate) fn color(&mut self, key: Key) -> Color {
        self.required(key, FieldValue::color).unwrap_or_default()
    }

    pub(crate) fn color_or(&mut self, key: Key, default: Color) -> Color {
        self.note_default(|| default.to_hex().into());
        self.optional(key, FieldValue::color).unwrap_or(default)
    }

    /// The name that menus show: the id, unless the file gives one.
    pub(crate) fn name(&mut self) -> String {
        self.about("What the menus call it. With none, they show its id.");
        let name = self.optional("name", |value| value.line(MAX_TITLE_CHARS));
        name.unwrap_or_else(|| self.context.file.id.clone())
    }

    fn note_default(&mut self, default: impl FnOnce() -> toml::Value) {
        if self.context.probe.is_some() {
            self.notes.default = Some(default());
        }
    }
}
