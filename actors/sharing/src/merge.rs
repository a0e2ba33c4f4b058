//! Fitting a bundle in among someone's content, so that it replaces none of it.

use bankshot_content::{ContentKind, Problem, SourceFile, Sources, first_graphemes};

use crate::{
    Bundle,
    flatten::flatten,
    names::{id_from_name, is_file_name, is_reserved, numbered},
    references::{ITEM_KINDS, is_same_toml, references, top_level_text, with_strings},
};

/// It leaves room for a number within the limit of a name.
const MAX_NAME_STEM_CHARS: usize = 34;

/// What a bundle adds to some content.
#[derive(Clone, Debug)]
pub struct Merged {
    /// The main file, under the id that it has there.
    pub main: SourceFile,
    /// Those that the content lacked, each after those that it needs.
    pub new_files: Vec<SourceFile>,
}

impl Merged {
    /// The content that it was merged with, and the new files.
    pub fn laid_over(&self, sources: &Sources) -> Result<Sources, Problem> {
        let mut sources = sources.clone();
        for file in &self.new_files {
            sources.lay(file.clone())?;
        }
        Ok(sources)
    }
}

impl Bundle {
    /// A file that `existing` has already is used as it is there. One whose id means something else
    /// there gets a number, in all that names it too. So does one whose id `is_taken` in another way.
    pub fn merge(
        &self,
        existing: &Sources,
        is_taken: impl Fn(ContentKind, &str) -> bool,
    ) -> Merged {
        let mut ids: Vec<String> = self.files().iter().map(|file| file.id.clone()).collect();
        let mut numbers = vec![1; ids.len()];
        let mut new_indices = Vec::new();
        for (index, file) in self.files().iter().enumerate() {
            let stem = stem(file);
            let rivals = rival_kinds(file.kind);
            // Only so many ids are in use, so this ends.
            for number in 1.. {
                numbers[index] = number;
                ids[index] = numbered(&stem, number);
                let id = &ids[index];
                if let Some(there) = existing.get(file.kind, id) {
                    let placed = self.placed(index, &ids, number, existing);
                    if is_same_toml(&flatten(there, existing).text, &placed.text) {
                        break;
                    }
                    continue;
                }
                let is_rival = |(other, (file, used)): (usize, (&SourceFile, &String))| {
                    other != index && rivals.contains(&file.kind) && used == id
                };
                let is_free = !is_reserved(file.kind, id)
                    && !self.files().iter().zip(&ids).enumerate().any(is_rival)
                    && rivals.iter().all(|&it| existing.get(it, id).is_none() && !is_taken(it, id));
                if is_free {
                    new_indices.push(index);
                    break;
                }
            }
        }
        let placed = |index: usize| self.placed(index, &ids, numbers[index], existing);
        Merged {
            main: placed(ids.len() - 1),
            new_files: new_indices.into_iter().map(placed).collect(),
        }
    }

    /// Whether `existing` has all of it already.
    pub fn is_within(&self, existing: &Sources) -> bool {
        self.merge(existing, |_, _| false).new_files.is_empty()
    }

    /// One of its files, where each has the id at its place in `ids`.
    fn placed(&self, index: usize, ids: &[String], number: u32, existing: &Sources) -> SourceFile {
        let file = &self.files()[index];
        let mut edits = Vec::new();
        for reference in references(file) {
            let named = self.files().iter().position(|other| reference.names(other));
            if let Some(named) = named.filter(|&named| ids[named] != reference.id) {
                edits.push((reference.span, ids[named].clone()));
            }
        }
        // Two of one name could not be told apart in the lobby.
        let namesake = existing.get(file.kind, &stem(file));
        if number > 1
            && let Some((name, span)) = top_level_text(file, "name")
            && namesake.and_then(|it| top_level_text(it, "name")).is_some_and(|it| it.0 == name)
        {
            edits.push((span, format!("{} {number}", first_graphemes(&name, MAX_NAME_STEM_CHARS))));
        }
        SourceFile::new(file.kind, &ids[index], &with_strings(&file.text, edits))
    }
}

/// The id that a file would like: its own, or else one that is made from its name.
fn stem(file: &SourceFile) -> String {
    if is_file_name(&file.id) && !is_reserved(file.kind, &file.id) {
        return file.id.clone();
    }
    id_from_name(file.kind, &top_level_text(file, "name").unwrap_or_default().0)
}

fn rival_kinds(kind: ContentKind) -> Vec<ContentKind> {
    if ITEM_KINDS.contains(&kind) { ITEM_KINDS.to_vec() } else { vec![kind] }
}
