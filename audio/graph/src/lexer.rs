//! Text to tokens.

use super::limits::{MAX_NAME_BYTES, MAX_TEXT_BYTES};
use super::{GraphError, Span};

const SYMBOLS: [&str; 17] =
    ["::<", ">>", ">", "+", "-", "*", "/", "&", "^", "|", "!", "(", ")", ",", ".", ";", "="];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    Number(f64),
    Name(&'a str),
    Symbol(&'static str),
    End,
}

/// The tokens of `text`. The last is always [`Token::End`].
pub(super) fn tokenize(text: &str) -> Result<Vec<(Token<'_>, Span)>, GraphError> {
    if text.len() > MAX_TEXT_BYTES {
        let message = format!("the graph is longer than {MAX_TEXT_BYTES} bytes");
        return Err(GraphError::new(
            Span { start: 0, end: 0 },
            message,
            "name the parts that repeat with `let`",
        ));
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
        let (token, length) = next_token(first, rest);
        end = start + length;
        let span = Span { start, end };
        tokens.push((token.map_err(|fault| fault.at(span, &rest[..length]))?, span));
    }
}

fn skip_blanks(mut text: &str) -> &str {
    text = text.trim_start();
    while text.starts_with("//") {
        text = text.split_once('\n').map_or("", |(_, rest)| rest).trim_start();
    }
    text
}

fn next_token(first: char, rest: &str) -> (Result<Token<'_>, Fault>, usize) {
    if first.is_ascii_digit() {
        let length = number_length(rest.as_bytes());
        let number = rest[..length].replace('_', "").parse().ok().filter(|n: &f64| n.is_finite());
        (number.map(Token::Number).ok_or(Fault::Number), length)
    } else if is_word(rest.as_bytes()[0]) {
        let length = rest.bytes().take_while(|&byte| is_word(byte)).count();
        let name = (length <= MAX_NAME_BYTES).then(|| Token::Name(&rest[..length]));
        (name.ok_or(Fault::LongName), length)
    } else if let Some(symbol) = SYMBOLS.into_iter().find(|symbol| rest.starts_with(symbol)) {
        (Ok(Token::Symbol(symbol)), symbol.len())
    } else {
        (Err(Fault::Character), first.len_utf8())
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

enum Fault {
    Number,
    LongName,
    Character,
}

impl Fault {
    fn at(self, span: Span, text: &str) -> GraphError {
        match self {
            Self::Number => GraphError::new(
                span,
                "this is not a number",
                "write it as in `440`, `0.25` or `1e-3`, with no unit",
            ),
            Self::LongName => GraphError::new(
                span,
                format!("a name has at most {MAX_NAME_BYTES} characters"),
                "shorten it",
            ),
            Self::Character => GraphError::new(
                span,
                format!("unexpected `{}`", text.escape_debug()),
                "the operators are `* / + - >> & ^ | !`, and `//` starts a comment",
            ),
        }
    }
}
