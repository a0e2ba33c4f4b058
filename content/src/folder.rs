//! Reading content from disk, and writing the shipped set out.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::{
    ContentKind, MAX_FILE_BYTES, MAX_FILES, MAX_TOTAL_BYTES, MisplacedFileSearch, Problem,
    SourceFile, Sources, TextError,
    fields::{parse_leniently, syntax},
    file_kind::{file_name, is_hidden, is_notepad_name, kind_of_folder, kinds_by_keys},
    problem::suggest,
    read_text,
    source_file::{SCHEMA_DIRECTIVE, is_toml},
};

/// Where an exported pack has its schemas, each named after its kind.
pub const SCHEMA_FOLDER: &str = "schemas";

/// Reads one file, whose name is its id. With no `kind`, its folder or its keys tell.
pub fn read_file(path: &Path, kind: Option<ContentKind>) -> Result<SourceFile, Problem> {
    let label = path.display().to_string();
    let text = read_text(path, MAX_FILE_BYTES).map_err(|error| error.problem(path))?;
    if is_notepad_name(path) {
        return Err(Problem::about(label, "an editor added .txt to this name", "end it in .toml"));
    }
    let kind = kind
        .or_else(|| kind_of_folder(path.parent()?))
        .or_else(|| kinds_by_keys(&text).first().copied());
    let Some(kind) = kind else {
        // A syntax error can hide the keys that would tell.
        let file = SourceFile {
            path: Some(label.clone()),
            ..SourceFile::new(ContentKind::Map, "", &text)
        };
        let first_error = syntax(&file, &parse_leniently(&text).1).into_iter().next();
        let unknown = Problem::about(label, "cannot tell what this file defines", into_a_folder());
        return Err(first_error.unwrap_or(unknown));
    };
    // One telling key may be a stray in the right folder, which the parser reports better.
    if let [other, again, ..] = kinds_by_keys(&text)[..]
        && other == again
        && !kinds_by_keys(&text).contains(&kind)
    {
        let message = format!("this looks like a {}, not a {}", other.noun(), kind.noun());
        return Err(Problem::about(label, message, format!("move it into {}/", other.folder())));
    }
    let id = path.file_stem().unwrap_or_default().to_string_lossy();
    Ok(SourceFile { path: Some(label), ..SourceFile::new(kind, &id, &text) })
}

/// Reads a pack: a folder of folders, one for each kind. One kind's folder serves too.
pub fn read_folder(pack: &Path) -> (Vec<SourceFile>, Vec<Problem>) {
    let own_kind = kind_of_folder(pack);
    let around = if own_kind.is_some() { pack.parent().unwrap_or(pack) } else { pack };
    let mut reader = PackReader {
        files: Vec::new(),
        problems: Vec::new(),
        misplaced: MisplacedFileSearch::for_pack(around),
        text_bytes: 0,
    };
    match own_kind {
        Some(kind) => reader.read_kind(pack, kind),
        None => reader.read_pack(pack),
    }
    reader.problems.extend(reader.misplaced.problems);
    (reader.files, reader.problems)
}

/// Writes the shipped files under `folder`, each pointing at its schema. Returns those that it left
/// alone because they exist there with other text.
pub fn export(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut kept = Vec::new();
    for file in Sources::shipped().files() {
        fs::create_dir_all(folder.join(file.kind.folder()))?;
        let path = folder.join(file.label());
        match fs::File::create_new(&path) {
            // Half a file would be taken for an edit, and never be mended.
            Ok(mut new) => {
                let schema = format!("../{SCHEMA_FOLDER}/{}.json", file.kind.word());
                let text = format!("{SCHEMA_DIRECTIVE}{schema}\n{}", file.text);
                new.write_all(text.as_bytes()).inspect_err(|_| _ = fs::remove_file(&path))?;
            }
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            Err(_) if read_file(&path, Some(file.kind)).is_ok_and(|old| old.reads_like(file)) => {}
            Err(_) => kept.push(path),
        }
    }
    Ok(kept)
}

struct PackReader<'a> {
    files: Vec<SourceFile>,
    problems: Vec<Problem>,
    misplaced: MisplacedFileSearch<'a>,
    text_bytes: usize,
}

impl PackReader<'_> {
    fn read_pack(&mut self, pack: &Path) {
        for path in self.list(pack) {
            if let Some(kind) = kind_of_folder(&path) {
                self.read_kind(&path, kind);
            } else if is_toml(&path) {
                self.complain(&path, "this file is in no kind's folder", into_a_folder());
            } else if path.is_dir() && self.list(&path).iter().any(|inner| is_toml(inner)) {
                let fix =
                    suggest(&file_name(&path), ContentKind::ALL.iter().map(|kind| kind.folder()));
                self.complain(&path, "no kind of content has a folder of this name", fix);
            } else {
                self.misplaced.search(&path);
            }
        }
    }

    fn read_kind(&mut self, folder: &Path, kind: ContentKind) {
        for path in self.list(folder) {
            if self.text_bytes > MAX_TOTAL_BYTES {
                return self.complain(folder, "this pack is over the limit of 8 MiB", "split it");
            }
            if is_toml(&path) || is_notepad_name(&path) {
                match read_file(&path, Some(kind)) {
                    Ok(file) => self.keep(&path, file),
                    Err(problem) => self.problems.push(problem),
                }
            } else {
                self.misplaced.search(&path);
            }
        }
    }

    fn keep(&mut self, path: &Path, file: SourceFile) {
        if self.files.iter().any(|other| other.kind == file.kind && other.id == file.id) {
            let message = format!("another file has the id `{}`, as ids ignore case", file.id);
            return self.complain(path, message, "rename one of them");
        }
        self.text_bytes += file.text.len();
        self.files.push(file);
    }

    /// A folder's visible entries, in name order.
    fn list(&mut self, folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(folder).and_then(|entries| {
            entries.take(MAX_FILES + 1).map(|entry| Ok(entry?.path())).collect()
        });
        let mut paths: Vec<PathBuf> = entries.unwrap_or_else(|error| {
            self.problems.push(TextError::Io(error).problem(folder));
            Vec::new()
        });
        if paths.len() > MAX_FILES {
            self.complain(folder, format!("over the limit of {MAX_FILES} files"), "remove some");
        }
        paths.retain(|path| !is_hidden(path));
        paths.sort();
        paths
    }

    fn complain(&mut self, path: &Path, message: impl Into<String>, fix: impl Into<String>) {
        self.problems.push(Problem::about(path.display().to_string(), message, fix));
    }
}

fn into_a_folder() -> String {
    let folders: Vec<_> = ContentKind::ALL.iter().map(|kind| kind.folder()).collect();
    format!("move it into one of these folders: {}", folders.join(", "))
}
