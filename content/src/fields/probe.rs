//! Records what a reader asks of a file, where there is no file.

use std::cell::RefCell;

use toml::{Spanned, de::DeValue};

use crate::shape::{KeyShape, ValueShape, add_key};

/// One run of a reader. Every key that it asks for is there and blank, but for the sample.
pub(super) struct Probe<'a> {
    blank: Spanned<DeValue<'a>>,
    /// The one key that the file has, after the names of the tables around it, and its value.
    sample: Option<(&'a [String], Spanned<DeValue<'a>>)>,
    /// The file, the values that are being read within it, and last the innermost of them.
    open: RefCell<Vec<KeyShape>>,
}

impl<'a> Probe<'a> {
    /// The value of the `sample` is written as in a file.
    pub(super) fn new(sample: Option<(&'a [String], &'a str)>) -> Self {
        Self {
            blank: Spanned::new(0..0, DeValue::String("".into())),
            sample: sample.and_then(|(path, value)| Some((path, DeValue::parse(value).ok()?))),
            open: RefCell::new(vec![KeyShape::new("", "", ValueShape::Table(Vec::new()))]),
        }
    }

    pub(super) fn finish(self) -> ValueShape {
        self.open.take().pop().unwrap_or_default().value
    }

    /// The value of this key of the innermost table, if it is the sample.
    pub(super) fn sample(&self, key: &str) -> Option<&Spanned<DeValue<'a>>> {
        let (path, value) = self.sample.as_ref()?;
        let open = self.open.borrow();
        let tables = open.iter().map(|it| it.name.as_str()).filter(|name| !name.is_empty());
        tables.chain([key]).eq(path.iter().map(String::as_str)).then_some(value)
    }

    pub(super) fn blank(&self) -> &Spanned<DeValue<'a>> {
        &self.blank
    }

    /// Adds `key` to the innermost table, with the shape that `read` asks for.
    pub(super) fn key<T>(&self, key: KeyShape, read: impl FnOnce() -> T) -> T {
        let (key, result) = self.within(key, read);
        self.change(|table| {
            if let ValueShape::Table(keys) = table {
                add_key(keys, key);
            }
        });
        result
    }

    /// The shape that `read` asks of an item of the innermost value.
    pub(super) fn item(&self, read: impl FnOnce()) -> ValueShape {
        self.within(KeyShape::default(), read).0.value
    }

    /// Says what the innermost value must be.
    pub(super) fn expect(&self, shape: ValueShape) {
        self.change(|known| match (known, shape) {
            (ValueShape::Id(ids), ValueShape::Id(more)) => ids.extend(more),
            (known @ ValueShape::Unknown, shape) => *known = shape,
            // Every reader of a particular sort of text reads it as plain text too.
            (_, ValueShape::Text) => {}
            (known, shape) => *known = shape,
        });
    }

    fn within<T>(&self, key: KeyShape, read: impl FnOnce() -> T) -> (KeyShape, T) {
        self.open.borrow_mut().push(key);
        let result = read();
        (self.open.borrow_mut().pop().unwrap_or_default(), result)
    }

    fn change(&self, change: impl FnOnce(&mut ValueShape)) {
        if let Some(innermost) = self.open.borrow_mut().last_mut() {
            change(&mut innermost.value);
        }
    }
}
