//! Local storage in place of files.

use std::{convert::Infallible, io, path::Path};

use bankshot_content::{ContentKind, MAX_FILE_BYTES, SourceFile, TextError, decode_text};
use bankshot_link::Identity;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::UserFolders;

// `app/web/site/page.js` describes each function.
#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// What the browser throws.
    type Exception;
    #[wasm_bindgen(method, js_name = toString)]
    fn cause(this: &Exception) -> String;

    #[wasm_bindgen(catch)]
    fn load(key: &str) -> Result<Option<String>, Exception>;
    #[wasm_bindgen(catch)]
    fn store(key: &str, text: &str) -> Result<(), Exception>;
    #[wasm_bindgen(catch, js_name = storedKeys)]
    fn stored_keys() -> Result<Vec<String>, Exception>;
    #[wasm_bindgen(js_name = tabSecret)]
    fn tab_secret() -> Vec<u8>;
}

pub const STORED_CONTENT: Option<fn() -> Vec<SourceFile>> = Some(stored_content);

pub fn read_text(path: &Path, max_kib: usize) -> Result<Option<String>, TextError> {
    let stored = load(&path.to_string_lossy());
    let max_bytes = max_kib * 1024;
    match stored.map_err(|thrown| io::Error::other(thrown.cause()))? {
        Some(text) if text.len() > max_bytes => Err(TextError::TooLarge { max_bytes }),
        text => text.map(|text| decode_text(text.as_bytes())).transpose(),
    }
}

pub fn read_content(path: &Path, kind: ContentKind) -> Option<SourceFile> {
    let text = read_text(path, MAX_FILE_BYTES / 1024).ok()??;
    let file = SourceFile::new(kind, path.file_stem()?.to_str()?, &text);
    Some(SourceFile { path: Some(path.display().to_string()), ..file })
}

fn stored_content() -> Vec<SourceFile> {
    let packs = UserFolders::find().map(|folders| folders.packs()).unwrap_or_default();
    let read = |path: &Path| {
        read_content(path, ContentKind::from_folder(path.parent()?.file_name()?.to_str()?)?)
    };
    let keys = stored_keys().unwrap_or_default();
    keys.iter().map(Path::new).filter(|path| path.starts_with(&packs)).filter_map(read).collect()
}

pub fn exists(path: &Path) -> bool {
    load(&path.to_string_lossy()).is_ok_and(|text| text.is_some())
}

pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let text = str::from_utf8(bytes).map_err(io::Error::other)?;
    store(&path.to_string_lossy(), text).map_err(|thrown| io::Error::other(thrown.cause()))
}

/// Only the page's own site can read its storage.
pub fn save_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    save(path, bytes)
}

pub fn save_text(path: &Path, text: &str) -> io::Result<()> {
    save(path, text.as_bytes())
}

pub fn claim_identity(_folder: &Path) -> Result<Identity, Infallible> {
    let secret = tab_secret().try_into();
    Ok(secret.map_or_else(|_| Identity::ephemeral(), |secret| Identity::from_secret(&secret)))
}

/// Local storage has no folders.
pub fn try_writing(_folder: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
