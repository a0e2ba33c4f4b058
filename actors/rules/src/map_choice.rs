//! Which arena a room plays: one of the content's, or a generated one.

use bankshot_content::{Content, Id, MAX_SEATS, Map, UnknownId};
use serde::{Deserialize, Serialize};

/// The word for a generated arena in flags and files, alone or before a dash and a seed.
pub(crate) const RANDOM_ID: &str = "random";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MapChoice {
    File(Id<Map>),
    /// The arena of this seed.
    Generated(u32),
    /// A new generated arena for each match, of a size that suits the room.
    Random,
}

impl From<Id<Map>> for MapChoice {
    fn from(id: Id<Map>) -> Self {
        Self::File(id)
    }
}

impl MapChoice {
    /// Reads an id, `random` or `random-N`. A file of such a name comes first.
    pub fn find(word: &str, content: &Content) -> Result<Self, UnknownId> {
        content.maps.find(word).map(Self::File).or_else(|unknown| {
            let word = word.trim().to_lowercase();
            let seed =
                word.strip_prefix(RANDOM_ID).and_then(|rest| rest.strip_prefix('-')?.parse().ok());
            match seed {
                _ if word == RANDOM_ID => Ok(Self::Random),
                Some(seed) => Ok(Self::Generated(seed)),
                None => Err(unknown.or("`random`, or `random-N` with N up to 4294967295")),
            }
        })
    }

    /// The word that [`find`](Self::find) takes.
    pub fn id(self, content: &Content) -> String {
        match self {
            Self::File(id) => content.maps[id].id().to_owned(),
            Self::Generated(seed) => format!("{RANDOM_ID}-{seed}"),
            Self::Random => RANDOM_ID.to_owned(),
        }
    }

    pub fn file(self) -> Option<Id<Map>> {
        if let Self::File(id) = self { Some(id) } else { None }
    }

    pub fn seats(self, content: &Content) -> usize {
        self.file().map_or(MAX_SEATS, |id| content.maps[id].seats)
    }

    /// What it is called in `new` content, if it still exists.
    pub(crate) fn carried_over(self, old: &Content, new: &Content) -> Option<Self> {
        self.file().map_or(Some(self), |id| new.maps.carry_over(id, &old.maps).map(Self::File))
    }
}
