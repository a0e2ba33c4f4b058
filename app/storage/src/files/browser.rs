//! A browser's storage in place of files.

use std::{
    collections::BTreeSet,
    convert::Infallible,
    io::{self, Cursor, ErrorKind, Read, Seek, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use bankshot_content::{ContentKind, MAX_FILE_BYTES, Problem, SourceFile, TextError, decode_text};
use bankshot_link::Identity;
use wasm_bindgen::prelude::wasm_bindgen;

use super::listing::{ListedFile, MAX_LISTED};

// `app/web/site/storage.js` describes each function.
#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    /// What the browser throws.
    type Exception;
    #[wasm_bindgen(method, js_name = toString)]
    fn cause(this: &Exception) -> String;

    #[wasm_bindgen(catch, js_name = readFile)]
    fn read_file(path: &str) -> Result<Option<Vec<u8>>, Exception>;
    #[wasm_bindgen(catch, js_name = writeText)]
    fn write_text(path: &str, text: &str) -> Result<(), Exception>;
    #[wasm_bindgen(catch, js_name = appendBytes)]
    fn append_bytes(path: &str, bytes: &[u8]) -> Result<(), Exception>;
    #[wasm_bindgen(catch, js_name = renameFile)]
    fn rename_file(from: &str, to: &str) -> Result<(), Exception>;
    #[wasm_bindgen(catch, js_name = removeFile)]
    fn remove_file(path: &str) -> Result<(), Exception>;
    #[wasm_bindgen(catch, js_name = storedPaths)]
    fn stored_paths() -> Result<Vec<String>, Exception>;
    #[wasm_bindgen(catch, js_name = fileSize)]
    fn file_size(path: &str) -> Result<Option<u32>, Exception>;
    #[wasm_bindgen(js_name = modifiedAt)]
    fn modified_at(path: &str) -> f64;
}

#[wasm_bindgen(raw_module = "./player.js")]
extern "C" {
    #[wasm_bindgen(js_name = playerSecret)]
    fn player_secret() -> Vec<u8>;
}

impl From<Exception> for io::Error {
    fn from(thrown: Exception) -> Self {
        Self::other(thrown.cause())
    }
}

/// Whether the loader of content can read these files by itself.
pub(crate) const IS_FILE_SYSTEM: bool = false;

fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    Ok(read_file(&path.to_string_lossy())?)
}

pub fn read_text(path: &Path, max_kib: usize) -> Result<Option<String>, TextError> {
    let max_bytes = max_kib * 1024;
    match read(path)? {
        Some(bytes) if bytes.len() > max_bytes => Err(TextError::TooLarge { max_bytes }),
        bytes => bytes.map(|bytes| decode_text(&bytes)).transpose(),
    }
}

pub fn read_content(path: &Path, kind: ContentKind) -> Result<SourceFile, Problem> {
    let missing = || TextError::Io(ErrorKind::NotFound.into());
    let text = read_text(path, MAX_FILE_BYTES / 1024).and_then(|text| text.ok_or_else(missing));
    let id = path.file_stem().unwrap_or_default().to_string_lossy();
    let file = SourceFile::new(kind, &id, &text.map_err(|error| error.problem(path))?);
    Ok(SourceFile { path: Some(path.display().to_string()), ..file })
}

pub fn open(path: &Path) -> io::Result<impl Read + Seek + use<>> {
    Ok(Cursor::new(read(path)?.ok_or(ErrorKind::NotFound)?))
}

/// At any depth, and in order.
fn paths_within(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = stored_paths().unwrap_or_default().into_iter().map(PathBuf::from);
    paths.filter(move |path| path.starts_with(folder)).take(MAX_LISTED)
}

pub fn list(folder: &Path) -> Vec<ListedFile> {
    let describe = |path: PathBuf| {
        let key = path.to_string_lossy();
        let bytes = file_size(&key).ok()??.into();
        let modified = Duration::from_millis(modified_at(&key) as u64);
        Some(ListedFile { path, bytes, modified })
    };
    paths_within(folder).filter(|path| path.parent() == Some(folder)).filter_map(describe).collect()
}

/// A folder is there for as long as a file is in it.
pub fn list_folders(folder: &Path) -> Vec<PathBuf> {
    let subfolder = |path: PathBuf| {
        path.ancestors().skip(1).find(|it| it.parent() == Some(folder)).map(Path::to_owned)
    };
    paths_within(folder).filter_map(subfolder).collect::<BTreeSet<_>>().into_iter().collect()
}

pub fn create_folder(_folder: &Path) -> io::Result<()> {
    Ok(())
}

pub fn exists(path: &Path) -> bool {
    file_size(&path.to_string_lossy()).is_ok_and(|bytes| bytes.is_some())
}

pub fn is_missing(path: &Path) -> bool {
    file_size(&path.to_string_lossy()).is_ok_and(|bytes| bytes.is_none())
}

/// A file that is written a piece at a time, and need not be text.
pub struct GrowingFile(String);

impl Write for GrowingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        append_bytes(&self.0, bytes)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn create_new(path: &Path) -> io::Result<GrowingFile> {
    if exists(path) {
        return Err(ErrorKind::AlreadyExists.into());
    }
    let key = path.to_string_lossy().into_owned();
    append_bytes(&key, &[])?;
    Ok(GrowingFile(key))
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    Ok(rename_file(&from.to_string_lossy(), &to.to_string_lossy())?)
}

pub fn remove(path: &Path) -> io::Result<()> {
    Ok(remove_file(&path.to_string_lossy())?)
}

/// Saves a new folder of texts, by their paths within it. If one fails, none is left.
pub fn save_folder<'a>(
    folder: &Path,
    texts: impl IntoIterator<Item = (String, &'a str)>,
) -> io::Result<()> {
    let saved = texts.into_iter().try_for_each(|(path, text)| save_text(&folder.join(path), text));
    saved.inspect_err(|_| _ = remove_folder(folder))
}

pub fn show_folder(_folder: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

pub fn remove_folder(folder: &Path) -> io::Result<()> {
    paths_within(folder).try_for_each(|path| remove(&path))
}

pub fn rewrite(path: &Path, max_bytes: u64, edit: impl FnOnce(&[u8]) -> String) -> io::Result<()> {
    let mut old = read(path)?.unwrap_or_default();
    old.truncate(max_bytes as usize);
    save_text(path, &edit(&old))
}

pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    save_text(path, str::from_utf8(bytes).map_err(io::Error::other)?)
}

/// Only the page's own site can read its storage.
pub fn save_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    save(path, bytes)
}

pub fn save_text(path: &Path, text: &str) -> io::Result<()> {
    Ok(write_text(&path.to_string_lossy(), text)?)
}

pub fn claim_identity(_folder: &Path) -> Result<Identity, Infallible> {
    let secret = player_secret().try_into();
    Ok(secret.map_or_else(|_| Identity::ephemeral(), |secret| Identity::from_secret(&secret)))
}

/// It is for the doctor, who looks at real folders.
pub fn try_writing(_folder: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}
