//! One definition, and the files that it needs beyond those that every game has.

use std::sync::LazyLock;

use bankshot_content::{ContentKind, SourceFile, Sources};
use bankshot_rules::clean_text;

use crate::{
    flatten::flatten,
    references::{is_same_toml, references, top_level_text},
};

/// Several times what a mode needs that has a ladder of new weapons, each with its own sounds.
pub(crate) const MAX_BUNDLED_FILES: usize = 256;
const MAX_LABEL_CHARS: usize = 40;
const MAX_SENTENCE_CHARS: usize = 160;

static SHIPPED: LazyLock<Sources> = LazyLock::new(Sources::shipped);

#[derive(Clone, Debug, PartialEq)]
pub struct Bundle {
    /// Each comes after those that it needs, so the main one is last.
    files: Vec<SourceFile>,
}

impl Bundle {
    /// A kind that has one file for the whole game can only change that file, which a bundle never does.
    pub fn can_hold(kind: ContentKind) -> bool {
        !kind.has_one_file()
    }

    /// `main`, which need not be among `sources`, and all of those that it needs.
    pub fn gather(main: &SourceFile, sources: &Sources) -> Self {
        let mut bundle = Self { files: Vec::new() };
        bundle.add(main, sources, &mut vec![main]);
        bundle
    }

    fn add<'a>(&mut self, file: &SourceFile, sources: &'a Sources, seen: &mut Vec<&'a SourceFile>) {
        let file = flatten(file, sources);
        for reference in references(&file) {
            let Some(needed) = sources.get(reference.kind, &reference.id) else { continue };
            if seen.len() < MAX_BUNDLED_FILES
                && !seen.iter().any(|file| reference.names(file))
                && !is_in_every_game(needed)
            {
                seen.push(needed);
                self.add(needed, sources, seen);
            }
        }
        self.files.push(file);
    }

    pub fn main(&self) -> &SourceFile {
        self.files.last().expect("a bundle has its main file")
    }

    /// Each comes after those that it needs.
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// That of its main file.
    pub fn name(&self) -> String {
        name_of(self.main())
    }

    pub fn author(&self) -> Option<String> {
        author_of(self.main())
    }

    /// What a mode or a card says of itself, safe to show.
    pub fn description(&self) -> Vec<String> {
        let texts =
            ["summary", "price"].into_iter().filter_map(|key| top_level_text(self.main(), key));
        texts.map(|(text, _)| clean_text(&text, MAX_SENTENCE_CHARS)).collect()
    }
}

/// This and the author are safe to show, even of a file that has not been checked.
pub fn name_of(file: &SourceFile) -> String {
    label(file, "name").unwrap_or_else(|| file.id.clone())
}

pub fn author_of(file: &SourceFile) -> Option<String> {
    label(file, "author")
}

fn label(file: &SourceFile, key: &str) -> Option<String> {
    let (text, _) = top_level_text(file, key)?;
    Some(clean_text(&text, MAX_LABEL_CHARS)).filter(|text| !text.is_empty())
}

fn is_in_every_game(file: &SourceFile) -> bool {
    // A rule finds its objects by their ids, so a copy of one under another would never be played.
    SHIPPED.get(file.kind, &file.id).is_some_and(|shipped| {
        file.kind == ContentKind::Object || is_same_toml(&shipped.text, &file.text)
    })
}
