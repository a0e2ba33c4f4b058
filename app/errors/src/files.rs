//! Errors of reading and writing files.

use std::{io, path::Path};

use bankshot_content::{MAX_FILES, MAX_TOTAL_BYTES, Problem, Problems, TextError, size_text};
use bankshot_language::tr;
use bankshot_replay::ReplayError;
use bankshot_sharing::CodeError;
use bankshot_storage::{IgnoredKey, KeyError, PackError, StoreError, TomlError, WriteError};

use crate::Translate;

impl Translate for StoreError {
    fn translate(&self) -> String {
        let text = |path: &Path| path.display().to_string();
        match self {
            Self::Unreadable { path, cause } => {
                tr!("error-unreadable", path = text(path), cause = cause.translate())
            }
            Self::Unwritable { path, cause } => {
                tr!("error-unwritable", path = text(path), cause = cause.translate())
            }
            Self::Ignored { path, ignored_keys } => {
                IgnoredKey::lines(path, ignored_keys, |it, file| {
                    let cause = it.cause.translate();
                    tr!("error-ignored", key = &it.key, line = it.line, file = file, cause = cause)
                })
            }
            Self::Unplayable { path, cause } => {
                tr!("error-cannot-play", path = text(path), cause = cause.translate())
            }
            Self::NotRecorded { path, cause } => {
                tr!("error-cannot-record", path = text(path), cause = cause.translate())
            }
        }
    }
}

impl Translate for PackError {
    fn translate(&self) -> String {
        match self {
            Self::NoHome => tr!("error-pack-no-home"),
            Self::UnknownFile => tr!("error-pack-unknown"),
            Self::NotAZip => tr!("error-pack-not-zip"),
            Self::BadZip(cause) => tr!("error-pack-zip", cause = cause),
            Self::LeadsOutside(path) => tr!("error-pack-outside", path = path),
            Self::Link(path) => tr!("error-pack-link", path = path),
            Self::BadName(path) => tr!("error-pack-name", path = path),
            Self::Empty => tr!("error-pack-empty"),
            Self::Repeated(path) => tr!("error-pack-repeated", path = path),
            Self::TooLarge => {
                tr!("error-pack-large", files = MAX_FILES, size = size_text(MAX_TOTAL_BYTES))
            }
            Self::Unreadable { path, cause } => format!("{path}: {}", cause.translate()),
            Self::Problems(Problems(problems)) => {
                let first = problems.first().map(Problem::to_string).unwrap_or_default();
                tr!("error-pack-problems", count = problems.len(), first = first)
            }
            Self::Code(error) => error.translate(),
            Self::Store(error) => error.translate(),
        }
    }
}

impl Translate for CodeError {
    fn translate(&self) -> String {
        match self {
            Self::NotFound => tr!("error-share-not-found"),
            Self::CutShort => tr!("error-share-cut"),
            Self::Changed => tr!("error-share-changed"),
            Self::Newer => tr!("error-share-newer"),
            Self::NotContent => tr!("error-share-not-content"),
            Self::TooMany => tr!("error-share-many"),
            Self::TooLarge => tr!("error-share-large"),
        }
    }
}

impl Translate for io::Error {
    fn translate(&self) -> String {
        let Some(cause) = self.get_ref() else { return self.to_string() };
        match cause.downcast_ref() {
            Some(WriteError::ReadOnly) => tr!("error-read-only"),
            Some(WriteError::NameTaken) => tr!("error-name-taken"),
            Some(WriteError::SlowDisk) => tr!("error-slow-disk"),
            None => cause.downcast_ref().map_or_else(|| self.to_string(), TextError::translate),
        }
    }
}

impl Translate for TextError {
    fn translate(&self) -> String {
        match self {
            Self::Io(error) => error.to_string(),
            Self::NotAFile => tr!("error-not-file"),
            Self::TooLarge { max_bytes } => tr!("error-too-large", size = size_text(*max_bytes)),
            Self::NotUtf8 { line } => tr!("error-not-utf8", line = line),
            Self::NotText => tr!("error-not-text"),
        }
    }
}

impl Translate for TomlError {
    fn translate(&self) -> String {
        match self {
            Self::Text(error) => error.translate(),
            Self::AtLine { line, message } => tr!("error-line", line = line, cause = message),
            Self::OtherFormat(_) | Self::TooManyKeys(_) => self.to_string(),
        }
    }
}

impl Translate for KeyError {
    fn translate(&self) -> String {
        match self {
            Self::OutOfRange { number, least, most } => {
                tr!("error-out-of-range", number = number, least = least, most = most)
            }
            Self::NotANumber { least, most } => tr!("error-not-number", least = least, most = most),
            Self::Unknown => tr!("error-no-setting"),
            Self::Misspelled(name) => tr!("error-meant", name = name),
            Self::BelongsInSection { name, section } => {
                tr!("error-meant-under", name = name, section = section)
            }
            Self::BelongsAtTop(name) => tr!("error-move-up", name = name),
            Self::Other(message) => message.clone(),
        }
    }
}

impl Translate for ReplayError {
    fn translate(&self) -> String {
        match self {
            Self::NotAReplay => tr!("error-not-replay"),
            Self::Newer(format) => tr!("error-newer-replay", format = format),
            Self::Empty => tr!("error-empty-replay"),
            Self::Content(problem) => tr!("error-replay-content", cause = problem),
            Self::Io(error) => error.translate(),
        }
    }
}
