//! Rust's types and paths, of which nearly all is read past.

use super::cursor::Cursor;
use crate::lexer::Token;
use crate::number::Number;
use crate::syntax::{Expr, ExprKind, Identifier, TypeAnnotation};
use crate::{Result, Span};

/// What may stand before a name without changing it, as in `std::f32::consts::PI`.
const MODULES: [&str; 10] =
    ["std", "core", "f32", "f64", "consts", "fundsp", "math", "prelude", "prelude32", "prelude64"];

impl Cursor<'_> {
    /// A name such as `Meter::Rms`, and the counts among its type arguments.
    pub(super) fn path(&mut self) -> Result<(Identifier, Vec<Expr>)> {
        let mut path = self.name()?;
        let mut counts = Vec::new();
        while self.eat("::") {
            if self.eat("<") {
                let count = |(count, span): (usize, Span)| {
                    let kind = ExprKind::Number(Number::Whole(count as f64));
                    Expr { kind, span }
                };
                counts.extend(self.skip_type(1)?.into_iter().map(count));
            } else {
                let last = self.name()?;
                let is_module = MODULES.contains(&path.text.as_str());
                let text = if is_module { last.text } else { path.text + "::" + &last.text };
                path = Identifier { text, span: path.span.to(last.span) };
            }
        }
        Ok((path, counts))
    }

    /// The type after `introducer`, if that comes next.
    pub(super) fn annotation(&mut self, introducer: &str) -> Result<TypeAnnotation> {
        if !self.eat(introducer) {
            return Ok(TypeAnnotation::default());
        }
        let name = match self.peek() {
            Token::Name(text) => Some(Identifier { text: text.to_owned(), span: self.span() }),
            _ => None,
        };
        let channels = self.skip_type(0)?.first().map(|&(count, _)| count);
        Ok(TypeAnnotation { name, channels })
    }

    /// Reads to the end of a type, or of the `open` brackets that have been passed. Gives the
    /// counts in it, such as the 2 of `U2`.
    fn skip_type(&mut self, open: i32) -> Result<Vec<(usize, Span)>> {
        let mut depth = open;
        let mut counts = Vec::new();
        loop {
            match self.peek() {
                Token::Symbol("," | "|" | "=" | "{" | ")" | ";") if depth == 0 => {
                    return Ok(counts);
                }
                Token::Symbol("<" | "(" | "[") => depth += 1,
                Token::Symbol(">" | ")" | "]") => depth -= 1,
                Token::Symbol(">>") => depth -= 2,
                Token::Name(name) => {
                    let count = name.strip_prefix('U').and_then(|it| it.parse::<u16>().ok());
                    counts.extend(count.map(|count| (count.into(), self.span())));
                }
                Token::Number(_) if depth == open && open > 0 => {
                    return Err(self.expected("a type", "write a count as in `split::<U2>()`"));
                }
                Token::End => {
                    return Err(self.expected("the rest of a type", "close its brackets"));
                }
                Token::Symbol(_) | Token::Number(_) => {}
            }
            self.advance();
            if open > 0 && depth <= 0 {
                return Ok(counts);
            }
        }
    }
}
