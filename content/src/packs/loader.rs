//! The content on this machine: the shipped files, the user's packs, and what flags add.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    Content, ContentCheck, ContentKind, MAX_FILES, MisplacedFileSearch, Problem, Problems,
    SourceFile, TextError, assemble, file_name, read_file, read_folder,
};

/// A pack that has a file of this name is not loaded.
pub const PACK_OFF_FILE: &str = "pack-is-off.txt";
/// The pack of all that is kept from rooms, replays and share codes.
pub const KEPT_PACK: &str = "kept";

const MAX_PACKS: usize = 256;
/// Leaving a file out can break those that name it, and so on. This is how far that is followed.
const MAX_ROUNDS: usize = 7;

/// Puts packs in the order in which they are laid over each other: by name, with `garden-10` after
/// `garden-9`. What was kept replaces nothing, so it comes first.
pub fn sort_packs(folders: &mut [PathBuf]) {
    folders.sort_by_cached_key(|folder| {
        let name = file_name(folder);
        let (stem, number) = pack_version(&name);
        (name != KEPT_PACK, stem.to_owned(), number, folder.clone())
    });
}

/// `garden-3` is the third version of `garden`, and a name with no number is a first.
pub fn pack_version(name: &str) -> (&str, u32) {
    let numbered = name.rsplit_once('-').and_then(|(stem, it)| Some((stem, it.parse().ok()?)));
    numbered.unwrap_or((name, 1))
}

/// Where content comes from. Each layer replaces, or builds on, the ids of those before it.
#[derive(Clone, Debug)]
pub struct ContentLoader {
    /// What content must pass to be loaded.
    pub checks: &'static [ContentCheck],
    /// The folder whose subfolders are the user's packs.
    pub packs: Option<PathBuf>,
    /// Reads the user's files where there are no folders, as in a browser.
    pub stored: Option<fn() -> Vec<SourceFile>>,
    /// Packs named by flags.
    pub folders: Vec<PathBuf>,
    /// A map named by a flag.
    pub map_file: Option<PathBuf>,
}

/// Content that can be played, and what had to be left out of it.
#[derive(Clone, Debug)]
pub struct LoadedContent {
    pub content: Arc<Content>,
    pub problems: Problems,
    /// What was on disk, good or not.
    read: (Vec<SourceFile>, Vec<Problem>),
}

impl ContentLoader {
    /// The shipped content alone.
    pub fn new(checks: &'static [ContentCheck]) -> Self {
        Self { checks, packs: None, stored: None, folders: Vec::new(), map_file: None }
    }

    /// A broken file in the packs folder is left out, so that the game still starts. One that a flag
    /// named is an error, unless it is only a stray.
    pub fn load(&self) -> Result<LoadedContent, Problems> {
        let loaded = self.load_what_works();
        let named = self.folders.iter().chain(&self.map_file);
        let is_named = |problem: &Problem| {
            named.clone().any(|path| Path::new(&problem.file).starts_with(path))
        };
        let is_in_packs = |problem: &Problem| {
            self.packs.as_ref().is_some_and(|packs| Path::new(&problem.file).starts_with(packs))
        };
        let is_fatal = |problem: &Problem| {
            !problem.is_about_unread_file()
                && (is_named(problem) || (!is_in_packs(problem) && !self.folders.is_empty()))
        };
        if loaded.problems.0.iter().any(is_fatal) { Err(loaded.problems) } else { Ok(loaded) }
    }

    /// Leaves out every broken file, wherever it is.
    pub fn load_what_works(&self) -> LoadedContent {
        salvage(self.read(), None, self.checks)
    }

    /// Loads again if any file has changed. A broken file keeps the text that it had in `last`.
    pub fn reload(&self, last: &LoadedContent) -> Option<LoadedContent> {
        let read = self.read();
        if read == last.read {
            return None;
        }
        let mut loaded = salvage(read, Some(&last.content), self.checks);
        if loaded.content.sources == last.content.sources {
            loaded.content = last.content.clone();
        }
        Some(loaded)
    }

    /// The folders and files that it reads, which need not exist.
    pub fn roots(&self) -> Vec<PathBuf> {
        self.packs.iter().chain(&self.folders).chain(&self.map_file).cloned().collect()
    }

    /// Every file beyond the shipped ones, lowest layer first.
    pub fn read(&self) -> (Vec<SourceFile>, Vec<Problem>) {
        let mut files = self.stored.map(|read| read()).unwrap_or_default();
        let (packs, mut problems) = self.packs.as_deref().map(list_packs).unwrap_or_default();
        for folder in packs.iter().chain(&self.folders) {
            let (found, unread) = read_folder(folder);
            files.extend(found);
            problems.extend(unread);
        }
        match self.map_file.as_ref().map(|path| read_file(path, Some(ContentKind::Map))) {
            Some(Ok(file)) => files.push(file),
            Some(Err(problem)) => problems.push(problem),
            None => {}
        }
        (files, problems)
    }
}

/// The packs in the packs folder, and what is wrong with all else in it.
fn list_packs(folder: &Path) -> (Vec<PathBuf>, Vec<Problem>) {
    let entries = match fs::read_dir(folder).map_err(TextError::Io) {
        Ok(entries) => entries.take(MAX_FILES).flatten(),
        Err(error) if error.is_missing() || cfg!(target_family = "wasm") => {
            return Default::default();
        }
        Err(error) => return (Vec::new(), vec![error.problem(folder)]),
    };
    let is_visible = |entry: &fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let mut paths: Vec<_> = entries.filter(is_visible).map(|entry| entry.path()).collect();
    sort_packs(&mut paths);
    let (mut packs, loose): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| path.is_dir());

    packs.retain(|pack| !pack.join(PACK_OFF_FILE).exists());

    let own_pack = folder.join("mine");
    let mut misplaced = MisplacedFileSearch::for_pack(&own_pack);
    for path in &loose {
        misplaced.search(path);
    }
    let mut problems = misplaced.problems;
    if let Some(first) = packs.get(MAX_PACKS) {
        let message =
            format!("this pack and those after it are over the limit of {MAX_PACKS} packs");
        problems.push(Problem::about(first.display().to_string(), message, "remove some"));
    }
    packs.truncate(MAX_PACKS);
    (packs, problems)
}

/// As much of what was read as passes every check.
fn salvage(
    read: (Vec<SourceFile>, Vec<Problem>),
    last_good: Option<&Arc<Content>>,
    checks: &[ContentCheck],
) -> LoadedContent {
    let (mut files, mut problems) = read.clone();
    let is_unreadable = |file: &&SourceFile| {
        file.path.as_ref().is_some_and(|path| problems.iter().any(|it| it.file == *path))
    };
    let earlier = last_good.into_iter().flat_map(|content| content.sources.layers());
    files.extend(earlier.filter(is_unreadable).cloned());
    for round in 0..MAX_ROUNDS {
        let (content, found) = assemble(&files, checks);
        if found.is_empty() {
            let content = Arc::new(content);
            return LoadedContent { content, problems: Problems(problems), read };
        }
        let broken: BTreeSet<_> = found.iter().map(|problem| problem.file.as_str()).collect();
        let is_broken = |file: &SourceFile| broken.contains(file.label().as_str());
        // Mending its base may be all that it takes.
        let waits_for_base = |file: &SourceFile| {
            round == 0
                && content.sources.bases_of(file).is_ok_and(|it| it.into_iter().any(is_broken))
        };
        let repair = |file: SourceFile| {
            if !is_broken(&file) || waits_for_base(&file) {
                return Some(file);
            }
            let earlier = last_good?.sources.layers().find(|it| it.is_version_of(&file))?;
            (earlier.text != file.text).then(|| earlier.clone())
        };
        files = files.into_iter().filter_map(repair).collect();
        let new_problems: Vec<_> =
            found.into_iter().filter(|problem| !problems.contains(problem)).collect();
        // Sorted only within a round, so that a cause comes before what follows from it.
        problems.extend(Problems::sorted(new_problems).0);
    }
    // No one file is to blame: a larger orb, say, that fits no map.
    let content = last_good.cloned().unwrap_or_else(|| Arc::new(Content::shipped()));
    LoadedContent { content, problems: Problems(problems), read }
}
