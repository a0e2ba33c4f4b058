//! Bringing packs in and out, for a player who cannot reach the packs folder.

use std::{
    collections::BTreeMap,
    io::{self, Cursor, Read, Write},
    path::{Path, PathBuf},
};

use bankshot_content::{
    ContentKind, MAX_FILE_BYTES, MAX_FILES, MAX_TOTAL_BYTES, TextError, decode_text,
};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{PackError, files, toml_file};

const MAX_NAME_CHARS: usize = 40;

/// A folder among the packs.
#[derive(Clone, Debug)]
pub struct StoredPack {
    pub folder: PathBuf,
    /// Those in its kinds' folders.
    pub files: Vec<PathBuf>,
}

impl StoredPack {
    /// In the order in which they are laid over each other.
    pub fn all(packs: &Path) -> Vec<Self> {
        let mut folders = files::list_folders(packs);
        folders.sort();
        let read = |folder: PathBuf| {
            let listed = files::list_folders(&folder).into_iter().flat_map(|it| files::list(&it));
            Self { files: listed.map(|file| file.path).collect(), folder }
        };
        folders.into_iter().map(read).collect()
    }

    pub fn name(&self) -> String {
        self.folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// It unpacks to the pack's own folder.
    pub fn to_zip(&self) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for path in &self.files {
            let inner = path.strip_prefix(&self.folder).unwrap_or(path);
            let options = SimpleFileOptions::default();
            zip.start_file_from_path(Path::new(&self.name()).join(inner), options)?;
            io::copy(&mut files::open(path)?, &mut zip)?;
        }
        zip.flush()?;
        Ok(zip.finish()?.into_inner())
    }
}

/// A pack that is being brought in. Nothing is saved until all of it has been read.
#[derive(Default)]
pub struct IncomingPack {
    /// By their paths within the pack.
    texts: BTreeMap<PathBuf, String>,
    bytes: usize,
}

impl IncomingPack {
    pub fn from_zip(bytes: &[u8]) -> Result<Self, PackError> {
        let bad = |error: zip::result::ZipError| PackError::BadZip(error.to_string());
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| PackError::NotAZip)?;
        let mut pack = Self::default();
        for index in 0..zip.len() {
            let entry = zip.by_index(index).map_err(bad)?;
            // Some of Windows's own tools write backslashes.
            let path = entry.name().map_err(bad)?.replace('\\', "/");
            pack.add(path.as_ref(), entry)?;
        }
        Ok(pack)
    }

    /// Only the last two parts of `path` are used, so any folders may wrap a pack. What is not a
    /// .toml file is passed over, as are the hidden files that systems leave.
    pub fn add(&mut self, path: &Path, file: impl Read) -> Result<(), PackError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_toml = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        if !is_toml || name.starts_with('.') {
            return Ok(());
        }
        let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
        let kind = ContentKind::from_folder(&folder.to_string_lossy());
        let kind = kind.ok_or_else(|| PackError::Misplaced(path.to_owned()))?;
        let text = read_text(file)
            .map_err(|cause| PackError::Unreadable { path: path.to_owned(), cause })?;
        self.bytes += text.len();
        if self.bytes > MAX_TOTAL_BYTES || self.texts.len() == MAX_FILES {
            return Err(PackError::TooLarge);
        }
        let inner = Path::new(kind.folder()).join(&*name);
        match self.texts.insert(inner.clone(), text) {
            Some(_) => Err(PackError::Repeated(inner)),
            None => Ok(()),
        }
    }

    /// Saves it under `name`, with a number if that is taken. Returns its folder.
    pub fn save(self, packs: &Path, name: &str) -> Result<PathBuf, PackError> {
        if self.texts.is_empty() {
            return Err(PackError::Empty);
        }
        let name: String = name.to_lowercase().chars().take(MAX_NAME_CHARS).collect();
        let words = name.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
        let name = Vec::from_iter(words).join("-");
        let name = if name.is_empty() { "pack" } else { &name };
        let taken = files::list_folders(packs);
        let mut folder = packs.join(name);
        for number in 2.. {
            if !taken.contains(&folder) {
                break;
            }
            folder = packs.join(format!("{name}-{number}"));
        }
        for (inner, text) in &self.texts {
            toml_file::save(&folder.join(inner), text)
                .inspect_err(|_| _ = files::remove_folder(&folder))?;
        }
        Ok(folder)
    }
}

fn read_text(file: impl Read) -> Result<String, TextError> {
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(TextError::TooLarge { max_bytes: MAX_FILE_BYTES });
    }
    decode_text(&bytes)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn zip_of(entries: &[(&str, &[u8])]) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in entries {
            zip.start_file(*name, SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    #[test]
    fn a_wrapped_zip_with_strays_comes_in_twice_and_goes_out_again() {
        let packs = tempfile::tempdir().unwrap();
        let mut zip = zip_of(&[
            ("a/b/Maps/yard.toml", b"\xef\xbb\xbfname = 'Yard'"),
            ("../../a\\weapons\\pea.toml", b"name = 'Pea'"),
            ("__MACOSX/maps/._yard.toml", b"\0\x05"),
            ("a/README.md", b"Hello"),
        ]);
        for name in ["my-pack", "my-pack-2"] {
            let folder =
                IncomingPack::from_zip(&zip).unwrap().save(packs.path(), "../My (Pack)").unwrap();
            assert_eq!(folder, packs.path().join(name));
            assert_eq!(fs::read_to_string(folder.join("maps/yard.toml")).unwrap(), "name = 'Yard'");
            let stored = StoredPack::all(packs.path()).pop().unwrap();
            assert_eq!((&*stored.name(), stored.files.len()), (name, 2));
            zip = stored.to_zip().unwrap();
        }
    }

    #[test]
    fn a_bad_pack_is_refused_with_its_cause_and_leaves_nothing() {
        let packs = tempfile::tempdir().unwrap();
        let full = vec![b' '; MAX_FILE_BYTES];
        let names: Vec<_> = (0..9).map(|number| format!("maps/{number}.toml")).collect();
        let many: Vec<_> = names.iter().map(|name| (&**name, &full[..])).collect();
        for (zip, cause) in [
            (b"name = 'Yard'".to_vec(), "not a zip"),
            (zip_of(&[("README.md", b"")]), "no .toml file"),
            (zip_of(&[("maps/a.toml", b""), ("yard.toml", b"")]), "yard.toml is in no kind's"),
            (zip_of(&[("a/maps/a.toml", b""), ("b/maps/a.toml", b"")]), "twice"),
            (zip_of(&[("maps/a.toml", b"name = '\xc4\xe2'")]), "not UTF-8"),
            (
                zip_of(&[("maps/a.toml", &[&full[..], b" "].concat())]),
                "a.toml: it is over the limit",
            ),
            (zip_of(&many), "over the limit of 4096 files"),
        ] {
            let saved = IncomingPack::from_zip(&zip).and_then(|it| it.save(packs.path(), "bad"));
            let error = saved.unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
        assert!(StoredPack::all(packs.path()).is_empty());
    }
}
