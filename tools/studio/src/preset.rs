//! The sounds that a new one can start from, and where a new one is saved.

use std::path::PathBuf;

use bankshot_content::{ContentKind, ContentLoader, SourceFile};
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
    let is_pack = |folder: &&PathBuf| {
        folder.file_name().and_then(|name| ContentKind::from_folder(name.to_str()?)).is_none()
    };
    let pack = loader.folders.iter().rfind(is_pack).cloned();
    let pack = pack.or_else(|| Some(loader.packs.as_ref()?.join(OWN_PACK)));
    file.path.as_ref().map(PathBuf::from).or_else(|| Some(pack?.join(file.label())))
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
