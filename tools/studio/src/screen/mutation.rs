//! Changes a sound at random, into another that works.

use bankshot_content::SourceFile;
use bankshot_ui::number_ranges;
use fastrand::Rng;

use super::numbers::{scaled, value_of};
use super::version::SoundVersion;

/// The share of the numbers that one mutation changes.
const SHARE_CHANGED: f32 = 0.4;
/// Each by up to this many doublings, up or down.
const REACH: f64 = 0.45;
/// A change can take a number out of its range.
const ATTEMPTS: usize = 10;

/// A new text for `version`'s file. Only numbers in its graphs differ.
pub(super) fn mutate(version: &SoundVersion, rng: &mut Rng) -> Option<String> {
    let file = version.file();
    let is_good = |text: &String| {
        let file = SourceFile { text: text.as_str().into(), ..file.clone() };
        *text != *version.file().text && SoundVersion::new(&version.content, file).is_ok()
    };
    (0..ATTEMPTS).map(|_| attempt(version, rng)).find(is_good)
}

fn attempt(version: &SoundVersion, rng: &mut Rng) -> String {
    let text = &version.file().text;
    let graphs = version.subject.graphs(&version.content);
    let mut mutated = String::new();
    let mut copied = 0;
    for range in number_ranges(text) {
        let number = &text[range.clone()];
        let is_in_graph = graphs.iter().any(|graph| graph.span.contains(&range.start));
        // A small whole number is mostly a count, an index or an interval.
        let is_structural = !number.contains('.') && value_of(number) <= 32.0;
        // Its ends could change places.
        let is_in_rand =
            text[..range.start].rsplit_once("rand(").is_some_and(|it| !it.1.contains(')'));
        if is_in_graph && !is_structural && !is_in_rand && rng.f32() < SHARE_CHANGED {
            mutated += &text[copied..range.start];
            mutated += &scaled(number, (REACH * (2.0 * rng.f64() - 1.0)).exp2());
            copied = range.end;
        }
    }
    mutated + &text[copied..]
}

#[cfg(test)]
mod tests {
    use bankshot_content::Content;
    use clap::ValueEnum;

    use super::*;
    use crate::Preset;

    #[test]
    fn every_preset_mutates_in_its_numbers_alone() {
        let (content, mut rng) = (Content::shipped(), Rng::with_seed(1));
        let words = |text: &str| text.replace(|c: char| c.is_ascii_digit() || c == '.', "");
        for preset in Preset::value_variants() {
            let version = SoundVersion::new(&content, preset.file("new")).unwrap();
            let mutated = mutate(&version, &mut rng).unwrap();
            assert_ne!(mutated, *version.file().text);
            assert_eq!(words(&mutated), words(&version.file().text));
        }
    }
}
