//! Files as people write them, read through the crate's public interface.

mod authors;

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
