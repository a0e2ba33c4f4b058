//! What the platform can do. The entry point says, and the screens ask nothing else.

#[derive(Clone, Copy, Debug)]
pub struct Platform {
    /// A browser all but stops a tab that is out of sight, so it hosts for nobody.
    pub can_host: bool,
    pub can_quit: bool,
    pub has_local_network: bool,
    /// The editor, replays and the doctor need real folders.
    pub has_files: bool,
    /// What the key that is held for shortcuts is called.
    pub shortcut_key: &'static str,
}

impl Platform {
    pub const NATIVE: Self = Self {
        can_host: true,
        can_quit: true,
        has_local_network: true,
        has_files: true,
        shortcut_key: if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" },
    };

    pub const BROWSER: Self = Self {
        can_host: false,
        can_quit: false,
        has_local_network: false,
        has_files: false,
        shortcut_key: "Ctrl",
    };
}
