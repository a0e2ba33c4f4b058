//! The JSON Schema of each kind of file that people edit.

mod host;
mod json;
#[cfg(test)]
mod tests;

use bankshot_content::{ContentKind, FileShape, KeyShape, Sources, ValueShape};
use bankshot_rules::RULES;
use clap::{
    Arg,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FileKind {
    Content(ContentKind),
    /// A server is built without the code that reads most of them.
    #[cfg(feature = "window")]
    Settings,
    Host,
    Bans,
}

impl FileKind {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let others = [
            #[cfg(feature = "window")]
            Self::Settings,
            Self::Host,
            Self::Bans,
        ];
        ContentKind::ALL.iter().copied().map(Self::Content).chain(others)
    }

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Content(kind) => kind.word(),
            #[cfg(feature = "window")]
            Self::Settings => "settings",
            Self::Host => "host",
            Self::Bans => "bans",
        }
    }

    /// It takes the name of a kind's folder too.
    pub(crate) fn parser() -> impl TypedValueParser<Value = Self> {
        PossibleValuesParser::new(Self::all().map(Self::spellings)).try_map(|typed| {
            Self::all().find(|kind| kind.spellings().matches(&typed, true)).ok_or("unknown kind")
        })
    }

    fn spellings(self) -> PossibleValue {
        match self {
            Self::Content(kind) => {
                PossibleValue::new(kind.word()).aliases([kind.folder(), kind.noun()])
            }
            other => PossibleValue::new(other.word()),
        }
    }

    /// It suggests the ids in `sources`.
    pub(crate) fn schema(self, sources: &Sources, host_flags: &[Arg]) -> serde_json::Value {
        json::schema(&format!("Bankshot {}", self.word()), &self.shape(sources, host_flags))
    }

    fn shape(self, sources: &Sources, host_flags: &[Arg]) -> FileShape {
        match self {
            Self::Content(ContentKind::Mode) => with_rules(sources.shape_of(ContentKind::Mode)),
            Self::Content(kind) => sources.shape_of(kind),
            #[cfg(feature = "window")]
            Self::Settings => bankshot_preferences::file::shape(),
            Self::Host => host::shape(host_flags),
            Self::Bans => bankshot_storage::bans::shape(),
        }
    }
}

/// Content does not know the rules, nor their parameters.
fn with_rules(mut mode: FileShape) -> FileShape {
    let mut parameters = Vec::new();
    for (name, rule) in RULES {
        for parameter in rule.spec().parameters {
            let about = format!("{} For the rule `{name}`.", parameter.about);
            let key = KeyShape::new(parameter.key, &about, ValueShape::number(&parameter.range));
            parameters.push(KeyShape { default: Some(parameter.default.into()), ..key });
        }
    }
    for key in &mut mode.keys {
        match key.name.as_str() {
            "rule" => key.value = ValueShape::choice(RULES.iter().map(|&(name, _)| name)),
            "parameters" => key.value = ValueShape::Table(parameters.clone()),
            _ => {}
        }
    }
    mode
}
