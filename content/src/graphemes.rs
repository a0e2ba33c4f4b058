//! The length of a name or a line as a reader counts it: a letter with its accents is one, and so is
//! an emoji.

use icu_normalizer::ComposingNormalizerBorrowed;
use unicode_segmentation::UnicodeSegmentation;

/// One grapheme can be of any size, so a text is also held to this many bytes for each that it may
/// have. No script needs more on average.
pub const MAX_BYTES_PER_GRAPHEME: usize = 12;

pub fn grapheme_count(text: &str) -> usize {
    text.graphemes(true).count()
}

/// As much of `text` as fits a limit of `most` graphemes.
pub fn first_graphemes(text: &str, most: usize) -> &str {
    let ends = text.grapheme_indices(true).map(|(start, grapheme)| start + grapheme.len());
    let end = ends.take(most).take_while(|&end| end <= most * MAX_BYTES_PER_GRAPHEME).last();
    &text[..end.unwrap_or(0)]
}

/// The same text whether its accents were typed as separate marks or not: Unicode's NFC.
pub fn composed(text: &str) -> String {
    ComposingNormalizerBorrowed::new_nfc().normalize(text).into_owned()
}
