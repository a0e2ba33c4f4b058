//! The values of a host's config file. Each may be written as it would be on the command line, so a
//! number can be in quotes, and a name or a code that is all digits needs none.

use std::{fmt, str::FromStr};

use bankshot_discovery::RoomCode;
use bankshot_setup::flags;
use serde::{
    Deserialize, Deserializer,
    de::{Error, SeqAccess, Unexpected, Visitor},
};

const MAX_LIST: usize = 256;

/// A number or a string, as text.
#[derive(Debug)]
pub(super) struct Text(pub(super) String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(file: D) -> Result<Self, D::Error> {
        let texts = file.deserialize_any(Texts { takes_list: false })?;
        Ok(Self(texts.concat()))
    }
}

/// Reads one value, or a list of them.
struct Texts {
    takes_list: bool,
}

impl<'de> Visitor<'de> for Texts {
    type Value = Vec<String>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.takes_list { "a list" } else { "a number, or text in quotes" })
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(vec![text.to_owned()])
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Self::Value, E> {
        Ok(vec![number.to_string()])
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self::Value, E> {
        Ok(vec![number.to_string()])
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Self::Value, E> {
        Ok(vec![number.to_string()])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        if !self.takes_list {
            return Err(Error::invalid_type(Unexpected::Other("list"), &self));
        }
        let mut texts = Vec::new();
        while let Some(Text(text)) = items.next_element()? {
            texts.push(text);
        }
        Ok(texts)
    }
}

fn through<'de, D: Deserializer<'de>, T, E: fmt::Display>(
    file: D,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<Option<T>, D::Error> {
    parse(&Text::deserialize(file)?.0).map(Some).map_err(Error::custom)
}

pub(super) fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err: fmt::Display>>(
    file: D,
) -> Result<Option<T>, D::Error> {
    through(file, str::parse)
}

pub(super) fn code<'de, D: Deserializer<'de>>(file: D) -> Result<Option<RoomCode>, D::Error> {
    through(file, RoomCode::chosen)
}

pub(super) fn loss<'de, D: Deserializer<'de>>(file: D) -> Result<Option<f32>, D::Error> {
    through(file, flags::percent)
}

pub(super) fn whole<
    'de,
    D: Deserializer<'de>,
    T: TryFrom<u64>,
    const LEAST: u64,
    const MOST: u64,
>(
    file: D,
) -> Result<Option<T>, D::Error> {
    through(file, |text| {
        let number = text.trim().parse().ok().filter(|number| (LEAST..=MOST).contains(number));
        let problem = || format!("{text} is not a whole number from {LEAST} to {MOST}");
        number.and_then(|number: u64| T::try_from(number).ok()).ok_or_else(problem)
    })
}

/// One value serves as a list of one.
pub(super) fn list<'de, D: Deserializer<'de>, T: FromStr<Err: fmt::Display>>(
    file: D,
) -> Result<Vec<T>, D::Error> {
    let texts = within_limit(file.deserialize_any(Texts { takes_list: true })?)?;
    texts.iter().map(|text| text.parse().map_err(Error::custom)).collect()
}

/// A list, in which commas divide ids too.
pub(super) fn ids<'de, D: Deserializer<'de>>(file: D) -> Result<Vec<String>, D::Error> {
    let texts: Vec<String> = list(file)?;
    within_limit(texts.iter().flat_map(|text| text.split(',')).map(|id| id.trim().into()).collect())
}

fn within_limit<E: Error>(texts: Vec<String>) -> Result<Vec<String>, E> {
    match texts.len() {
        ..=MAX_LIST => Ok(texts),
        _ => Err(E::custom(format!("this list is over the limit of {MAX_LIST} values"))),
    }
}
