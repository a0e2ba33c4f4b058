//! Finding and reading the file of a map that is being edited.

use std::path::Path;

use bankshot_content::{ContentKind, Problems, SourceFile, Sources};
use bankshot_storage::files;

/// A file with this text, as if it had been read from `path`.
pub(super) fn source(path: Option<&Path>, text: &str) -> Result<SourceFile, Problems> {
    let id = path.and_then(Path::file_stem).map_or("untitled".into(), |it| it.to_string_lossy());
    let path = path.map(|path| path.display().to_string());
    let file = SourceFile { path, ..SourceFile::new(ContentKind::Map, &id, text) };
    // Better to hear now that the game could never load a map of this name.
    Sources::default().lay(file.clone()).map_err(|problem| Problems(vec![problem]))?;
    Ok(file)
}

/// The text of the file, which is empty if there is none.
pub(super) fn read(path: &Path) -> Result<String, Problems> {
    if files::is_missing(path) {
        return Ok(String::new());
    }
    let file = files::read_content(path, ContentKind::Map).map_err(|it| Problems(vec![it]))?;
    Ok(file.text.to_string())
}
