//! The sounds that a new one can start from, and where a new one is saved.

use std::path::{Path, PathBuf};

use bankshot_content::{ContentKind, ContentLoader, SourceFile, Sources, kind_of_folder};
use bankshot_sharing::is_file_name;
use bankshot_storage::{files, packs::turn_on_pack_around};
use clap::ValueEnum;

/// Where a file is saved when no pack was named.
const OWN_PACK: &str = "studio";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Preset {
    Laser,
    Explosion,
    Pickup,
    PowerUp,
    Hit,
    Jump,
    Blip,
    Loop,
    Music,
}

impl Preset {
    pub fn file(self, id: &str) -> SourceFile {
        let text = match self {
            Self::Laser => include_str!("presets/laser.toml"),
            Self::Explosion => include_str!("presets/explosion.toml"),
            Self::Pickup => include_str!("presets/pickup.toml"),
            Self::PowerUp => include_str!("presets/power-up.toml"),
            Self::Hit => include_str!("presets/hit.toml"),
            Self::Jump => include_str!("presets/jump.toml"),
            Self::Blip => include_str!("presets/blip.toml"),
            Self::Loop => include_str!("presets/loop.toml"),
            Self::Music => include_str!("presets/music.toml"),
        };
        let kind = if self == Self::Music { ContentKind::Music } else { ContentKind::Sound };
        SourceFile::new(kind, id, text)
    }
}

/// Where `file` is saved: where it was read, or else in the last pack that a flag named, or else
/// among the player's packs.
pub(crate) fn save_path(loader: &ContentLoader, file: &SourceFile) -> Option<PathBuf> {
    let is_pack = |folder: &&PathBuf| kind_of_folder(folder).is_none();
    let pack = loader.folders.iter().rfind(is_pack).cloned();
    let pack = pack.or_else(|| Some(loader.packs.as_ref()?.join(OWN_PACK)));
    file.path.as_ref().map(PathBuf::from).or_else(|| Some(pack?.join(file.label())))
}

/// Saves a sound's `text` so that the game plays it.
pub(crate) fn save(path: &Path, text: &str) -> anyhow::Result<()> {
    files::save_text(path, text)?;
    Ok(turn_on_pack_around(path)?)
}

/// Why no new sound can have this file's id, if so.
pub(crate) fn name_problem(file: &SourceFile) -> Option<String> {
    if !is_file_name(&file.id) {
        return Some("not every system can show a file of that name".to_owned());
    }
    Sources::default().lay(file.clone()).err().map(|problem| problem.fix)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use bankshot_audio::{Clip, check, clip::ClipOptions, clip::TOLERANCE_LU};
    use bankshot_content::assemble;

    use super::*;
    use crate::{ClipMeasurements, find};

    #[test]
    fn each_is_a_good_file_at_its_groups_level() {
        for preset in Preset::value_variants() {
            let (content, problems) = assemble([&preset.file("new")], &[check]);
            assert_eq!(problems, [], "{preset:?}");
            let content = Arc::new(content);
            let subject = find(&content, "new", None).unwrap();
            let options = ClipOptions { seconds: Some(3.0), ..ClipOptions::default() };
            let clip = Clip::render(&content, subject, &options).unwrap();
            let it = ClipMeasurements::of(&content, subject, &clip);
            let apart = it.loudness_lufs - it.group_lufs;
            assert!(apart.abs() < TOLERANCE_LU && it.true_peak_db < -1.0, "{preset:?}: {it}");
        }
    }
}
