//! Adding to the user's packs. Whatever is added has been checked, and no file is ever overwritten.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use bankshot_content::{
    ContentKind, ContentLoader, KEPT_PACK, Problem, Problems, SourceFile, Sources, assemble,
    decode_text, file_name, pack_around, pack_version, read_file,
};
use bankshot_sharing::{Bundle, CodeError, author_of, is_file_name, name_of, slug};

use super::{
    archive::{MAX_ZIP_BYTES, read_zip},
    incoming::IncomingPack,
    stored::StoredPack,
};
use crate::{PackError, StoreError, files, toml_file};

/// The pack of the modes that are saved in the lobby.
pub const HOUSE_RULES_PACK: &str = "house-rules";

/// A definition that is now among the user's content.
#[derive(Clone, Debug)]
pub struct Kept {
    /// Under the id that it has here. It has a path, unless the game ships it.
    pub file: SourceFile,
    pub name: String,
    pub author: Option<String>,
    /// None, if all of it was there already.
    pub new_files: usize,
}

#[derive(Clone, Debug)]
pub struct InstalledPack {
    pub pack: StoredPack,
    /// Otherwise a pack with the same files was there already.
    pub is_new: bool,
    /// That pack was off, and is now on.
    pub was_off: bool,
    pub shared_ids: Vec<SharedId>,
    /// The paths of the .toml files that were left out.
    pub skipped: Vec<String>,
}

/// An id for which another pack that is on has a different file.
#[derive(Clone, Debug)]
pub struct SharedId {
    /// Such as `maps/yard.toml`.
    pub label: String,
    /// The names of the pack whose file is played, and of the one that gives way.
    pub played: String,
    pub hidden: String,
}

#[derive(Clone, Debug)]
pub enum Installed {
    /// One for each share code.
    Kept(Vec<Kept>),
    Pack(InstalledPack),
}

pub struct PackLibrary {
    folder: PathBuf,
    /// Without what flags add, which will not be there the next time.
    loader: ContentLoader,
}

impl PackLibrary {
    pub fn of(loader: &ContentLoader) -> Result<Self, PackError> {
        let folder = loader.packs.clone().ok_or(PackError::NoHome)?;
        let loader = ContentLoader { folders: Vec::new(), map_file: None, ..loader.clone() };
        Ok(Self { folder, loader })
    }

    /// Saves in `pack` those of the bundle's files that the user lacks, under ids that are free.
    pub fn keep(&self, bundle: &Bundle, pack: &str) -> Result<Kept, PackError> {
        all_or_nothing(|saved| self.save_bundle(bundle, pack, saved))
    }

    fn save_bundle(
        &self,
        bundle: &Bundle,
        pack: &str,
        saved: &mut Vec<PathBuf>,
    ) -> Result<Kept, PackError> {
        let (pack, all) = (StoredPack::at(self.folder.join(pack)), StoredPack::all(&self.folder));
        let mut present = self.loader.read().0;
        if !pack.is_on {
            present.extend(pack.read());
        }
        let existing = over_shipped(&present);
        let merged = bundle.merge(&existing, |kind, id| all.iter().any(|it| it.has(kind, id)));
        if !merged.new_files.is_empty() {
            self.check(&present, &merged.new_files)?;
        }

        let path_of = |file: &SourceFile| pack.folder.join(file.label());
        for file in &merged.new_files {
            toml_file::save(&path_of(file), &file.text)?;
            saved.push(path_of(file));
        }
        pack.set_on(true).map_err(|cause| unwritable(&pack.folder, cause))?;

        let main = merged.main;
        let path = Some(path_of(&main).display().to_string());
        let file =
            existing.get(main.kind, &main.id).cloned().unwrap_or(SourceFile { path, ..main });
        let new_files = merged.new_files.len();
        Ok(Kept { name: name_of(&file), author: author_of(&file), file, new_files })
    }

    /// Saves it under `name`, with a number if that is taken.
    pub fn install(&self, incoming: &IncomingPack, name: &str) -> Result<InstalledPack, PackError> {
        let new_files: Vec<_> = incoming.files().cloned().collect();
        if new_files.is_empty() {
            return Err(PackError::Empty);
        }
        let all = StoredPack::all(&self.folder);
        let same = all.iter().find(|it| it.name() != KEPT_PACK && holds_just(it, &new_files));
        let folder = same.map_or_else(|| self.free_folder(name, &all), |it| it.folder.clone());
        let saved = if let Some(same) = same {
            same.set_on(true)
        } else {
            self.check(&self.loader.read().0, &new_files)?;
            files::save_folder(&folder, new_files.iter().map(|it| (it.label(), &*it.text)))
        };
        saved.map_err(|cause| unwritable(&folder, cause))?;
        let pack = StoredPack::at(folder);
        Ok(InstalledPack {
            is_new: same.is_none(),
            was_off: same.is_some_and(|it| !it.is_on),
            shared_ids: self.shared_ids(&pack, &new_files),
            skipped: incoming.skipped().to_vec(),
            pack,
        })
    }

    fn shared_ids(&self, pack: &StoredPack, own_files: &[SourceFile]) -> Vec<SharedId> {
        let (mut shared, mut is_past_it) = (Vec::new(), false);
        for other in StoredPack::all(&self.folder).iter().filter(|other| other.is_on) {
            is_past_it |= other.folder == pack.folder;
            let (played, hidden) = if is_past_it { (other, pack) } else { (pack, other) };
            for theirs in other.read() {
                let differs = |own: &SourceFile| {
                    (own.kind, &own.id) == (theirs.kind, &theirs.id) && own.text != theirs.text
                };
                // Several packs' tunings and the like add up.
                if !theirs.kind.has_one_file() && own_files.iter().any(differs) {
                    let label = format!("{}/{}.toml", theirs.kind.folder(), theirs.id);
                    shared.push(SharedId { label, played: played.name(), hidden: hidden.name() });
                }
            }
        }
        shared
    }

    /// A folder, or any file that [`install_bytes`](Self::install_bytes) takes. A content file
    /// brings what it needs of the pack that it is in.
    pub fn install_path(&self, path: &Path) -> Result<Installed, PackError> {
        if path.is_dir() {
            let folder = bankshot_content::resolve_links(path);
            let incoming = IncomingPack::from_folder(&folder)?;
            return Ok(Installed::Pack(self.install(&incoming, &file_name(&folder))?));
        }
        let mut bytes = Vec::new();
        files::open(path)
            .and_then(|file| file.take(MAX_ZIP_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| PackError::unreadable(&path.to_string_lossy(), cause.into()))?;
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) {
            let bundle = gather_file(path, &Sources::shipped())?;
            return self.install_bundle(&bundle);
        }
        self.install_bytes(&file_name(path), &bytes)
    }

    /// A zip, a content file, or a text with a share code in it.
    pub fn install_bytes(&self, file_name: &str, bytes: &[u8]) -> Result<Installed, PackError> {
        let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
        if extension.eq_ignore_ascii_case("zip") || bytes.starts_with(b"PK\x03\x04") {
            return Ok(Installed::Pack(self.install(&read_zip(bytes)?, stem)?));
        }
        let mut incoming = IncomingPack::default();
        incoming.add(file_name, bytes)?;
        if let Some(file) = incoming.files().next() {
            return self.install_bundle(&Bundle::gather(file, &Sources::default()));
        }
        match Bundle::find_all(&decode_text(bytes).map_err(|_| PackError::UnknownFile)?) {
            Err(CodeError::NotFound) => Err(PackError::UnknownFile),
            found => self.keep_all(&found?),
        }
    }

    pub fn keep_all(&self, bundles: &[Bundle]) -> Result<Installed, PackError> {
        all_or_nothing(|saved| {
            let kept = bundles.iter().map(|bundle| self.save_bundle(bundle, KEPT_PACK, saved));
            kept.collect::<Result<_, _>>().map(Installed::Kept)
        })
    }

    /// A file that can only replace a shipped one becomes a pack, which can be turned off again.
    fn install_bundle(&self, bundle: &Bundle) -> Result<Installed, PackError> {
        let main = bundle.main();
        if Bundle::can_hold(main.kind) {
            return self.keep_all(std::slice::from_ref(bundle));
        }
        let mut incoming = IncomingPack::default();
        incoming.add(&main.label(), main.text.as_bytes())?;
        Ok(Installed::Pack(self.install(&incoming, main.kind.folder())?))
    }

    /// Fails if a new file has a problem, or gives another file one.
    fn check(&self, present: &[SourceFile], new_files: &[SourceFile]) -> Result<(), PackError> {
        let mut problems = assemble(present.iter().chain(new_files), self.loader.checks).1;
        let is_in_new_file = |it: &Problem| new_files.iter().any(|file| file.label() == it.file);
        if !problems.iter().all(is_in_new_file) {
            let known = assemble(present, self.loader.checks).1;
            problems
                .retain(|it| is_in_new_file(it) || !known.iter().any(|old| old.is_same_fault(it)));
        }
        if problems.is_empty() {
            Ok(())
        } else {
            Err(PackError::Problems(Problems::sorted(problems)))
        }
    }

    fn free_folder(&self, name: &str, packs: &[StoredPack]) -> PathBuf {
        let mut stem = slug(name);
        // A folder that is named after a kind would be read as that kind's.
        if !is_file_name(&stem) || ContentKind::from_folder(&stem).is_some() {
            stem = slug(&format!("{stem} pack"));
        }
        // It must be laid over every earlier version, even if the first has been deleted.
        let version = |pack: &StoredPack| {
            let name = pack.name().to_lowercase();
            let (own_stem, number) = if name == stem { (&*name, 1) } else { pack_version(&name) };
            (own_stem == stem).then_some(number)
        };
        let newest = packs.iter().filter_map(version).max().unwrap_or(0);
        let is_free = |name: &String| {
            ![KEPT_PACK, HOUSE_RULES_PACK].contains(&name.as_str())
                && packs.iter().all(|pack| pack.name().to_lowercase() != *name)
                && !files::exists(&self.folder.join(name))
        };
        let name = files::numbered_names(&stem).skip(newest as usize).find(is_free);
        // A number that high is no version, and any free name will do.
        let name = name.or_else(|| files::numbered_names(&stem).find(is_free)).unwrap_or_default();
        self.folder.join(name)
    }
}

/// The content file at `path`, with what it needs of the pack that it is in and of `sources`.
pub fn gather_file(path: &Path, sources: &Sources) -> Result<Bundle, PackError> {
    let file = read_file(path, None).map_err(|it| PackError::Problems(Problems(vec![it])))?;
    let mut sources = sources.clone();
    for neighbor in pack_around(path).map(|pack| StoredPack::at(pack).read()).unwrap_or_default() {
        sources.lay(neighbor).ok();
    }
    Ok(Bundle::gather(&file, &sources))
}

/// If `save` fails, this removes the files that it has listed as saved.
fn all_or_nothing<T>(
    save: impl FnOnce(&mut Vec<PathBuf>) -> Result<T, PackError>,
) -> Result<T, PackError> {
    let mut saved = Vec::new();
    let outcome = save(&mut saved);
    if outcome.is_err() {
        for path in saved {
            files::remove(&path).ok();
        }
    }
    outcome
}

/// A file that is past a limit is left out, as it is by the loader.
fn over_shipped(files: &[SourceFile]) -> Sources {
    let mut sources = Sources::shipped();
    for file in files {
        sources.lay(file.clone()).ok();
    }
    sources
}

fn holds_just(pack: &StoredPack, files: &[SourceFile]) -> bool {
    let is_wanted = |own: SourceFile| files.contains(&SourceFile { path: None, ..own });
    pack.files.len() == files.len()
        && pack.read().into_iter().map(is_wanted).filter(|&it| it).count() == files.len()
}

fn unwritable(path: &Path, cause: std::io::Error) -> PackError {
    StoreError::Unwritable { path: path.to_owned(), cause }.into()
}
