//! Who may find a room.

use serde::{Deserialize, Serialize};

/// Who can find a room without being given its ticket or code, from the fewest to the most.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Visibility {
    /// Nobody.
    #[default]
    Private,
    /// Anyone on the local network.
    Local,
    /// Anyone.
    Public,
}

impl Visibility {
    pub const ALL: [Self; 3] = [Self::Private, Self::Local, Self::Public];
}
