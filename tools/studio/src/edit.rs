//! The two numbers of a sound or a piece that the studio changes.

use bankshot_audio::clip::ClipSource;
use bankshot_content::Content;
use toml_edit::{DocumentMut, Item, TomlError, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VolumeAndPitch {
    pub volume: f32,
    pub pitch_semitones: f32,
}

impl VolumeAndPitch {
    pub fn of(content: &Content, subject: ClipSource) -> Self {
        let (volume, pitch_semitones) = match subject {
            ClipSource::Sound(id) => {
                (content.sounds[id].volume, content.sounds[id].pitch_semitones)
            }
            ClipSource::Piece(id) => (content.music[id].volume, content.music[id].pitch_semitones),
        };
        Self { volume, pitch_semitones }
    }

    fn digits(self) -> [f64; 2] {
        [self.volume, self.pitch_semitones].map(|it| (f64::from(it) * 1000.0).round() / 1000.0)
    }

    /// A file's text with these values. Its comments and layout stay as they are.
    pub fn written_into(self, text: &str) -> Result<String, TomlError> {
        let mut file: DocumentMut = text.parse()?;
        let [volume, pitch] = self.digits();
        // A key that is left out would have the base's value, and not the default.
        let has_base = file.contains_key("extends");
        for (key, number, default) in [("volume", volume, 1.0), ("pitch", pitch, 0.0)] {
            match file.get_mut(key).and_then(Item::as_value_mut) {
                Some(old) if old.as_integer().is_some_and(|old| old as f64 == number) => {}
                Some(old) => {
                    let comments = old.decor().clone();
                    *old = Value::from(number);
                    *old.decor_mut() = comments;
                }
                None if number == default && !has_base => {}
                None => file[key] = toml_edit::value(number),
            }
        }
        Ok(file.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_two_numbers_change() {
        let adjustment = VolumeAndPitch { volume: 0.7, pitch_semitones: -2.0 };
        let text = "# Mine\nvolume = 2 # loud\nbpm = 90\n\n[[layers]]\nvolume = 3\n";
        assert_eq!(
            adjustment.written_into(text).unwrap(),
            "# Mine\nvolume = 0.7 # loud\nbpm = 90\npitch = -2.0\n\n[[layers]]\nvolume = 3\n"
        );
        let plain = "length = 1\nvolume = 1\n";
        assert_eq!(
            VolumeAndPitch { volume: 1.0, pitch_semitones: 0.0 }.written_into(plain).unwrap(),
            plain
        );
    }
}
