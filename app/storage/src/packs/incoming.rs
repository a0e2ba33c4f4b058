//! Picking the content out of a zip or a folder, however it is wrapped and whatever lies beside it.

use std::{collections::BTreeMap, io::Read, path::Path};

use bankshot_content::{
    ContentKind, MAX_FILE_BYTES, MAX_FILES, MAX_TOTAL_BYTES, SourceFile, TextError, composed,
    decode_text, kind_of_text,
};
use bankshot_rules::clean_text;
use bankshot_sharing::is_file_name;

use crate::{PackError, files};

/// Of any sort. macOS adds one for each file, and a pack may come with its git history.
pub(super) const MAX_ENTRIES: usize = 4 * MAX_FILES;
const MAX_FOLDER_DEPTH: usize = 8;
const MAX_SHOWN_CHARS: usize = 200;

/// A pack that is being brought in. Nothing is saved until all of it has been read and checked.
#[derive(Debug, Default)]
pub struct IncomingPack {
    files: BTreeMap<(ContentKind, String), IncomingFile>,
    /// The paths of the .toml files that are left out.
    skipped: Vec<String>,
    count: usize,
    bytes: usize,
}

#[derive(Debug)]
struct IncomingFile {
    file: SourceFile,
    path: String,
    /// Otherwise its keys told its kind.
    is_in_its_folder: bool,
}

impl IncomingPack {
    pub fn from_folder(folder: &Path) -> Result<Self, PackError> {
        let mut pack = Self::default();
        let own_name = folder.file_name().unwrap_or_default().to_string_lossy();
        // Its own name may tell a kind, and does not hide it.
        let mut waiting = vec![(folder.to_owned(), own_name.replace('.', "-"), 0)];
        let mut entries = 0;
        while let Some((folder, shown, depth)) = waiting.pop() {
            let inner = |path: &Path| {
                format!("{shown}/{}", path.file_name().unwrap_or_default().to_string_lossy())
            };
            let (found, folders) = (files::list(&folder), files::list_folders(&folder));
            entries += found.len() + folders.len();
            if entries > MAX_ENTRIES {
                return Err(PackError::TooLarge);
            }
            for path in found.into_iter().map(|it| it.path).filter(|it| id_of(&inner(it)).is_some())
            {
                let unreadable = |cause| PackError::unreadable(&inner(&path), TextError::Io(cause));
                pack.add(&inner(&path), files::open(&path).map_err(unreadable)?)?;
            }
            for path in folders.into_iter().filter(|it| !is_hidden(&inner(it))) {
                if depth < MAX_FOLDER_DEPTH {
                    waiting.push((path.clone(), inner(&path), depth + 1));
                }
            }
        }
        Ok(pack)
    }

    /// `path` has slashes. A file's kind is told by its folder, or else by its keys.
    pub fn add(&mut self, path: &str, file: impl Read) -> Result<(), PackError> {
        let Some(id) = id_of(path) else { return Ok(()) };
        let mut bytes = Vec::new();
        let read = file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|cause| PackError::unreadable(path, cause.into()))?;
        self.count += 1;
        self.bytes += bytes.len();
        if self.bytes > MAX_TOTAL_BYTES || self.count > MAX_FILES {
            return Err(PackError::TooLarge);
        }
        if bytes.len() > MAX_FILE_BYTES {
            return Err(PackError::unreadable(
                path,
                TextError::TooLarge { max_bytes: MAX_FILE_BYTES },
            ));
        }
        let text = decode_text(&bytes).map_err(|cause| PackError::unreadable(path, cause))?;
        let folder = path.rsplit('/').nth(1).and_then(ContentKind::from_folder);
        let Some(kind) = folder.or_else(|| kind_of_text(&text)) else {
            self.skipped.push(printable(path));
            return Ok(());
        };
        if !is_file_name(&id) {
            return Err(PackError::BadName(printable(path)));
        }
        let file = SourceFile::new(kind, &id, &text);
        self.insert(IncomingFile {
            file,
            path: printable(path),
            is_in_its_folder: folder.is_some(),
        })
    }

    /// A copy that lies about, as in `maps/old/`, gives way to the file that is in its place.
    fn insert(&mut self, new: IncomingFile) -> Result<(), PackError> {
        let key = (new.file.kind, new.file.id.clone());
        let kept = match self.files.remove(&key) {
            None => new,
            Some(old) if old.is_in_its_folder == new.is_in_its_folder => {
                return Err(PackError::Repeated(printable(&new.file.label())));
            }
            Some(old) => {
                let (kept, stray) = if old.is_in_its_folder { (old, new) } else { (new, old) };
                self.skipped.push(stray.path);
                kept
            }
        };
        self.files.insert(key, kept);
        Ok(())
    }

    /// By kind and then by id.
    pub fn files(&self) -> impl Iterator<Item = &SourceFile> + Clone {
        self.files.values().map(|incoming| &incoming.file)
    }

    pub fn skipped(&self) -> &[String] {
        &self.skipped
    }
}

/// The id that the file at `path` would have, if it can be content at all.
fn id_of(path: &str) -> Option<String> {
    // macOS stores an accent apart from its letter, and Notepad may add an ending of its own.
    let name = composed(path.rsplit('/').next()?).to_lowercase();
    let id = name.strip_suffix(".toml").or(name.strip_suffix(".toml.txt"))?;
    (!is_hidden(path)).then(|| id.to_owned())
}

/// Whether it is, or is in, something that a system or an editor has left.
fn is_hidden(path: &str) -> bool {
    let is_hidden_name = |name: &str| name != "." && (name.starts_with('.') || name == "__MACOSX");
    let is_backup = path.rsplit('/').next().is_some_and(|name| name.starts_with(['~', '#']));
    is_backup || path.split('/').any(is_hidden_name)
}

/// A stranger's path, made safe to show.
pub(super) fn printable(path: &str) -> String {
    clean_text(path, MAX_SHOWN_CHARS)
}

impl PackError {
    pub(super) fn unreadable(path: &str, cause: TextError) -> Self {
        Self::Unreadable { path: printable(path), cause }
    }
}
