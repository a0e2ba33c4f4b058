//! The set of content files as text, before they are parsed.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};

use crate::{ContentKind, Problem, SourceFile, TextError, decode_text, source_file::is_toml};

/// The largest content file.
pub const MAX_FILE_BYTES: usize = 1 << 20;
/// The most content that a host may send.
pub const MAX_TOTAL_BYTES: usize = 8 << 20;
pub const MAX_FILES: usize = 4096;
const MAX_ID_CHARS: usize = 64;

static SHIPPED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/data");

/// A set of content files, at most one for each kind and id.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sources {
    files: BTreeMap<(ContentKind, String), SourceFile>,
    text_bytes: usize,
}

impl Sources {
    /// The files that are built into the game.
    pub fn shipped() -> Self {
        let mut sources = Self::default();
        for file in SHIPPED.dirs().flat_map(Dir::files) {
            let path = file.path();
            let kind = path.parent().and_then(|folder| ContentKind::from_folder(folder.to_str()?));
            let id = path.file_stem().and_then(|stem| stem.to_str());
            if let (Some(kind), Some(id), true) = (kind, id, is_toml(path)) {
                let text = decode_text(file.contents())
                    .unwrap_or_else(|error| panic!("{}", error.problem(path)));
                sources.lay(SourceFile::new(kind, id, &text)).expect("shipped files are small");
            }
        }
        sources
    }

    /// Adds `file`, in place of any with its kind and id, unless that would pass a limit.
    pub fn lay(&mut self, mut file: SourceFile) -> Result<(), Problem> {
        file.id = file.id.to_lowercase();
        let is_plain = |c: char| c.is_alphanumeric() || " -_.()'+&!".contains(c);
        if !(1..=MAX_ID_CHARS).contains(&file.id.chars().count()) || !file.id.chars().all(is_plain)
        {
            let fix = format!("name it with 1 to {MAX_ID_CHARS} letters, digits and dashes");
            return Err(Problem::about(file.label(), "this file's name cannot be an id", fix));
        }
        if file.text.len() > MAX_FILE_BYTES {
            let error = TextError::TooLarge { max_bytes: MAX_FILE_BYTES };
            return Err(error.problem(file.label().as_ref()));
        }
        let key = (file.kind, file.id.clone());
        let replaced = self.files.get(&key).map(|old| old.text.len());
        let text_bytes = self.text_bytes - replaced.unwrap_or(0) + file.text.len();
        if text_bytes > MAX_TOTAL_BYTES || (replaced.is_none() && self.files.len() >= MAX_FILES) {
            let message = format!("the content is over the limit of 8 MiB or {MAX_FILES} files");
            return Err(Problem::about(file.label(), message, "remove a pack, or some files"));
        }
        self.text_bytes = text_bytes;
        self.files.insert(key, file);
        Ok(())
    }

    pub fn get(&self, kind: ContentKind, id: &str) -> Option<&SourceFile> {
        self.files.get(&(kind, id.to_lowercase()))
    }

    /// Every file, by kind and then by id.
    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.values()
    }

    pub(crate) fn of_kind(&self, kind: ContentKind) -> impl Iterator<Item = &SourceFile> {
        let from_this_kind = self.files.range((kind, String::new())..).map(|(_, file)| file);
        from_this_kind.take_while(move |file| file.kind == kind)
    }
}
