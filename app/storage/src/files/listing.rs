//! What is known of a file without reading it.

use std::{path::PathBuf, time::Duration};

/// The most that is listed of one folder.
pub(super) const MAX_LISTED: usize = 100_000;

#[derive(Clone, Debug)]
pub struct ListedFile {
    pub path: PathBuf,
    pub bytes: u64,
    /// Since 1970, or zero if that is not known.
    pub modified: Duration,
}
