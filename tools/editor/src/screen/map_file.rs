//! Finding and reading the file of a map that is being edited.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bankshot_content::{ContentKind, Problems, SourceFile, Sources, read_file, resolve_links};
use bankshot_setup::AppSetup;
use bankshot_storage::files;

use crate::model::MapDocument;

const PACK: &str = "my-maps";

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
    if path.try_exists().is_ok_and(|exists| !exists) {
        return Ok(String::new());
    }
    let file = read_file(path, Some(ContentKind::Map)).map_err(|it| Problems(vec![it]))?;
    Ok(file.text.to_string())
}

/// A place among the player's own maps that takes no other map's file or id.
pub(super) fn free_path(setup: &AppSetup, document: &MapDocument) -> Result<PathBuf> {
    let packs = setup.folders.as_ref().context("there is no home folder to save it in")?.packs();
    let folder = resolve_links(&packs).join(PACK).join(ContentKind::Map.folder());
    let is_taken = |id: &str| document.content().maps.find(id).is_ok();
    let free = files::free_file(&folder, &document.layout().name, ContentKind::Map, is_taken);
    Ok(free.context("too many maps have this name")?.1)
}
