//! The keys that every file may have, which are about the file and not about what it defines.

use super::{
    FieldValue, TableReader,
    inherit::{EXTENDS, WITHOUT},
    typed::MAX_TITLE_CHARS,
};
use crate::{ValueShape, bases::BaseError, clean_text, problem::suggest};

/// The newest `format` that this build reads.
const FORMAT: u32 = 1;
const MAX_LEFT_OUT: usize = 64;

impl TableReader<'_> {
    /// Gives the author.
    pub(super) fn file_keys(
        &mut self,
        base_error: Option<&BaseError>,
        inherited_keys: &[String],
    ) -> Option<String> {
        self.about("The version of the file's format.").optional("format", check_format);
        if !self.context.file.kind.has_one_file() {
            self.about("The id of a base, from which it takes every key that it does not give.");
            self.optional(EXTENDS, |base| {
                // This is for the schema. The base has been looked up already.
                _ = base.known_ids(base.context.file.kind);
                base.text()
            });
        }
        if let Some(error) = base_error {
            self.report(self.span_of(EXTENDS), &error.to_string(), error.fix());
        }
        self.about("Keys that it does not inherit, such as `split` or `split.times`.");
        self.optional_list(WITHOUT, 0..=MAX_LEFT_OUT, |key| check_left_out(key, inherited_keys));
        self.about("Who made it, as the menus show.").optional("author", read_author)
    }
}

fn check_format(value: FieldValue<'_>) -> Option<()> {
    let format = value.whole(1..=u32::MAX);
    value.accepts(|| ValueShape::whole(1..=FORMAT));
    if format? == FORMAT {
        return Some(());
    }
    let message = format!("this file has format {}, and this game reads up to {FORMAT}", format?);
    value.reject(message, "update Bankshot")
}

fn check_left_out(value: FieldValue<'_>, inherited_keys: &[String]) -> Option<()> {
    let key = value.text()?.trim();
    if value.context.has_unreadable_base || inherited_keys.iter().any(|it| it == key) {
        return Some(());
    }
    let fix = match inherited_keys {
        [] => "say with `extends` what this file starts from".to_owned(),
        known => suggest(key, known.iter().map(String::as_str)),
    };
    value.reject(format!("there is no `{key}` to leave out"), fix)
}

/// One that is blank is none.
fn read_author(value: FieldValue<'_>) -> Option<String> {
    value.accepts(|| ValueShape::Line(MAX_TITLE_CHARS));
    if value.text()?.trim().is_empty() {
        return None;
    }
    let author = clean_text(&value.line(MAX_TITLE_CHARS)?, MAX_TITLE_CHARS);
    if author.is_empty() { None } else { Some(author) }
}
