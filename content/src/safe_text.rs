//! Text that anyone may type, made safe to show beside other text.

use unicode_general_category::{GeneralCategory as Category, get_general_category};

use crate::{MAX_BYTES_PER_GRAPHEME, composed, first_graphemes};

/// Accents stacked higher than this would spill over the lines around them.
const MAX_STACKED_MARKS: usize = 3;
/// Vowel signs that stand beside their letter. Burmese has up to three.
const MAX_SPACING_MARKS: usize = 4;
/// They draw nothing, but Persian, the Indic scripts and emoji are misspelled without them.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];
/// Letters and marks that draw nothing.
const BLANKS: &[char] = &[
    '\u{34f}',
    '\u{115f}',
    '\u{1160}',
    '\u{17b4}',
    '\u{17b5}',
    '\u{2800}',
    '\u{3164}',
    '\u{ffa0}',
    '\u{fffc}',
    '\u{1d159}',
];

/// One line of visible text: no controls, direction overrides or blanks, single spaces, composed
/// accents, and at most `max_graphemes`. Cleaning it again changes nothing.
pub fn clean_text(text: &str, max_graphemes: usize) -> String {
    // More than can be kept, so that what is dropped makes room for the rest.
    let start = &text[..text.floor_char_boundary(4 * MAX_BYTES_PER_GRAPHEME * max_graphemes)];
    // Dropping a character can bring an accent to its letter.
    let kept = composed(&visible(&composed(start)));
    let is_loose_end = |c: char| c == ' ' || JOINERS.contains(&c);
    first_graphemes(&kept, max_graphemes).trim_end_matches(is_loose_end).to_owned()
}

fn visible(text: &str) -> String {
    let mut kept = String::new();
    let (mut stacked, mut spacing, mut joiner) = (0, 0, None);
    for c in text.chars() {
        let follows_a_letter = !kept.is_empty() && !kept.ends_with(' ');
        let is_kept = match get_general_category(c) {
            _ if c.is_whitespace() => {
                kept.extend(follows_a_letter.then_some(' '));
                joiner = None;
                false
            }
            // It waits for something visible to join.
            _ if JOINERS.contains(&c) => {
                joiner = joiner.or(follows_a_letter.then_some(c));
                false
            }
            _ if BLANKS.contains(&c) => false,
            // It chooses the form of the character just before it, such as a heart in color.
            _ if is_variation_selector(c) => {
                stacked += 1;
                follows_a_letter && (stacked, spacing, joiner) == (1, 0, None)
            }
            Category::Control | Category::Format | Category::PrivateUse | Category::Unassigned => {
                false
            }
            Category::NonspacingMark | Category::EnclosingMark => {
                stacked += 1;
                follows_a_letter && stacked <= MAX_STACKED_MARKS
            }
            Category::SpacingMark => {
                spacing += 1;
                follows_a_letter && spacing <= MAX_SPACING_MARKS
            }
            _ => {
                stacked = 0;
                spacing = 0;
                true
            }
        };
        if is_kept {
            kept.extend(joiner.take().into_iter().chain([c]));
        }
    }
    kept
}

/// Whether it changes how its neighbors are drawn, and draws nothing itself.
pub fn is_invisible_modifier(c: char) -> bool {
    JOINERS.contains(&c) || is_variation_selector(c)
}

fn is_variation_selector(c: char) -> bool {
    matches!(c, '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}
