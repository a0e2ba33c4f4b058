//! Names that anyone may type, made safe to show beside other text.

pub use bankshot_content::clean_text;
use bankshot_content::{composed, is_invisible_modifier};

/// In graphemes, as every limit on what people type is.
pub const MAX_NAME_CHARS: usize = 20;

/// A visible name, as near to `wanted` as can be.
pub fn clean_name(wanted: &str) -> String {
    let name = clean_text(wanted, MAX_NAME_CHARS);
    if name.is_empty() { "Player".to_owned() } else { name }
}

/// A clean name that differs from all of `taken`, ignoring case and what cannot be seen.
pub(crate) fn unique_name<'a>(wanted: &str, taken: impl Iterator<Item = &'a str>) -> String {
    let look = |name: &str| composed(&name.replace(is_invisible_modifier, "")).to_lowercase();
    let taken: Vec<String> = taken.map(look).collect();
    let (wanted, mut number) = (clean_name(wanted), 1);
    let mut name = wanted.clone();
    while taken.contains(&look(&name)) {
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
            ("Z\u{301}\u{302}\u{303}\u{304}\u{305}o", "Ź\u{302}\u{303}\u{304}o"),
            ("שלום", "שלום"),
            ("नमस्ते 名前", "नमस्ते 名前"),
            ("<b>\"{x}\"</b>", "<b>\"{x}\"</b>"),
            ("abcdefghijklmnopqrstuvwxyz", "abcdefghijklmnopqrst"),
        ] {
            assert_eq!(clean_name(typed), shown, "{typed:?}");
        }
    }

    #[test]
    fn a_joiner_stays_between_visible_characters_and_nowhere_else() {
        let persian = "علی\u{200c}رضا";
        let (sinhala, burmese) = ("ශ්\u{200d}රී", "ကျော်");
        for name in [persian, sinhala, burmese, "👩\u{200d}🔬", "❤\u{fe0f}\u{200d}🔥"] {
            assert_eq!(clean_name(name), name);
        }
        assert_eq!(
            clean_name("\u{200d}a\u{200c} \u{200c}b\u{200d}\u{200d}c\u{200d}"),
            "a b\u{200d}c"
        );
        assert_eq!(clean_name(&"a\u{200c}".repeat(30)), ["a"; 20].join("\u{200c}"));
        assert_eq!(
            unique_name("A\u{200d}da\u{fe0f}", ["Ada"].into_iter()),
            "A\u{200d}da\u{fe0f} 2"
        );
    }

    #[test]
    fn length_counts_graphemes_however_the_accents_were_typed() {
        assert_eq!(clean_name("abcdefghijklmnopqrse\u{301}!"), "abcdefghijklmnopqrsé");
        assert_eq!(clean_name(&"e\u{323}\u{302}".repeat(25)), "ệ".repeat(20));
        for grapheme in ["q\u{303}", "कि", "👩\u{200d}🔬", "🇧🇷"] {
            assert_eq!(clean_name(&grapheme.repeat(25)), grapheme.repeat(20));
        }
    }

    /// A client hangs up on a host whose names are not clean already, or are over 256 bytes.
    #[test]
    fn a_clean_name_is_small_and_stays_as_it_is() {
        let letters = "ae \n\u{200b}\u{200c}\u{200d}\u{fe0f}\u{34f}\u{301}\u{323}\u{344}\u{958}\u{93f}\
            \u{94d}\u{9c7}\u{9be}\u{cbf}\u{cd5}\u{1100}\u{1161}\u{11a8}\u{fb2c}\u{2000}\u{d4e}👩🇧";
        let (letters, mut random) = (Vec::from_iter(letters.chars()), fastrand::Rng::with_seed(1));
        for _ in 0..20_000 {
            let typed: String =
                (0..random.usize(..120)).map(|_| letters[random.usize(..letters.len())]).collect();
            let name = clean_name(&typed);
            assert_eq!(clean_name(&name), name, "{typed:?}");
            assert!(name.len() <= 256);
        }
        assert!(clean_name(&"👩\u{200d}👩\u{200d}👧 ".repeat(100)).len() <= 256);
        assert_eq!(clean_name(&"👩\u{200d}".repeat(100)), "Player");
    }

    #[test]
    fn a_taken_name_gets_a_number_within_the_limit() {
        assert_eq!(unique_name("ada", ["Ada", "ADA 2"].into_iter()), "ada 3");
        let long = "abcdefghijklmnopqrst";
        assert_eq!(unique_name(long, [long].into_iter()), "abcdefghijklmnopqr 2");
    }
}
