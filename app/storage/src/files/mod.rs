//! Reading and saving by path. A browser keeps each file in its storage, with the path as its key.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "disk.rs")]
mod backend;
mod listing;

use std::path::{Path, PathBuf};

pub use self::{backend::*, listing::ListedFile};

/// An id and a path in `folder` for a new content file called `name`. Neither is in use.
pub fn free_file(
    folder: &Path,
    name: &str,
    kind: bankshot_content::ContentKind,
    is_taken: impl Fn(&str) -> bool,
) -> Option<(String, PathBuf)> {
    let stem = bankshot_sharing::id_from_name(kind, name);
    let numbered = (2..=u16::MAX).map(|number| format!("{stem}-{number}"));
    let ids = [stem.clone()].into_iter().chain(numbered).filter(|id| !is_taken(id));
    ids.map(|id| (folder.join(format!("{id}.toml")), id))
        .find_map(|(path, id)| (!exists(&path)).then_some((id, path)))
}
