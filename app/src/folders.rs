//! Where the game keeps what belongs to the user.

use std::path::{Path, PathBuf};

#[cfg(feature = "window")]
pub(crate) use crate::platform::save_text;
pub(crate) use crate::platform::{save, save_private};

#[derive(Clone, Debug)]
pub(crate) struct Folders {
    pub(crate) settings: PathBuf,
    data: PathBuf,
}

impl Folders {
    /// `BANKSHOT_HOME`, or else the platform's folders. An account with no home has none.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn find() -> Option<Self> {
        match std::env::var_os("BANKSHOT_HOME").filter(|home| !home.is_empty()) {
            Some(home) => Some(Self::at(home.as_ref())),
            None => directories::ProjectDirs::from("", "", "Bankshot").map(|dirs| Self {
                settings: dirs.config_dir().into(),
                data: dirs.data_dir().into(),
            }),
        }
    }

    /// In a browser, paths are only the keys of its storage.
    #[cfg(target_family = "wasm")]
    pub(crate) fn find() -> Option<Self> {
        Some(Self::at("bankshot".as_ref()))
    }

    /// Everything in one folder.
    pub(crate) fn at(home: &Path) -> Self {
        Self { settings: home.into(), data: home.into() }
    }

    pub(crate) fn packs(&self) -> PathBuf {
        self.data.join("packs")
    }

    #[cfg(feature = "window")]
    pub(crate) fn best_scores(&self) -> PathBuf {
        self.data.join("best-scores.toml")
    }

    /// What the map editor has not saved yet.
    #[cfg(feature = "window")]
    pub(crate) fn drafts(&self) -> PathBuf {
        self.data.join("drafts")
    }

    pub(crate) fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }

    #[cfg(feature = "window")]
    pub(crate) fn clips(&self) -> PathBuf {
        self.data.join("clips")
    }

    pub(crate) fn keys(&self) -> PathBuf {
        self.data.join("keys")
    }

    /// Holds the log file.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn logs(&self) -> PathBuf {
        self.data.join("logs")
    }

    pub(crate) fn known_hosts(&self) -> PathBuf {
        self.settings.join("known-hosts.txt")
    }

    pub(crate) fn recent_hosts(&self) -> PathBuf {
        self.data.join("recent-hosts.txt")
    }
}

/// An id and a path in `folder` for a new content file called `name`. Neither is in use.
#[cfg(feature = "window")]
pub(crate) fn free_file(
    folder: &Path,
    name: &str,
    kind: bankshot_content::Kind,
    is_taken: impl Fn(&str) -> bool,
) -> Option<(String, PathBuf)> {
    /// Windows cannot have a file of any of these names.
    const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
    let name = name.to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = words.collect::<Vec<_>>().join("-");
    let is_device = DEVICES.contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit()));
    let stem = if stem.is_empty() || is_device { format!("{}{stem}", kind.noun()) } else { stem };

    let numbered = (2..=u16::MAX).map(|number| format!("{stem}-{number}"));
    let ids = [stem.clone()].into_iter().chain(numbered).filter(|id| !is_taken(id));
    ids.map(|id| (folder.join(format!("{id}.toml")), id))
        .find_map(|(path, id)| (!crate::platform::exists(&path)).then_some((id, path)))
}
