//! What a file may hold, as plain data from which a schema can be written.

use std::ops::RangeInclusive;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum ValueShape {
    /// Nothing that is accepted has been found.
    #[default]
    Unknown,
    Flag,
    Number {
        range: RangeInclusive<f64>,
        is_whole: bool,
    },
    Text,
    /// One line, of up to this many graphemes.
    Line(usize),
    Color,
    Choice(Vec<String>),
    /// These are known, and a pack may add others.
    Id(Vec<String>),
    List {
        length: RangeInclusive<usize>,
        item: Box<Self>,
    },
    Table(Vec<KeyShape>),
    /// A table whose keys may be called anything.
    AnyKeys(Box<Self>),
    Either(Vec<Self>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyShape {
    pub name: String,
    pub about: String,
    pub value: ValueShape,
    pub default: Option<toml::Value>,
    pub is_required: bool,
}

#[derive(Clone, Debug, Default)]
pub struct FileShape {
    pub keys: Vec<KeyShape>,
    pub cases: Vec<ShapeCase>,
}

/// While `key` is `word`, other keys allow less than they may otherwise.
#[derive(Clone, Debug)]
pub struct ShapeCase {
    pub key: String,
    pub word: String,
    pub narrowed: Vec<KeyShape>,
}

impl ValueShape {
    pub fn number(range: &RangeInclusive<f32>) -> Self {
        Self::Number { range: decimal(*range.start())..=decimal(*range.end()), is_whole: false }
    }

    pub fn whole<N: Copy + Into<i64>>(range: RangeInclusive<N>) -> Self {
        let [least, most]: [i64; 2] = [*range.start(), *range.end()].map(N::into);
        Self::Number { range: least as f64..=most as f64, is_whole: true }
    }

    pub fn choice<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        Self::Choice(words.into_iter().map(str::to_owned).collect())
    }

    pub fn list(length: RangeInclusive<usize>, item: Self) -> Self {
        Self::List { length, item: Box::new(item) }
    }

    /// The keys of a table. Any other value has none.
    pub fn into_keys(self) -> Vec<KeyShape> {
        if let Self::Table(keys) = self { keys } else { Vec::new() }
    }

    /// Makes it allow what `other` does too.
    pub(crate) fn widen(&mut self, other: Self) {
        match (self, other) {
            (ours @ Self::Unknown, theirs) => *ours = theirs,
            (Self::Number { range, is_whole }, Self::Number { range: more, is_whole: is_too }) => {
                *range = range.start().min(*more.start())..=range.end().max(*more.end());
                *is_whole &= is_too;
            }
            (Self::List { item, .. }, Self::List { item: more, .. })
            | (Self::AnyKeys(item), Self::AnyKeys(more)) => item.widen(*more),
            (Self::Table(keys), Self::Table(more)) => {
                for key in keys.iter_mut() {
                    key.is_required &= more.iter().any(|it| it.name == key.name && it.is_required);
                }
                for key in more {
                    add_key(keys, KeyShape { is_required: false, ..key });
                }
            }
            _ => {}
        }
    }
}

impl KeyShape {
    pub fn new(name: &str, about: &str, value: ValueShape) -> Self {
        Self { name: name.to_owned(), about: about.trim().to_owned(), value, ..Self::default() }
    }
}

impl FileShape {
    /// Gives each key the default that it has in `file`.
    pub fn with_defaults(mut self, file: &toml::Table) -> Self {
        set_defaults(&mut self.keys, file);
        self
    }
}

impl From<Vec<KeyShape>> for FileShape {
    fn from(keys: Vec<KeyShape>) -> Self {
        Self { keys, cases: Vec::new() }
    }
}

fn set_defaults(keys: &mut [KeyShape], table: &toml::Table) {
    for key in keys {
        match (&mut key.value, table.get(&key.name)) {
            (ValueShape::Table(inner), Some(toml::Value::Table(given))) => {
                set_defaults(inner, given)
            }
            (_, Some(given)) => key.default = Some(given.clone()),
            (_, None) => {}
        }
    }
}

pub(crate) fn add_key(keys: &mut Vec<KeyShape>, key: KeyShape) {
    let Some(known) = keys.iter_mut().find(|known| known.name == key.name) else {
        return keys.push(key);
    };
    if known.value == ValueShape::Unknown {
        known.about = key.about;
        known.default = key.default;
    }
    known.value.widen(key.value);
}

/// The number that was typed, where a cast would turn 0.1 into 0.10000000149.
pub(crate) fn decimal(number: f32) -> f64 {
    number.to_string().parse().unwrap_or_default()
}

/// The words that serde has for these variants of an enum.
pub fn variant_names<T: serde::Serialize>(all: impl IntoIterator<Item = T>) -> Vec<String> {
    let word = |variant| Some(toml::Value::try_from(variant).ok()?.as_str()?.to_owned());
    all.into_iter().filter_map(word).collect()
}

/// A type that serde reads from a file.
pub trait HasShape {
    fn shape() -> ValueShape;
}

impl HasShape for bool {
    fn shape() -> ValueShape {
        ValueShape::Flag
    }
}

impl HasShape for String {
    fn shape() -> ValueShape {
        ValueShape::Text
    }
}

impl<T: HasShape> HasShape for Option<T> {
    fn shape() -> ValueShape {
        T::shape()
    }
}

/// Declares a struct that serde reads, and its [`HasShape`]. A field's comment describes its key.
/// Its shape is its type's, or whatever follows `=>`.
#[macro_export]
macro_rules! struct_with_shape {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {$(
            $(#[doc = $about:literal])+
            $(#[serde $options:tt])*
            $field_visibility:vis $field:ident: $type:ty $(=> $shape:expr)?,
        )*}
    ) => {
        $(#[$attribute])*
        $visibility struct $name {
            $($(#[doc = $about])+ $(#[serde $options])* $field_visibility $field: $type,)*
        }

        impl $crate::HasShape for $name {
            fn shape() -> $crate::ValueShape {
                $crate::ValueShape::Table(vec![$($crate::KeyShape::new(
                    stringify!($field),
                    concat!($($about),+),
                    $crate::struct_with_shape!(@shape $type $(=> $shape)?),
                )),*])
            }
        }
    };
    (@shape $type:ty) => { <$type as $crate::HasShape>::shape() };
    (@shape $type:ty => $shape:expr) => { $shape };
}
