//! Where symbolic links lead, even if nothing is there yet.

use std::{
    fs,
    path::{self, Path, PathBuf},
};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// One name for a file, by whichever links it is reached.
pub fn resolve_links(path: &Path) -> PathBuf {
    follow_links(path).1
}

/// Each link on the way, and where they end.
pub(crate) fn follow_links(path: &Path) -> (Vec<PathBuf>, PathBuf) {
    let mut links = Vec::new();
    let mut path = path::absolute(path).unwrap_or_else(|_| path.into());
    for _ in 0..MAX_LINKS {
        let outermost = path.ancestors().filter(|part| part.is_symlink()).last();
        let step = outermost.and_then(|link| {
            let folder = real(link.parent()?);
            let end = folder.join(fs::read_link(link).ok()?).join(path.strip_prefix(link).ok()?);
            // Collecting drops the slash that an empty rest leaves, with which a link is not seen as one.
            Some((folder.join(link.file_name()?), end.components().collect()))
        });
        let Some((link, end)) = step else { break };
        links.push(link);
        path = end;
    }
    (links, real(&path))
}

/// The system's own name for a path, of which the end need not exist yet.
fn real(path: &Path) -> PathBuf {
    let resolved = path.ancestors().find_map(|start| {
        Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?).components().collect())
    });
    resolved.unwrap_or_else(|| path.to_owned())
}
