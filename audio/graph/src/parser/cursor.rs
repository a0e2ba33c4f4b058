//! A place in a list of tokens.

use crate::lexer::Token;
use crate::syntax::Identifier;
use crate::{GraphError, Result, Span};

pub(super) struct Cursor<'a> {
    tokens: &'a [(Token<'a>, Span)],
    /// Never passes the final [`Token::End`], which nothing consumes.
    position: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(tokens: &'a [(Token<'a>, Span)]) -> Self {
        Self { tokens, position: 0 }
    }

    pub(super) fn peek(&self) -> Token<'a> {
        self.tokens[self.position].0
    }

    pub(super) fn peek_second(&self) -> Token<'a> {
        self.tokens.get(self.position + 1).map_or(Token::End, |&(token, _)| token)
    }

    pub(super) fn span(&self) -> Span {
        self.tokens[self.position].1
    }

    pub(super) fn previous_span(&self) -> Span {
        self.tokens[self.position - 1].1
    }

    pub(super) fn advance(&mut self) -> Span {
        debug_assert_ne!(self.peek(), Token::End);
        self.position += 1;
        self.previous_span()
    }

    /// Takes the next token if it is the symbol or the word `text`.
    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.is_at(text);
        self.position += usize::from(found);
        found
    }

    /// Takes `keyword` if a name follows it. Anywhere else it is a name itself.
    pub(super) fn eat_before_name(&mut self, keyword: &str) -> bool {
        matches!(self.peek_second(), Token::Name(_)) && self.eat(keyword)
    }

    pub(super) fn is_at(&self, text: &str) -> bool {
        matches!(self.peek(), Token::Symbol(found) | Token::Name(found) if found == text)
    }

    pub(super) fn name(&mut self) -> Result<Identifier> {
        match self.peek() {
            Token::Name(text) => Ok(Identifier { text: text.to_owned(), span: self.advance() }),
            _ => Err(self.expected("a name", "a name is made of letters, digits and `_`")),
        }
    }

    pub(super) fn expect(&mut self, text: &str, help: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"), help)) }
    }

    pub(super) fn expected(&self, what: &str, help: &str) -> GraphError {
        let found = match self.peek() {
            Token::Number(_) => "a number".to_owned(),
            Token::Name(text) | Token::Symbol(text) => format!("`{text}`"),
            Token::End => "the end".to_owned(),
        };
        GraphError::new(self.span(), format!("expected {what}, found {found}"), help)
    }
}
