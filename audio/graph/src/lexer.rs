//! Text to tokens.

use super::limits::{MAX_NAME_BYTES, MAX_TEXT_BYTES};
use super::{Result, Span};

const SYMBOLS: [&str; 17] =
    ["::<", ">>", ">", "+", "-", "*", "/", "&", "^", "|", "!", "(", ")", ",", ".", ";", "="];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    Number(f64),
    Name(&'a str),
    Symbol(&'a str),
    End,
}

/// The tokens of `text`. The last is always [`Token::End`].
pub(super) fn tokenize(text: &str) -> Result<Vec<(Token<'_>, Span)>> {
    if text.len() > MAX_TEXT_BYTES {
        let message = format!("the graph is longer than {MAX_TEXT_BYTES} bytes");
        return Span { start: 0, end: 0 }.fail(message, "name the parts that repeat with `let`");
    }
    let mut tokens = Vec::new();
    let mut end = 0;
    loop {
        let rest = skip_blanks(&text[end..]);
        let Some(first) = rest.chars().next() else {
            tokens.push((Token::End, Span { start: end, end }));
            return Ok(tokens);
        };
        let start = text.len() - rest.len();
        let (token, span) = next_token(first, rest, start)?;
        end = span.end;
        tokens.push((token, span));
    }
}

fn skip_blanks(mut text: &str) -> &str {
    text = text.trim_start();
    while text.starts_with("//") {
        text = text.split_once('\n').map_or("", |(_, rest)| rest).trim_start();
    }
    text
}

/// The token at the start of `rest`, which is at `start` in the text and begins with `first`.
fn next_token(first: char, rest: &str, start: usize) -> Result<(Token<'_>, Span)> {
    let span = |length: usize| Span { start, end: start + length };
    if first.is_ascii_digit() {
        let length = number_length(rest.as_bytes());
        let help = "write it as in `440`, `0.25` or `1e-3`, with no unit";
        match rest[..length].replace('_', "").parse::<f64>() {
            Ok(number) if number.is_finite() => Ok((Token::Number(number), span(length))),
            _ => span(length).fail("this is not a number", help),
        }
    } else if is_word(rest.as_bytes()[0]) {
        let length = rest.bytes().take_while(|&byte| is_word(byte)).count();
        if length > MAX_NAME_BYTES {
            let message = format!("a name has at most {MAX_NAME_BYTES} characters");
            return span(length).fail(message, "shorten it");
        }
        Ok((Token::Name(&rest[..length]), span(length)))
    } else if let Some(symbol) = SYMBOLS.into_iter().find(|symbol| rest.starts_with(symbol)) {
        Ok((Token::Symbol(symbol), span(symbol.len())))
    } else {
        let help = "the operators are `* / + - >> & ^ | !`, and `//` starts a comment";
        span(first.len_utf8()).fail(format!("unexpected `{}`", first.escape_debug()), help)
    }
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Takes in trailing letters too, so that `440hz` is reported whole.
fn number_length(bytes: &[u8]) -> usize {
    let continues = |pair: &[u8]| match *pair {
        [b'e' | b'E', b'-' | b'+'] => true,
        [_, byte] => is_word(byte) || byte == b'.',
        _ => false,
    };
    1 + bytes.windows(2).take_while(|pair| continues(pair)).count()
}
