//! Reading and writing the file of a map that is being edited.

use std::{
    fs,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result};
use bankshot_content::{Content, Kind, Problems, SourceFile, Sources, read_file};
use bankshot_storage::{UserFolders, files, toml_file};

const PACK: &str = "my-maps";

/// One name for a file, by whichever links it is reached. Saving through it keeps those links.
pub(super) fn resolve(path: &Path) -> PathBuf {
    fs::canonicalize(path).or_else(|_| path::absolute(path)).unwrap_or_else(|_| path.into())
}

/// A file with this text, as if it had been read from `path`.
pub(super) fn source(path: Option<&Path>, text: &str) -> Result<SourceFile, Problems> {
    let id = path.and_then(Path::file_stem).map_or("untitled".into(), |it| it.to_string_lossy());
    let path = path.map(|path| path.display().to_string());
    let file = SourceFile { path, ..SourceFile::new(Kind::Map, &id, text) };
    // Better to hear now that the game could never load a map of this name.
    Sources::default().lay(file.clone()).map_err(|problem| Problems(vec![problem]))?;
    Ok(file)
}

/// The text of the file, if there is one.
pub(super) fn read(path: &Path) -> Result<Option<String>, Problems> {
    if path.try_exists().is_ok_and(|exists| !exists) {
        return Ok(None);
    }
    let file = read_file(path, Some(Kind::Map)).map_err(|problem| Problems(vec![problem]))?;
    Ok(Some(file.text.to_string()))
}

/// A place among the player's own maps that takes no other map's file or id.
pub(super) fn free_path(
    folders: Option<&UserFolders>,
    name: &str,
    content: &Content,
) -> Result<PathBuf> {
    let packs = folders.context("there is no home folder to save it in")?.packs();
    let folder = resolve(&packs).join(PACK).join(Kind::Map.folder());
    let free = files::free_file(&folder, name, Kind::Map, |id| content.maps.find(id).is_ok());
    Ok(free.context("too many maps have this name")?.1)
}

pub(super) fn write(path: &Path, text: &str) -> Result<()> {
    Ok(toml_file::save(path, text)?)
}
