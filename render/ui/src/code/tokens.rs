//! Splits source text into the pieces that are colored and wrapped. It knows no more of TOML or Rust
//! than that takes.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Number,
    /// A word that is called.
    Function,
    Comment,
    Space,
    LineEnd,
    Other,
}

pub(super) fn tokens(text: &str) -> Vec<(Range<usize>, TokenKind)> {
    let mut tokens: Vec<(Range<usize>, TokenKind)> = Vec::new();
    let mut start = 0;
    let mut is_in_comment = false;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        is_in_comment |= first == '#' || rest.starts_with("//");
        let (length, kind) = match first {
            '\n' => (1, TokenKind::LineEnd),
            _ if first.is_whitespace() => (first.len_utf8(), TokenKind::Space),
            _ if is_in_comment => (length_of(rest, |c| !c.is_whitespace()), TokenKind::Comment),
            '0'..='9' => (number_length(rest), TokenKind::Number),
            _ if is_word(first) => {
                // With its sharp, in a note such as `f#3`.
                let length = length_of(rest, |c| is_word(c) || c == '#');
                let is_called = rest[length..].starts_with(['(', ':']);
                (length, if is_called { TokenKind::Function } else { TokenKind::Other })
            }
            _ => (first.len_utf8(), TokenKind::Other),
        };
        is_in_comment &= kind != TokenKind::LineEnd;
        tokens.push((start..start + length, kind));
        start += length;
    }
    tokens
}

/// Where the numbers of `text` are written, outside its comments and without their signs.
pub fn number_ranges(text: &str) -> impl Iterator<Item = Range<usize>> {
    tokens(text).into_iter().filter(|(_, kind)| *kind == TokenKind::Number).map(|(range, _)| range)
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn length_of(text: &str, is_part: impl Fn(char) -> bool) -> usize {
    text.find(|c| !is_part(c)).unwrap_or(text.len())
}

fn number_length(text: &str) -> usize {
    let mut length = length_of(text, |c| c.is_ascii_digit());
    for introducer in [".", "_", "_", "e", "e-"] {
        if let Some(rest) = text[length..].strip_prefix(introducer)
            && rest.starts_with(|c: char| c.is_ascii_digit())
        {
            length += introducer.len() + length_of(rest, |c| c.is_ascii_digit());
        }
    }
    length
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_found_outside_names_notes_and_comments() {
        let text = "a = 0.25 # 1\nf::<U2>(1e-3, -7.abs(), 1_000) // 2\nf#3 é9 4f32";
        let numbers: Vec<_> = number_ranges(text).map(|range| &text[range]).collect();
        assert_eq!(numbers, ["0.25", "1e-3", "7", "1_000", "4"]);
    }
}
