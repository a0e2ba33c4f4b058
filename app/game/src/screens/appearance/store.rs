//! The pack that holds the palettes which the player has made.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bankshot_content::{CatalogEntry, Color, Content, ContentKind, Palette};
use bankshot_storage::{
    UserFolders,
    files::{self, exists, read_content},
    toml_file,
};
use toml_edit::DocumentMut;

const PACK: &str = "my-palettes";

pub(super) struct PaletteDraft {
    /// The id of a palette on the shelf.
    pub(super) replaces: Option<String>,
    pub(super) name: String,
    pub(super) color: Color,
    pub(super) accent: Color,
}

/// An account with no home folder has nowhere to keep one.
pub(super) struct PaletteStore(Option<PathBuf>);

impl PaletteStore {
    pub(super) fn new(folders: Option<&UserFolders>) -> Self {
        Self(folders.map(|folders| folders.packs().join(PACK).join(ContentKind::Palette.folder())))
    }

    pub(super) fn holds(&self, palette: &CatalogEntry<Palette>) -> bool {
        self.path_of(palette).is_some()
    }

    fn path_of<'a>(&self, palette: &'a CatalogEntry<Palette>) -> Option<&'a Path> {
        let path = Path::new(palette.file.path.as_ref()?);
        (path.parent() == self.0.as_deref()).then_some(path)
    }

    /// Returns the palette's id. A new one never takes the place of another, or of any file.
    pub(super) fn save(&self, draft: &PaletteDraft, content: &Content) -> Result<String> {
        let folder = self.0.as_ref().context("there is no home folder to save it in")?;
        let old = draft.replaces.as_ref().and_then(|id| content.palettes.find(id).ok());
        let old = old.map(|id| &content.palettes[id]);
        let old = old.and_then(|old| Some((old.id(), self.path_of(old).filter(|it| exists(it))?)));
        let (id, path, mut file) = match old {
            Some((id, path)) => (id.to_owned(), path.to_owned(), reopen(path)?),
            None => {
                let is_taken = |id: &str| content.palettes.find(id).is_ok();
                let free = files::free_file(folder, &draft.name, ContentKind::Palette, is_taken);
                let (id, path) = free.context("too many palettes have this name")?;
                (id, path, DocumentMut::new())
            }
        };
        file["name"] = toml_edit::value(&draft.name);
        file["color"] = toml_edit::value(draft.color.to_hex());
        file["accent"] = toml_edit::value(draft.accent.to_hex());
        toml_file::save(&path, &file.to_string())?;
        bankshot_storage::packs::turn_on_pack_around(&path)?;
        Ok(id)
    }
}

/// The file as it is now, so that the player's comments and other keys stay.
fn reopen(path: &Path) -> Result<DocumentMut> {
    let text = read_content(path, ContentKind::Palette).ok().map(|file| file.text);
    let file = text.and_then(|text| text.parse().ok());
    file.with_context(|| format!("cannot read {}, so it is left as it is", path.display()))
}

#[cfg(test)]
mod tests {
    use std::{fs, sync::Arc};

    use bankshot_content::ContentLoader;
    use tempfile::TempDir;

    use super::*;

    fn store() -> (TempDir, PaletteStore) {
        let packs = tempfile::tempdir().unwrap();
        let store = PaletteStore(Some(packs.path().join(PACK).join("palettes")));
        (packs, store)
    }

    fn load(packs: &TempDir) -> Arc<Content> {
        let loader = ContentLoader {
            packs: Some(packs.path().to_owned()),
            ..ContentLoader::new(bankshot_setup::CHECKS)
        };
        let loaded = loader.load().unwrap();
        assert_eq!(loaded.problems.0, []);
        loaded.content
    }

    fn draft(name: &str, replaces: Option<&str>) -> PaletteDraft {
        let (color, accent) = (Color::rgb(0x12_80ff), Color::rgb(0xff_ee00));
        PaletteDraft { replaces: replaces.map(str::to_owned), name: name.to_owned(), color, accent }
    }

    #[test]
    fn any_name_makes_a_palette_that_loads_and_replaces_no_other() {
        let ((packs, store), shipped) = (store(), Content::shipped());
        let names = ["Aqua", "Aqua", "../../\"up\"\\", "NUL", "夕焼け", "!?"];
        let ids = names.map(|name| store.save(&draft(name, None), &shipped).unwrap());
        assert_eq!(ids, ["aqua-2", "aqua-3", "up", "my-palette-nul", "夕焼け", "my-palette"]);

        let content = load(&packs);
        for (id, name) in ids.iter().zip(names) {
            let palette = &content.palettes[content.palettes.find(id).unwrap()];
            assert_eq!((&*palette.name, palette.color), (name, Color::rgb(0x12_80ff)));
            assert!(store.holds(palette));
        }
        assert!(!store.holds(&content.palettes[content.palettes.find("aqua").unwrap()]));
    }

    #[test]
    fn a_change_keeps_the_players_comments_and_never_overwrites_a_broken_file() {
        let (packs, store) = store();
        let path = store.0.as_ref().unwrap().join("dusk.toml");
        files::save(&path, b"# For Ada\ncolor = '#aa00ff'\n").unwrap();
        let (content, change) = (load(&packs), draft("Dawn", Some("dusk")));
        assert_eq!(store.save(&change, &content).unwrap(), "dusk");
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.starts_with("# For Ada\ncolor = \"#1280ff\""), "{text}");

        fs::write(&path, "color = '").unwrap();
        assert!(store.save(&change, &content).unwrap_err().to_string().contains("left as it is"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "color = '");
    }
}
