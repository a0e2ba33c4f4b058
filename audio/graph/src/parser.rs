//! Tokens to a syntax tree, by precedence climbing.

use super::lexer::{Token, tokenize};
use super::limits::{MAX_DEPTH, too_deep};
use super::syntax::{Call, ChainStep, Closure, Expr, ExprKind, Identifier, Operator, Program};
use super::{GraphError, Result, Span};

pub(super) fn parse(text: &str) -> Result<Program> {
    Parser { tokens: tokenize(text)?, position: 0, depth: 0 }.program()
}

struct Parser<'a> {
    tokens: Vec<(Token<'a>, Span)>,
    /// Never passes the final [`Token::End`], which nothing consumes.
    position: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn program(&mut self) -> Result<Program> {
        let mut lets = Vec::new();
        while self.peek() == Token::Name("let") {
            self.advance();
            let name = self.name()?;
            self.expect("=", "write `let name = graph;`")?;
            lets.push((name, self.expression()?));
            self.expect(";", "end each `let` with `;`")?;
        }
        let result = self.expression()?;
        let help = match self.peek() {
            Token::End => return Ok(Program { lets, result }),
            Token::Symbol(")") => "this `)` closes nothing; remove it",
            Token::Symbol(";") => "only a `let` ends with `;`",
            Token::Symbol(">") => "the pipe is `>>`",
            _ => "join the parts with an operator, such as `>>` or `+`",
        };
        Err(self.expected("an operator", help))
    }

    fn expression(&mut self) -> Result<Expr> {
        self.chain(0)
    }

    /// Takes the operators that bind more tightly than `floor`.
    fn chain(&mut self, floor: u8) -> Result<Expr> {
        let first = self.operand()?;
        let mut links = Vec::new();
        while let Token::Symbol(symbol) = self.peek()
            && let Some((operator, tightness)) = Operator::from_symbol(symbol)
            && tightness > floor
        {
            let span = self.advance();
            links.push(ChainStep { operator, span, operand: self.chain(tightness)? });
        }
        if links.is_empty() {
            return Ok(first);
        }
        let span = first.span.to(self.previous_span());
        Ok(Expr { kind: ExprKind::Chain(Box::new(first), links), span })
    }

    fn operand(&mut self) -> Result<Expr> {
        let start = self.span();
        if self.depth > MAX_DEPTH {
            return Err(too_deep(start));
        }
        self.depth += 1;
        let kind = self.operand_kind()?;
        self.depth -= 1;
        Ok(Expr { kind, span: start.to(self.previous_span()) })
    }

    fn operand_kind(&mut self) -> Result<ExprKind> {
        if let Token::Number(number) = self.peek() {
            self.advance();
            Ok(ExprKind::Number(number))
        } else if let Token::Name(_) = self.peek() {
            self.name_or_call()
        } else if self.eat("-") {
            Ok(ExprKind::Negate(Box::new(self.operand()?)))
        } else if self.eat("!") {
            Ok(ExprKind::Thru(Box::new(self.operand()?)))
        } else if self.eat("(") {
            Ok(ExprKind::Parentheses(self.list(")", Self::expression)?))
        } else if self.eat("|") {
            let parameters = self.list("|", Self::name)?;
            Ok(ExprKind::Closure(Closure { parameters, body: Box::new(self.expression()?) }))
        } else if self.peek() == Token::Symbol(".") {
            Err(self.expected("a number or a node", "a fraction starts with a digit, as in `0.5`"))
        } else {
            Err(self.expected("a number or a node", "write one here, such as `sine_hz(440)`"))
        }
    }

    fn name_or_call(&mut self) -> Result<ExprKind> {
        let name = self.name()?;
        let mut arguments = Vec::new();
        if self.eat("::<") {
            arguments = self.list(">", Self::channel_count)?;
            self.expect("(", "write it as in `split::<U2>()`")?;
        } else if !self.eat("(") {
            return Ok(ExprKind::Name(name));
        }
        arguments.extend(self.list(")", Self::expression)?);
        let setting = if self.eat(".") { Some(Box::new(self.setting()?)) } else { None };
        let span = name.span.to(self.previous_span());
        Ok(ExprKind::Call(Call { name, span, arguments, setting }))
    }

    /// fundsp counts channels in types, as in `split::<U2>()`. Here that is a first argument.
    fn channel_count(&mut self) -> Result<Expr> {
        if let Token::Name(name) = self.peek()
            && let Some(count) = name.strip_prefix('U').and_then(|n| n.parse::<u8>().ok())
        {
            return Ok(Expr { kind: ExprKind::Number(count.into()), span: self.advance() });
        }
        Err(self.expected("a count of channels", "write it as in `split::<U2>()`"))
    }

    fn setting(&mut self) -> Result<(Identifier, Expr)> {
        const HELP: &str = "write a setting as in `.phase(0)`";
        let name = self.name()?;
        self.expect("(", HELP)?;
        let value = self.expression()?;
        self.expect(")", HELP)?;
        Ok((name, value))
    }

    /// Items parted by commas, up to and including `closer`.
    fn list<T>(&mut self, closer: &str, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let opener = self.previous_span();
        let mut items = Vec::new();
        while !self.eat(closer) {
            items.push(item(self)?);
            if self.eat(",") || self.peek() == Token::Symbol(closer) {
                continue;
            }
            if matches!(self.peek(), Token::End | Token::Symbol(";")) {
                return opener.fail("this is never closed", format!("add the missing `{closer}`"));
            }
            return Err(self.expected(&format!("`,` or `{closer}`"), "add a comma or an operator"));
        }
        Ok(items)
    }

    fn name(&mut self) -> Result<Identifier> {
        match self.peek() {
            Token::Name(text) => Ok(Identifier { text: text.to_owned(), span: self.advance() }),
            _ => Err(self.expected("a name", "a name is made of letters, digits and `_`")),
        }
    }

    fn expect(&mut self, symbol: &'static str, help: &str) -> Result<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"), help)) }
    }

    fn expected(&self, what: &str, help: &str) -> GraphError {
        let found = match self.peek() {
            Token::Number(_) => "a number".to_owned(),
            Token::Name(text) | Token::Symbol(text) => format!("`{text}`"),
            Token::End => "the end".to_owned(),
        };
        GraphError::new(self.span(), format!("expected {what}, found {found}"), help)
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let found = self.peek() == Token::Symbol(symbol);
        self.position += usize::from(found);
        found
    }

    fn advance(&mut self) -> Span {
        debug_assert_ne!(self.peek(), Token::End);
        self.position += 1;
        self.previous_span()
    }

    fn peek(&self) -> Token<'a> {
        self.tokens[self.position].0
    }

    fn span(&self) -> Span {
        self.tokens[self.position].1
    }

    fn previous_span(&self) -> Span {
        self.tokens[self.position - 1].1
    }
}
