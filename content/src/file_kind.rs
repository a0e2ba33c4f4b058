//! Tells what a file is, by its name, its folder or its keys.

use std::path::Path;

use crate::{ContentKind, fields::parse_leniently};

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Editors and macOS leave such files about.
pub(crate) fn is_hidden(path: &Path) -> bool {
    file_name(path).starts_with(['.', '~', '#'])
}

pub(crate) fn is_notepad_name(path: &Path) -> bool {
    file_name(path).to_lowercase().ends_with(".toml.txt")
}

pub(crate) fn kind_of_folder(path: &Path) -> Option<ContentKind> {
    ContentKind::from_folder(&file_name(path))
}

/// For each key in the text that only one kind has, that kind.
pub(crate) fn kinds_by_keys(text: &str) -> Vec<ContentKind> {
    const TELLING_KEYS: &[(&str, ContentKind)] = &[
        ("spawns", ContentKind::Map),
        ("walls", ContentKind::Map),
        ("size", ContentKind::Map),
        ("rounds", ContentKind::Weapon),
        ("reload", ContentKind::Weapon),
        ("kind", ContentKind::Weapon),
        ("life", ContentKind::Weapon),
        ("slash", ContentKind::Weapon),
        ("weapons", ContentKind::Kit),
        ("pack", ContentKind::Drone),
        ("brood", ContentKind::Drone),
        ("hint", ContentKind::Drone),
        ("rule", ContentKind::Mode),
        ("effect", ContentKind::PowerUp),
        ("directions", ContentKind::Skill),
        ("body", ContentKind::Appearance),
        ("outline", ContentKind::Body),
        ("accent", ContentKind::Palette),
        ("graph", ContentKind::Sound),
        ("variants", ContentKind::Sound),
        ("bpm", ContentKind::Music),
    ];
    let (table, _) = parse_leniently(text);
    let told = TELLING_KEYS.iter().filter(|(key, _)| table.contains_key(*key));
    told.map(|&(_, kind)| kind).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Sources;

    #[test]
    fn no_shipped_file_is_taken_for_another_kind_outside_its_folder() {
        for file in Sources::shipped().files() {
            let guess = kinds_by_keys(&file.text).first().copied();
            let must_be_known =
                matches!(file.kind, ContentKind::Weapon | ContentKind::Kit | ContentKind::Drone);
            assert!(guess == Some(file.kind) || (guess.is_none() && !must_be_known), "{}", file.id);
        }
    }
}
