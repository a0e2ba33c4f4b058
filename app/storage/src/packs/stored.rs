//! A folder among the packs.

use std::{
    io,
    path::{Path, PathBuf},
};

use bankshot_content::{
    ContentKind, PACK_OFF_FILE, SourceFile, file_name, is_hidden, kind_of_folder, pack_around,
    sort_packs,
};

use super::archive::write_zip;
use crate::{UserFolders, files};

/// For [`ContentLoader::stored`](bankshot_content::ContentLoader::stored).
pub const STORED_CONTENT: Option<fn() -> Vec<SourceFile>> =
    if files::IS_FILE_SYSTEM { None } else { Some(files_of_packs_that_are_on) };

#[derive(Clone, Debug)]
pub struct StoredPack {
    pub folder: PathBuf,
    /// Its content files, which need not be readable.
    pub files: Vec<(ContentKind, PathBuf)>,
    pub is_on: bool,
}

impl StoredPack {
    /// In the order in which they are laid over each other.
    pub fn all(packs: &Path) -> Vec<Self> {
        let mut folders = files::list_folders(packs);
        folders.retain(|folder| !file_name(folder).starts_with('.'));
        sort_packs(&mut folders);
        folders.into_iter().map(Self::at).collect()
    }

    pub fn at(folder: PathBuf) -> Self {
        let mut found = Vec::new();
        // One kind's folder serves as a pack too.
        let is_one_kind = kind_of_folder(&folder).is_some();
        for inner in if is_one_kind { vec![folder.clone()] } else { files::list_folders(&folder) } {
            let Some(kind) = kind_of_folder(&inner) else { continue };
            for file in files::list(&inner) {
                let is_toml =
                    file.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
                if is_toml && !is_hidden(&file.path) {
                    found.push((kind, file.path));
                }
            }
        }
        found.sort();
        Self { is_on: !files::exists(&folder.join(PACK_OFF_FILE)), files: found, folder }
    }

    pub fn name(&self) -> String {
        file_name(&self.folder)
    }

    pub fn has(&self, kind: ContentKind, id: &str) -> bool {
        let id_of =
            |path: &Path| path.file_stem().map(|it| it.to_string_lossy().trim().to_lowercase());
        self.files.iter().any(|(own, path)| *own == kind && id_of(path).as_deref() == Some(id))
    }

    /// Those of its files that can be read.
    pub fn read(&self) -> Vec<SourceFile> {
        self.files.iter().filter_map(|(kind, path)| files::read_content(path, *kind).ok()).collect()
    }

    pub fn set_on(&self, is_on: bool) -> io::Result<()> {
        let marker = self.folder.join(PACK_OFF_FILE);
        match (is_on, files::exists(&marker)) {
            (true, true) => files::remove(&marker),
            (false, false) => files::save(&marker, b"Delete this file to turn the pack on.\n"),
            _ => Ok(()),
        }
    }

    /// With its files as they are, mistakes and all, since it may be the only copy of them.
    pub fn to_zip(&self) -> io::Result<Vec<u8>> {
        let open = |(kind, path): &(ContentKind, PathBuf)| {
            Ok((format!("{}/{}", kind.folder(), file_name(path)), files::open(path)?))
        };
        write_zip(&self.name(), self.files.iter().map(open))
    }
}

/// For a file that the user has just saved, and so expects to find in the game.
pub fn turn_on_pack_around(file: &Path) -> io::Result<()> {
    pack_around(file).map_or(Ok(()), |pack| StoredPack::at(pack).set_on(true))
}

fn files_of_packs_that_are_on() -> Vec<SourceFile> {
    let packs = UserFolders::find().map(|folders| folders.packs()).unwrap_or_default();
    StoredPack::all(&packs).iter().filter(|pack| pack.is_on).flat_map(StoredPack::read).collect()
}
