//! One content file as text, and what kind of thing it defines.

use std::{iter, ops::Range, path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

/// How a first line tells a text editor where the file's schema is.
pub(crate) const SCHEMA_DIRECTIVE: &str = "#:schema ";

macro_rules! kinds {
    ($($kind:ident: $word:literal, $folder:literal, $noun:literal;)*) => {
        /// What a file defines. Each kind has a folder of its own.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum ContentKind { $($kind),* }

        impl ContentKind {
            pub const ALL: &[ContentKind] = &[$(ContentKind::$kind),*];

            /// What commands and schemas call it.
            pub fn word(self) -> &'static str {
                match self { $(ContentKind::$kind => $word),* }
            }

            pub fn folder(self) -> &'static str {
                match self { $(ContentKind::$kind => $folder),* }
            }

            /// What messages call one definition of this kind.
            pub fn noun(self) -> &'static str {
                match self { $(ContentKind::$kind => $noun),* }
            }
        }
    };
}

kinds! {
    Weapon: "weapon", "weapons", "weapon";
    Kit: "kit", "kits", "kit";
    Map: "map", "maps", "map";
    Mode: "mode", "modes", "mode";
    PowerUp: "powerup", "powerups", "power-up";
    Drone: "drone", "drones", "drone";
    Skill: "skill", "skills", "skill";
    Appearance: "appearance", "appearances", "appearance";
    Body: "body", "bodies", "body";
    Palette: "palette", "palettes", "palette";
    Sound: "sound", "sounds", "sound";
    Tuning: "tuning", "tuning", "tuning";
    Effects: "effects", "effects", "effects file";
    Theme: "theme", "theme", "theme";
    Music: "music", "music", "piece of music";
    Mix: "mix", "mix", "mix file";
    Object: "object", "objects", "object";
    Material: "material", "materials", "material";
    Floor: "floor", "floors", "floor";
    Card: "card", "cards", "card";
}

impl ContentKind {
    /// Whether the game reads only its `game.toml`, of which a pack's holds just what it changes.
    pub fn has_one_file(self) -> bool {
        matches!(self, Self::Tuning | Self::Effects | Self::Theme | Self::Mix)
    }

    pub fn from_folder(name: &str) -> Option<ContentKind> {
        ContentKind::ALL.iter().copied().find(|kind| kind.folder().eq_ignore_ascii_case(name))
    }
}

/// One definition's text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    pub kind: ContentKind,
    pub id: String,
    pub text: Arc<str>,
    /// Where the file was read. A host keeps its paths to itself.
    #[serde(skip)]
    pub path: Option<String>,
    /// The files that it starts from, the nearest first. Only a catalog entry's file has them.
    #[serde(skip)]
    pub bases: Vec<SourceFile>,
}

impl SourceFile {
    pub fn new(kind: ContentKind, id: &str, text: &str) -> Self {
        // An id is trimmed wherever it is typed, so nothing could name one with a space at its end.
        Self {
            kind,
            id: id.trim().to_lowercase(),
            text: text.into(),
            path: None,
            bases: Vec::new(),
        }
    }

    /// The name that messages give this file.
    pub fn label(&self) -> String {
        self.path.clone().unwrap_or_else(|| format!("{}/{}.toml", self.kind.folder(), self.id))
    }

    /// Whether both have the same text, and so do their bases. A line that names a schema does not count.
    pub fn reads_like(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|it| it.with_offsets().map(|(file, _)| file.body()));
        ours.eq(theirs)
    }

    fn body(&self) -> &str {
        match self.text.strip_prefix(SCHEMA_DIRECTIVE) {
            Some(rest) => rest.split_once('\n').unwrap_or_default().1,
            None => &self.text,
        }
    }

    /// Which of this file and its bases a definition's `span` is in, and where in that one's text.
    pub fn locate(&self, span: Range<usize>) -> (&Self, Range<usize>) {
        let reached = self.with_offsets().take_while(|&(_, offset)| offset <= span.start);
        let (file, offset) = reached.last().unwrap_or((self, 0));
        (file, span.start - offset..span.end.saturating_sub(offset))
    }

    /// This file and its bases. Spans count bytes through all of them, with a gap after each.
    pub(crate) fn with_offsets(&self) -> impl Iterator<Item = (&Self, usize)> {
        iter::once(self).chain(&self.bases).scan(0, |next, file| {
            let offset = *next;
            *next += file.text.len() + 1;
            Some((file, offset))
        })
    }

    /// Whether it is the same file: one from the same path, or with no path, one with the same text.
    pub(crate) fn is_version_of(&self, other: &Self) -> bool {
        (self.kind, &self.id, &self.path) == (other.kind, &other.id, &other.path)
            && (self.path.is_some() || self.text == other.text)
    }
}

pub(crate) fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}
