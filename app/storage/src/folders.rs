//! Where the game keeps what belongs to the user.

use std::path::{Path, PathBuf};

use bankshot_link::PeerKey;

#[derive(Clone, Debug)]
pub struct UserFolders {
    pub settings: PathBuf,
    /// Where a browser saves what friends send, and so where packs come from and go to.
    pub downloads: PathBuf,
    data: PathBuf,
}

impl UserFolders {
    /// `BANKSHOT_HOME`, or else the platform's folders. An account with no home has none.
    #[cfg(not(target_family = "wasm"))]
    pub fn find() -> Option<Self> {
        match std::env::var_os("BANKSHOT_HOME").filter(|home| !home.is_empty()) {
            Some(home) => Some(Self::at(home.as_ref())),
            None => directories::ProjectDirs::from("", "", "Bankshot").map(|dirs| Self {
                settings: dirs.config_dir().into(),
                downloads: directories::UserDirs::new()
                    .and_then(|user| Some(user.download_dir()?.to_owned()))
                    .unwrap_or_else(|| dirs.data_dir().join("downloads")),
                data: dirs.data_dir().into(),
            }),
        }
    }

    /// In a browser, paths are only the keys of its storage.
    #[cfg(target_family = "wasm")]
    pub fn find() -> Option<Self> {
        Some(Self::at("bankshot".as_ref()))
    }

    /// Everything in one folder.
    pub fn at(home: &Path) -> Self {
        Self { settings: home.into(), downloads: home.join("downloads"), data: home.into() }
    }

    pub fn packs(&self) -> PathBuf {
        self.data.join("packs")
    }

    pub fn best_scores(&self) -> PathBuf {
        self.data.join("best-scores.toml")
    }

    /// What the map editor has not saved yet.
    pub fn drafts(&self) -> PathBuf {
        self.data.join("drafts")
    }

    pub fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }

    pub fn clips(&self) -> PathBuf {
        self.data.join("clips")
    }

    pub fn keys(&self) -> PathBuf {
        self.data.join("keys")
    }

    /// The bans of the dedicated host that has this key. They mean nothing under another, where every
    /// room, and so every player's key, is different.
    pub fn bans(&self, host: PeerKey) -> PathBuf {
        self.data.join("bans").join(format!("{:.12}.toml", host.to_string()))
    }

    /// Holds the sockets through which dedicated hosts are controlled.
    pub fn admin(&self) -> PathBuf {
        self.data.join("admin")
    }

    /// Holds the log file.
    pub fn logs(&self) -> PathBuf {
        self.data.join("logs")
    }

    pub fn known_hosts(&self) -> PathBuf {
        self.settings.join("known-hosts.txt")
    }

    pub fn recent_hosts(&self) -> PathBuf {
        self.data.join("recent-hosts.txt")
    }
}
