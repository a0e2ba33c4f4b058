//! Files as people write them, read through the crate's public interface.

mod authors;
mod extending;
mod layering;

use bankshot_content::{Content, ContentKind, Problem, SourceFile, assemble};

/// Lays each file over the shipped ones, as if the Nth came from a pack called `packN`.
fn load(files: &[(ContentKind, &str, &str)]) -> (Content, Vec<Problem>) {
    let mut layers = Vec::new();
    for (pack, &(kind, id, text)) in files.iter().enumerate() {
        let path = Some(format!("pack{pack}/{id}.toml"));
        layers.push(SourceFile { path, ..SourceFile::new(kind, id, text) });
    }
    assemble(&layers, &[])
}

#[track_caller]
fn load_clean(files: &[(ContentKind, &str, &str)]) -> Content {
    let (content, problems) = load(files);
    assert_eq!(problems, []);
    content
}

/// Each problem as `file:line: message`.
fn problems(files: &[(ContentKind, &str, &str)]) -> Vec<String> {
    let summary = |problem: Problem| {
        let (line, _) = problem.position().unwrap_or_default();
        format!("{}:{line}: {}", problem.file, problem.message)
    };
    load(files).1.into_iter().map(summary).collect()
}
