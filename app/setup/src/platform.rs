//! What the platform can do. The entry point says, and the screens ask nothing else.

use std::{fmt::Debug, path::PathBuf};

use bankshot_link::Ticket;

#[derive(Clone, Copy, Debug)]
pub struct Platform {
    /// The page that the game runs in. Such a game cannot quit, has no local network, and has no
    /// folders that its player could open.
    pub page: Option<&'static dyn WebPage>,
    /// What the key that is held for shortcuts is called.
    pub shortcut_key: &'static str,
}

impl Platform {
    pub const NATIVE: Self =
        Self { page: None, shortcut_key: if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" } };

    pub fn is_native(self) -> bool {
        self.page.is_none()
    }
}

/// What a browser does for the game.
pub trait WebPage: Debug + Sync {
    /// Says where a reload should lead. It is called only when that changes.
    fn set_location(&self, location: &PageLocation);

    /// Whether the system has a share sheet.
    fn can_share(&self) -> bool;

    fn share(&self, link: &str);

    fn download(&self, name: &str, bytes: &[u8]);

    /// Lets the player choose files. No more than `max_bytes` and one is read of them.
    fn ask_for_upload(&self, kind: UploadKind, max_bytes: usize);

    /// The files, once they have been chosen and read.
    fn take_upload(&self, kind: UploadKind) -> Option<Vec<UploadedFile>>;
}

/// Where the player is. In any room, the screen is kept awake.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum PageLocation {
    #[default]
    Menus,
    /// A room that would end with the page.
    OwnRoom,
    /// A room that would go on without it.
    SharedRoom(Ticket),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UploadKind {
    Map,
    Replay,
    PackZip,
    PackFolder,
}

#[derive(Clone, Debug)]
pub struct UploadedFile {
    /// Its name, and any folders that were chosen with it.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}
