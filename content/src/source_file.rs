//! One content file as text, and what kind of thing it defines.

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

macro_rules! kinds {
    ($($kind:ident: $folder:literal, $noun:literal;)*) => {
        /// What a file defines. Each kind has a folder of its own.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum ContentKind { $($kind),* }

        impl ContentKind {
            pub const ALL: &[ContentKind] = &[$(ContentKind::$kind),*];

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
    Weapon: "weapons", "weapon";
    Kit: "kits", "kit";
    Map: "maps", "map";
    Mode: "modes", "mode";
    PowerUp: "powerups", "power-up";
    Drone: "drones", "drone";
    Skill: "skills", "skill";
    Appearance: "appearances", "appearance";
    Body: "bodies", "body";
    Palette: "palettes", "palette";
    Sound: "sounds", "sound";
    Tuning: "tuning", "tuning";
    Effects: "effects", "effects file";
    Theme: "theme", "theme";
    Music: "music", "piece of music";
    Mix: "mix", "mix file";
    Object: "objects", "object";
    Material: "materials", "material";
    Floor: "floors", "floor";
    Card: "cards", "card";
}

impl ContentKind {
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
}

impl SourceFile {
    pub fn new(kind: ContentKind, id: &str, text: &str) -> Self {
        Self { kind, id: id.to_lowercase(), text: text.into(), path: None }
    }

    /// The name that messages give this file.
    pub fn label(&self) -> String {
        self.path.clone().unwrap_or_else(|| format!("{}/{}.toml", self.kind.folder(), self.id))
    }
}

pub(crate) fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}
