//! Names that anyone may type, made safe to show beside other text.

use unicode_general_category::{GeneralCategory as Category, get_general_category};
use unicode_segmentation::UnicodeSegmentation;

pub const MAX_NAME_CHARS: usize = 20;
/// Accents stacked higher than this would spill over the lines around them.
const MAX_MARKS: usize = 3;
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

/// One line of visible text: no controls, direction overrides or blanks, single spaces, and at most
/// `max_chars` characters, cut between whole graphemes.
pub fn clean_text(text: &str, max_chars: usize) -> String {
    let mut kept = String::new();
    let mut marks = 0;
    for c in text.chars().take(max_chars * 16) {
        let follows_a_letter = !kept.is_empty() && !kept.ends_with(' ');
        match get_general_category(c) {
            _ if c.is_whitespace() => kept.extend(follows_a_letter.then_some(' ')),
            _ if BLANKS.contains(&c) || is_variation_selector(c) => {}
            Category::Control | Category::Format | Category::PrivateUse | Category::Unassigned => {}
            Category::NonspacingMark | Category::EnclosingMark | Category::SpacingMark => {
                marks += 1;
                kept.extend((follows_a_letter && marks <= MAX_MARKS).then_some(c));
            }
            _ => {
                marks = 0;
                kept.push(c);
            }
        }
    }
    let mut chars = 0;
    let fits = |grapheme: &&str| {
        chars += grapheme.chars().count();
        chars <= max_chars
    };
    kept.graphemes(true).take_while(fits).collect::<String>().trim_end().to_owned()
}

fn is_variation_selector(c: char) -> bool {
    matches!(c, '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

/// A visible name, as near to `wanted` as can be.
pub fn clean_name(wanted: &str) -> String {
    let name = clean_text(wanted, MAX_NAME_CHARS);
    if name.is_empty() { "Player".to_owned() } else { name }
}

/// A clean name that differs from all of `taken`, ignoring case.
pub(crate) fn unique_name<'a>(wanted: &str, taken: impl Iterator<Item = &'a str>) -> String {
    let taken: Vec<String> = taken.map(str::to_lowercase).collect();
    let (wanted, mut number) = (clean_name(wanted), 1);
    let mut name = wanted.clone();
    while taken.contains(&name.to_lowercase()) {
        number += 1;
        let suffix = format!(" {number}");
        name = clean_text(&wanted, MAX_NAME_CHARS - suffix.len()) + &suffix;
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_come_out_visible_and_harmless() {
        for (typed, shown) in [
            ("", "Player"),
            (" \u{200b}\u{3164}\u{2800}\u{fe0f} ", "Player"),
            ("\u{301}\u{301}", "Player"),
            ("  Ada \t\n Lovelace ", "Ada Lovelace"),
            ("\u{202e}adA\u{2066}", "adA"),
            ("\u{1b}[2JBo\u{7}\u{9b}", "[2JBo"),
            ("Z\u{301}\u{302}\u{303}\u{304}\u{305}o", "Z\u{301}\u{302}\u{303}o"),
            ("שלום", "שלום"),
            ("नमस्ते 名前", "नमस्ते 名前"),
            ("<b>\"{x}\"</b>", "<b>\"{x}\"</b>"),
            ("abcdefghijklmnopqrstuvwxyz", "abcdefghijklmnopqrst"),
            ("abcdefghijklmnopqrse\u{301}", "abcdefghijklmnopqrs"),
        ] {
            assert_eq!(clean_name(typed), shown, "{typed:?}");
        }
    }

    #[test]
    fn a_taken_name_gets_a_number_within_the_limit() {
        assert_eq!(unique_name("ada", ["Ada", "ADA 2"].into_iter()), "ada 3");
        let long = "abcdefghijklmnopqrst";
        assert_eq!(unique_name(long, [long].into_iter()), "abcdefghijklmnopqr 2");
    }
}
