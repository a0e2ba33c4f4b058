//! Text to tokens.

use crate::limits::{MAX_NAME_BYTES, MAX_TEXT_BYTES};
use crate::number::{Number, NumberType};
use crate::{Result, Span};

/// Each comes before those that it starts with.
const SYMBOLS: [&str; 33] = [
    "::", ">>", "<<", ">=", "<=", "==", "!=", "&&", "||", "->", ">", "<", "+", "-", "*", "/", "%",
    "&", "^", "|", "!", "(", ")", "[", "]", "{", "}", ",", "..", ".", ";", ":", "=",
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Token<'a> {
    Number(Number),
    Name(&'a str),
    Symbol(&'a str),
    End,
}

/// The tokens of `text`. The last is always [`Token::End`].
pub(crate) fn tokenize(text: &str) -> Result<Vec<(Token<'_>, Span)>> {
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
    loop {
        text = text.trim_start();
        if text.starts_with("//") {
            text = text.split_once('\n').map_or("", |(_, rest)| rest);
        } else if let Some((_, rest)) = text.strip_prefix("/*").and_then(|it| it.split_once("*/")) {
            text = rest;
        } else {
            return text;
        }
    }
}

/// The token at the start of `rest`, which is at `start` in the text and begins with `first`.
fn next_token(first: char, rest: &str, start: usize) -> Result<(Token<'_>, Span)> {
    let span = |length: usize| Span { start, end: start + length };
    if first.is_ascii_digit() {
        let length = number_length(rest.as_bytes());
        let help = "write it as in `440`, `0.25` or `1e-3`, with no unit";
        match parse_number(&rest[..length].replace('_', "")) {
            Some(number) => Ok((Token::Number(number), span(length))),
            None => span(length).fail("this is not a number", help),
        }
    } else if is_word(rest.as_bytes()[0]) {
        let length = rest.bytes().take_while(|&byte| is_word(byte)).count();
        if length > MAX_NAME_BYTES {
            let message = format!("a name has at most {MAX_NAME_BYTES} characters");
            return span(length).fail(message, "shorten it");
        }
        Ok((Token::Name(&rest[..length]), span(length)))
    } else if rest.starts_with("/*") {
        span(2).fail("this comment is never closed", "add the missing `*/`")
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

/// Takes in trailing letters too, so that `440hz` is reported whole, but not a method's name.
fn number_length(bytes: &[u8]) -> usize {
    let is_hex = bytes.starts_with(b"0x");
    let continues = |index: usize| match bytes[index - 1..] {
        [b'e' | b'E', b'-' | b'+', ..] => !is_hex,
        [_, b'.', b'e' | b'E', b'0'..=b'9' | b'-' | b'+', ..] => true,
        [_, b'.', next, ..] => next != b'.' && (next.is_ascii_digit() || !is_word(next)),
        [_, byte, ..] => is_word(byte) || byte == b'.',
        _ => false,
    };
    (1..bytes.len()).find(|&index| !continues(index)).unwrap_or(bytes.len())
}

fn parse_number(text: &str) -> Option<Number> {
    if let Some(digits) = text.strip_prefix("0x") {
        let digits = digits.strip_suffix("u64").unwrap_or(digits);
        return Some(Number::Integer(u64::from_str_radix(digits, 16).ok()?.into()));
    }
    let (digits, suffix) = text.split_at(text.find(['f', 'i', 'u']).unwrap_or(text.len()));
    let float = digits.parse::<f64>().ok().filter(|number| number.is_finite())?;
    if suffix.is_empty() {
        let is_whole = digits.bytes().all(|byte| byte.is_ascii_digit());
        return Some(if is_whole { Number::Whole(float) } else { Number::Float(float) });
    }
    match NumberType::named(suffix)? {
        NumberType::Integer { .. } => Some(Number::Integer(digits.parse::<u64>().ok()?.into())),
        float_type => Some(Number::Float(float).cast(float_type)),
    }
}
