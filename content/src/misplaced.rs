//! Finds content that lies where the game does not look, so that none is ignored in silence.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{
    ContentKind, MAX_FILE_BYTES, Problem,
    file_kind::{is_hidden, is_notepad_name, kind_of_folder, kinds_by_keys},
    read_text,
    source_file::is_toml,
};

/// A pack may share its folder with anything at all, and links may lead in a circle.
const MAX_ENTRIES: usize = 2048;
const MAX_DEPTH: usize = 5;
const MAX_PROBLEMS: usize = 50;

/// A search for files that belong in the folders of one pack.
pub(crate) struct MisplacedFileSearch<'a> {
    pack: &'a Path,
    entries_left: usize,
    pub(crate) problems: Vec<Problem>,
}

impl<'a> MisplacedFileSearch<'a> {
    pub(crate) fn for_pack(pack: &'a Path) -> Self {
        Self { pack, entries_left: MAX_ENTRIES, problems: Vec::new() }
    }

    /// Looks into a file or a folder that the game does not read.
    pub(crate) fn search(&mut self, path: &Path) {
        self.visit(path, 0);
    }

    fn visit(&mut self, path: &Path, depth: usize) {
        if is_hidden(path) || self.entries_left == 0 || self.problems.len() >= MAX_PROBLEMS {
            return;
        }
        self.entries_left -= 1;
        if path.is_dir() {
            return self.visit_folder(path, depth);
        }
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if is_toml(path) || is_notepad_name(path) {
            let around = || path.ancestors().take(depth + 2).find_map(kind_of_folder);
            let home = kind_of_file(path).or_else(around);
            let fix = match home {
                Some(kind) => format!("move it into {}", self.pack.join(kind.folder()).display()),
                None => format!("move it into its kind's folder in {}", self.pack.display()),
            };
            self.report(path, "the game reads no file in this place", fix);
        } else if depth == 0 && matches!(&*extension, "zip" | "7z" | "rar" | "tar" | "gz") {
            self.report(path, "the game reads no archive", "unpack it, or move it elsewhere");
        } else if depth == 0 && path.is_symlink() && !path.exists() {
            self.report(path, "this link leads nowhere", "mend it, or remove it");
        } else if depth == 0
            && matches!(&*extension, "" | "txt" | "tml" | "ini" | "cfg")
            && let Some(kind) = kind_of_file(path)
        {
            let fix = format!("end it in .toml, and keep it in {}/", kind.folder());
            self.report(path, "the game reads no file of this name", fix);
        }
    }

    fn visit_folder(&mut self, folder: &Path, depth: usize) {
        let entries = fs::read_dir(folder).into_iter().flatten().take(self.entries_left).flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        paths.retain(|path| !is_hidden(path));
        paths.sort();
        if let Some(kind) = kind_of_folder(folder)
            && paths.iter().any(|path| is_toml(path))
        {
            // As when a zip is unpacked into a folder of its own name.
            let fix = format!("move its files into {}", self.pack.join(kind.folder()).display());
            self.report(folder, "this folder is too deep in its pack to be read", fix);
        } else if depth < MAX_DEPTH {
            for path in paths {
                self.visit(&path, depth + 1);
            }
        }
    }

    fn report(&mut self, path: &Path, message: &str, fix: impl Into<String>) {
        let problem = Problem::about(path.display().to_string(), message, fix);
        self.problems.push(problem.about_unread_file());
    }
}

fn kind_of_file(path: &Path) -> Option<ContentKind> {
    // A search reads many files, so it leaves the largest unread.
    kinds_by_keys(&read_text(path, MAX_FILE_BYTES / 16).ok()?).first().copied()
}
