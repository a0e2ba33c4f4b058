//! Tells what a file is, by its name, its folder or its keys.

use std::path::Path;

use crate::{ContentKind, Sources, fields::parse_leniently};

/// The last part of `path`, as text.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Editors and macOS leave such files about.
pub fn is_hidden(path: &Path) -> bool {
    file_name(path).starts_with(['.', '~', '#'])
}

pub(crate) fn is_notepad_name(path: &Path) -> bool {
    file_name(path).to_lowercase().ends_with(".toml.txt")
}

pub fn kind_of_folder(path: &Path) -> Option<ContentKind> {
    ContentKind::from_folder(&file_name(path))
}

/// What a text defines, if its keys tell.
pub fn kind_of_text(text: &str) -> Option<ContentKind> {
    kinds_by_keys(text).first().copied()
}

/// For each key in the text that only one kind has, that kind. With none, its base may tell.
pub(crate) fn kinds_by_keys(text: &str) -> Vec<ContentKind> {
    const TELLING_KEYS: &[(ContentKind, &[&str])] = &[
        (ContentKind::Tuning, &["timing"]),
        (ContentKind::Card, &["gun", "shot", "stacks"]),
        (ContentKind::Map, &["spawns", "walls", "size"]),
        (ContentKind::Weapon, &["rounds", "reload", "kind", "life", "slash"]),
        (ContentKind::Kit, &["weapons"]),
        (ContentKind::Drone, &["pack", "brood", "hint"]),
        (ContentKind::Mode, &["rule"]),
        (ContentKind::PowerUp, &["effect"]),
        (ContentKind::Skill, &["directions", "blind"]),
        (ContentKind::Appearance, &["body"]),
        (ContentKind::Body, &["outline"]),
        (ContentKind::Palette, &["accent"]),
        (ContentKind::Sound, &["graph", "variants"]),
        (ContentKind::Music, &["bpm"]),
        (ContentKind::Material, &["shots", "orbs", "fling", "shot_speed", "breaks"]),
        (ContentKind::Floor, &["grip", "carries"]),
    ];
    let (table, _) = parse_leniently(text);
    let keys =
        TELLING_KEYS.iter().flat_map(|&(kind, keys)| keys.iter().map(move |&key| (kind, key)));
    let mut kinds: Vec<_> =
        keys.filter(|&(_, key)| table.contains_key(key)).map(|(kind, _)| kind).collect();
    if kinds.is_empty() {
        let base = table.get("extends").and_then(|id| id.get_ref().as_str());
        kinds.extend(base.and_then(kind_of_shipped_id));
    }
    kinds
}

/// If just one kind has it.
fn kind_of_shipped_id(id: &str) -> Option<ContentKind> {
    let shipped = Sources::shipped();
    let mut kinds = ContentKind::ALL.iter().filter(|&&kind| shipped.get(kind, id.trim()).is_some());
    let first = *kinds.next()?;
    if kinds.next().is_none() { Some(first) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_with_no_telling_key_is_of_its_bases_kind_if_that_is_plain() {
        assert_eq!(kinds_by_keys("extends = 'blaster'\nspeed = 3"), [ContentKind::Weapon]);
        assert_eq!(kinds_by_keys("extends = 'pinball'"), []);
    }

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
