//! Every problem in some content, at once.

use std::path::PathBuf;

use bankshot_content::{
    Content, ContentKind, ContentLoader, Map, Mode, Problem, Problems, SourceFile, assemble,
    pack_around, read_file, read_folder,
};
use bankshot_rules::mode_warnings;

const MAX_WARNINGS: usize = 100;

/// What checking some files found.
#[derive(Debug, Default)]
pub struct CheckReport {
    pub files: usize,
    pub problems: Problems,
    /// What loads, but can hardly be meant.
    pub warnings: Vec<String>,
}

/// Each finds what is allowed in one kind of file, but can hardly be meant.
#[derive(Clone, Copy)]
pub struct Lints {
    pub map: fn(&Map, &Content) -> Vec<String>,
    pub sound: fn(&SourceFile, &Content) -> Vec<String>,
}

/// Checks packs and single files, as they would load over what `loader` reads and the shipped content. With no
/// paths, it checks those themselves.
pub fn check(paths: &[PathBuf], loader: &ContentLoader, lints: Lints) -> CheckReport {
    let (mut context, mut problems) = loader.read();
    if paths.is_empty() {
        let (content, found) = assemble(&context, loader.checks);
        problems.extend(found);
        return CheckReport {
            files: content.sources.files().count(),
            problems: Problems::sorted(problems),
            warnings: warnings(&context, &content, lints),
        };
    }

    let mut files = Vec::new();
    let mut problems = Vec::new();
    for path in paths {
        if path.is_dir() {
            let (found, unread) = read_folder(path);
            if found.is_empty() && unread.is_empty() {
                let fix = "put them in folders such as weapons/ and maps/";
                let folder = path.display().to_string();
                problems.push(Problem::about(folder, "there are no content files here", fix));
            }
            files.extend(found);
            problems.extend(unread);
        } else {
            match read_file(path, None) {
                Ok(file) => files.push(file),
                Err(problem) => problems.push(problem),
            }
        }
        context.extend(pack_around(path).map(|pack| read_folder(&pack).0).unwrap_or_default());
    }
    // What is wrong without these files is not what was asked.
    let others = context.iter().filter(|near| files.iter().all(|it| it.label() != near.label()));
    let (_, known) = assemble(others, loader.checks);
    for layer in layers(&files) {
        let found = assemble(context.iter().chain(&files).chain(layer), loader.checks).1;
        let is_asked_about = |problem: &Problem| {
            let is_same = |old: &Problem| old.is_same_fault(problem);
            files.iter().any(|file| file.label() == problem.file) || !known.iter().any(is_same)
        };
        let news: Vec<_> =
            found.into_iter().filter(|p| is_asked_about(p) && !problems.contains(p)).collect();
        problems.extend(news);
    }
    let (content, _) = assemble(context.iter().chain(&files), &[]);
    let warnings = warnings(&files, &content, lints);
    CheckReport { files: files.len(), problems: Problems::sorted(problems), warnings }
}

fn warnings(files: &[SourceFile], content: &Content, lints: Lints) -> Vec<String> {
    let about = |file: &SourceFile| {
        let slips = match file.kind {
            ContentKind::Map => (lints.map)(&Map::parse(file, &content.sources).0, content),
            ContentKind::Mode => match Mode::parse(file, &content.sources) {
                (mode, problems) if problems.is_empty() => mode_warnings(&mode, content),
                _ => Vec::new(),
            },
            ContentKind::Sound => (lints.sound)(file, content),
            _ => Vec::new(),
        };
        // A problem's label is safe to print.
        let label = Problem::about(file.label(), "", "").file;
        slips.into_iter().map(move |slip| format!("{label}: {slip}"))
    };
    files.iter().flat_map(about).take(MAX_WARNINGS).collect()
}

/// Splits `files` so that no layer has one id twice, and none goes unchecked beneath another.
fn layers(files: &[SourceFile]) -> Vec<Vec<&SourceFile>> {
    let mut layers: Vec<Vec<&SourceFile>> = Vec::new();
    for file in files {
        let is_rival = |other: &&SourceFile| other.kind == file.kind && other.id == file.id;
        match layers.iter_mut().find(|layer| !layer.iter().any(is_rival)) {
            Some(layer) => layer.push(file),
            None => layers.push(vec![file]),
        }
    }
    layers
}
