//! Reading and saving by path. A browser keeps each file in its storage, with the path as its key.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "disk.rs")]
mod backend;
mod listing;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

pub use self::{backend::*, listing::ListedFile};

/// `stem`, and then `stem-2` and so on.
pub fn numbered_names(stem: &str) -> impl Iterator<Item = String> {
    (1..=u16::MAX).map(move |number| match number {
        1 => stem.to_owned(),
        _ => format!("{stem}-{number}"),
    })
}

/// Saves a file in `folder` under a name that is not in use, whole or not at all.
pub fn save_new(folder: &Path, stem: &str, extension: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    let mut paths = numbered_names(stem).map(|name| folder.join(format!("{name}.{extension}")));
    let path = paths.find(|path| !exists(path)).ok_or(io::ErrorKind::AlreadyExists)?;
    create_folder(folder)?;
    let written = create_new(&path)?.write_all(bytes);
    written.inspect_err(|_| _ = remove(&path))?;
    Ok(path)
}

/// An id and a path in `folder` for a new content file called `name`. Neither is in use.
pub fn free_file(
    folder: &Path,
    name: &str,
    kind: bankshot_content::ContentKind,
    is_taken: impl Fn(&str) -> bool,
) -> Option<(String, PathBuf)> {
    let stem = bankshot_sharing::id_from_name(kind, name);
    let ids = numbered_names(&stem).filter(|id| !is_taken(id));
    ids.map(|id| (folder.join(format!("{id}.toml")), id))
        .find_map(|(path, id)| (!exists(&path)).then_some((id, path)))
}
