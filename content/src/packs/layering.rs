//! Lays files over the shipped content, and checks the result.

use std::path::{Path, PathBuf};

use crate::{Content, Problem, SourceFile, Sources, kind_of_folder, problem::drop_inherited};

/// Finds problems in what content means, such as a buried spawn or a bad sound graph. The crates that
/// give content its meaning each offer one.
pub type ContentCheck = fn(&Content) -> Vec<Problem>;

/// Lays `files` over the shipped content, and runs `checks` on the result.
pub fn assemble<'a>(
    files: impl IntoIterator<Item = &'a SourceFile>,
    checks: &[ContentCheck],
) -> (Content, Vec<Problem>) {
    let mut sources = Sources::shipped();
    let mut problems: Vec<_> =
        files.into_iter().filter_map(|file| sources.lay(file.clone()).err()).collect();
    let (content, parse_problems) = Content::parse(sources);
    problems.extend(parse_problems);
    problems.extend(checks.iter().flat_map(|check| check(&content)));
    drop_inherited(&mut problems);
    (content, problems)
}

/// The pack that a file or a kind's folder is part of, whose other files it may refer to.
pub fn pack_around(path: &Path) -> Option<PathBuf> {
    let is_kind = |folder: &&Path| kind_of_folder(folder).is_some();
    let pack = path.ancestors().take(2).find(is_kind)?.parent()?;
    Some(if pack.as_os_str().is_empty() { ".".into() } else { pack.into() })
}
