//! What can go wrong with a stored file.

use std::{
    io,
    path::{Path, PathBuf},
};

use bankshot_content::{MAX_FILES, MAX_TOTAL_BYTES, Problems, TextError, size_text};
use bankshot_replay::ReplayError;
use bankshot_rules::clean_text;
use bankshot_sharing::CodeError;

const MAX_MISTAKES_SHOWN: usize = 20;
const MAX_MISTAKE_CHARS: usize = 300;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("cannot read {}: {cause}. The file is left as it is, and changes are not saved", path.display())]
    Unreadable { path: PathBuf, cause: TomlError },
    #[error("cannot save {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    /// The rest of the file holds, and saving works. It is shown as one line for each mistake.
    #[error("{}", IgnoredKey::lines(path, ignored_keys, |it, file| {
        format!("`{}` on line {} of {file} is ignored: {}", it.key, it.line, it.cause)
    }))]
    Ignored { path: PathBuf, ignored_keys: Vec<IgnoredKey> },
    #[error("cannot play {}: {cause}", path.display())]
    Unplayable { path: PathBuf, cause: ReplayError },
    #[error("cannot record in {}: {cause}", path.display())]
    NotRecorded { path: PathBuf, cause: io::Error },
}

impl StoreError {
    pub fn ignored(path: &Path, mut ignored_keys: Vec<IgnoredKey>) -> Option<Self> {
        if ignored_keys.is_empty() {
            return None;
        }
        ignored_keys.sort_by_key(|ignored_key| ignored_key.line);
        Some(Self::Ignored { path: path.to_owned(), ignored_keys })
    }
}

/// Why a pack or a definition cannot be brought in. Nothing of it is then kept. Its paths are safe to show.
#[derive(Debug, thiserror::Error)]
pub enum PackError {
    #[error("there is no home folder to save it in")]
    NoHome,
    #[error("it is not a zip, a content file or a text with a share code")]
    UnknownFile,
    #[error("it is not a zip, or is cut short")]
    NotAZip,
    #[error("a file in the zip cannot be read: {0}")]
    BadZip(String),
    #[error("the path {0} leads outside the pack")]
    LeadsOutside(String),
    #[error("{0} is a link, and a zip may hold only files")]
    Link(String),
    #[error("{0} has a name that not every system can save")]
    BadName(String),
    #[error("it has no .toml file in a folder such as maps/ or weapons/")]
    Empty,
    #[error("it has {0} twice, so it may be two packs; bring in one at a time")]
    Repeated(String),
    #[error("it is over the limit of {MAX_FILES} files and {}", size_text(MAX_TOTAL_BYTES))]
    TooLarge,
    #[error("{path}: {cause}")]
    Unreadable { path: String, cause: TextError },
    #[error(transparent)]
    Problems(Problems),
    #[error(transparent)]
    Code(#[from] CodeError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// The game's own causes of an [`io::Error`].
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("it is read-only")]
    ReadOnly,
    #[error("a file of that name is there already")]
    NameTaken,
    #[error("the disk is too slow")]
    SlowDisk,
}

/// Why a TOML file cannot be read whole.
#[derive(Debug, thiserror::Error)]
pub enum TomlError {
    #[error(transparent)]
    Text(#[from] TextError),
    #[error("line {line}: {message}")]
    AtLine { line: usize, message: String },
    #[error("this version of Bankshot reads only format {0}")]
    OtherFormat(i64),
    #[error("it is over the limit of {0} keys")]
    TooManyKeys(usize),
}

/// A key whose value cannot be used.
#[derive(Clone, Debug, PartialEq)]
pub struct IgnoredKey {
    pub line: usize,
    pub key: String,
    pub cause: KeyError,
}

impl IgnoredKey {
    /// A line for each of the first few, which `describe` makes of the key and its file's name.
    pub fn lines(path: &Path, keys: &[Self], describe: impl Fn(&Self, &str) -> String) -> String {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let line = |key| clean_text(&describe(key, &file), MAX_MISTAKE_CHARS);
        keys.iter().take(MAX_MISTAKES_SHOWN).map(line).collect::<Vec<_>>().join("\n")
    }
}

/// Why a key is ignored.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum KeyError {
    #[error("the value {number} is not a whole number from {least} to {most}")]
    OutOfRange { number: f64, least: u8, most: u8 },
    #[error("expected a whole number from {least} to {most}, without quotes")]
    NotANumber { least: u8, most: u8 },
    #[error("there is no such setting")]
    Unknown,
    #[error("did you mean `{0}`?")]
    Misspelled(String),
    #[error("did you mean `{name}`, under [{section}]?")]
    BelongsInSection { name: String, section: String },
    #[error("move `{0}` above the first [section]")]
    BelongsAtTop(String),
    /// In the parser's words.
    #[error("{0}")]
    Other(String),
}
