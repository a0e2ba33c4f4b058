//! Tokens to a syntax tree, by precedence climbing.

mod cursor;
mod types;

use self::cursor::Cursor;
use crate::lexer::{Token, tokenize};
use crate::limits::{MAX_DEPTH, too_deep};
use crate::operator::Operator;
use crate::syntax::{Block, Call, ChainStep, Closure, Expr, ExprKind, Pattern, Statement, Suffix};
use crate::{GraphError, Result, Span, refused};

pub(crate) fn parse(text: &str) -> Result<Block> {
    let tokens = tokenize(text)?;
    let mut parser = Parser { cursor: Cursor::new(&tokens), depth: 0, declared: Vec::new() };
    parser.statements(Token::End).map_err(|error| refusal_before(&tokens, error))
}

/// What is refused often comes with Rust that cannot be read, and the refusal says more.
fn refusal_before(tokens: &[(Token<'_>, Span)], error: GraphError) -> GraphError {
    let earlier = tokens.windows(2).take_while(|pair| pair[0].1.start <= error.span.start);
    let mut refusals = earlier.filter_map(|pair| match *pair {
        [(Token::Name(keyword @ ("for" | "while" | "loop" | "match")), span), _] => {
            let help = "repeat with `busi`, `sumi` and their kin, and choose with `if` or `nth`";
            Some(GraphError::new(span, format!("the language has no `{keyword}`"), help))
        }
        [(Token::Symbol(".."), span), _] if span == error.span => {
            let help = "add graphs up with `sumi(3, |i| …)`, or write each term out";
            Some(GraphError::new(span, "the language has no ranges", help))
        }
        [(Token::Name(name), span), (Token::Symbol("(" | "::"), _)] => refused::error(name, span),
        _ => None,
    });
    refusals.next().unwrap_or(error)
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    depth: usize,
    /// No word is reserved: one that the text has made a name stays a name.
    declared: Vec<String>,
}

impl Parser<'_> {
    /// Up to `end`, which is left for the caller.
    fn statements(&mut self, end: Token<'_>) -> Result<Block> {
        let mut statements = Vec::new();
        while statements.is_empty() || self.cursor.peek() != end {
            if self.cursor.eat_before_name("use") {
                while !self.cursor.eat(";") && self.cursor.peek() != Token::End {
                    self.cursor.advance();
                }
            } else if self.cursor.eat_before_name("fn") {
                statements.push(self.function()?);
            } else if self.cursor.eat("let") || self.cursor.eat_before_name("const") {
                let pattern = self.pattern()?;
                self.cursor.expect("=", "write `let name = graph;`")?;
                statements.push(Statement { pattern: Some(pattern), value: self.expression()? });
                self.cursor.expect(";", "end each `let` with `;`")?;
            } else {
                statements.push(Statement { pattern: None, value: self.expression()? });
                if !self.cursor.eat(";") && self.cursor.peek() != end {
                    return Err(self.expected_operator());
                }
            }
        }
        Ok(Block(statements))
    }

    fn expected_operator(&self) -> GraphError {
        let help = match self.cursor.peek() {
            Token::Symbol(")" | "]" | "}") => "this bracket closes nothing; remove it",
            Token::Symbol("=") => {
                "give a name a new value with another `let`, or compare with `==`"
            }
            Token::End => return self.cursor.expected("`}`", "close the block"),
            _ => "join the parts with an operator, such as `>>` or `+`",
        };
        self.cursor.expected("an operator", help)
    }

    /// `fn name(parameters) { … }` is a `let` of a closure.
    fn function(&mut self) -> Result<Statement> {
        let name = self.cursor.name()?;
        self.cursor.expect("(", "write it as in `fn zap(hz: f32) { … }`")?;
        let parameters = self.list(")", Self::pattern)?;
        self.cursor.annotation("->")?;
        let body = Box::new(self.braces()?);
        let span = name.span.to(body.span);
        let pattern = Pattern { names: vec![name], annotation: Default::default() };
        let value = Expr { kind: ExprKind::Closure(Closure { parameters, body }), span };
        Ok(Statement { pattern: Some(pattern), value })
    }

    fn pattern(&mut self) -> Result<Pattern> {
        let name = |parser: &mut Self| {
            parser.cursor.eat("&");
            parser.cursor.eat_before_name("mut");
            parser.cursor.name()
        };
        let names = if self.cursor.eat("(") { self.list(")", name)? } else { vec![name(self)?] };
        self.declared.extend(names.iter().map(|name| name.text.clone()));
        Ok(Pattern { names, annotation: self.cursor.annotation(":")? })
    }

    fn expression(&mut self) -> Result<Expr> {
        self.chain(0)
    }

    /// Takes the operators that bind more tightly than `floor`.
    fn chain(&mut self, floor: u8) -> Result<Expr> {
        let first = self.cast()?;
        let mut links = Vec::new();
        while let Token::Symbol(symbol) = self.cursor.peek()
            && let Some((operator, tightness)) = Operator::from_symbol(symbol)
            && tightness > floor
        {
            let span = self.cursor.advance();
            links.push(ChainStep { operator, span, operand: self.chain(tightness)? });
        }
        if links.is_empty() {
            return Ok(first);
        }
        let span = first.span.to(self.cursor.previous_span());
        Ok(Expr { kind: ExprKind::Chain(Box::new(first), links), span })
    }

    fn cast(&mut self) -> Result<Expr> {
        let operand = self.operand()?;
        let mut casts = Vec::new();
        while self.cursor.eat("as") {
            casts.push(Suffix::Cast(self.cursor.name()?));
        }
        Ok(self.with_suffixes(operand, casts))
    }

    fn operand(&mut self) -> Result<Expr> {
        let primary = self.nested(Self::primary)?;
        let mut suffixes = Vec::new();
        loop {
            if self.cursor.eat("[") {
                let index = self.nested(|parser| Ok(parser.expression()?.kind))?;
                suffixes.push(Suffix::Index(index));
                self.cursor.expect("]", "write an index as in `notes[2]`")?;
            } else if self.cursor.eat(".") {
                suffixes.push(self.method_or_field()?);
            } else {
                return Ok(self.with_suffixes(primary, suffixes));
            }
        }
    }

    fn with_suffixes(&self, base: Expr, suffixes: Vec<Suffix>) -> Expr {
        if suffixes.is_empty() {
            return base;
        }
        let span = base.span.to(self.cursor.previous_span());
        Expr { kind: ExprKind::Postfix(Box::new(base), suffixes), span }
    }

    fn method_or_field(&mut self) -> Result<Suffix> {
        if let Token::Number(number) = self.cursor.peek() {
            let span = self.cursor.advance();
            return Ok(Suffix::Index(Expr { kind: ExprKind::Number(number), span }));
        }
        match self.nested(Self::name_or_call)?.kind {
            ExprKind::Call(call) => Ok(Suffix::Method(call)),
            _ => Err(self.cursor.expected("`(`", "call a method as in `.phase(0)` or `.abs()`")),
        }
    }

    /// Every way in which the parser calls itself goes through here.
    fn nested(&mut self, parse: fn(&mut Self) -> Result<ExprKind>) -> Result<Expr> {
        let start = self.cursor.span();
        if self.depth > MAX_DEPTH {
            return Err(too_deep(start));
        }
        self.depth += 1;
        let kind = parse(self)?;
        self.depth -= 1;
        Ok(Expr { kind, span: start.to(self.cursor.previous_span()) })
    }

    fn primary(&mut self) -> Result<ExprKind> {
        if self.eat_keyword("if") {
            return self.branches();
        }
        if matches!(self.cursor.peek_second(), Token::Symbol("|" | "||")) {
            self.eat_keyword("move");
        }
        // A borrow, as in `var(&speed)`.
        self.cursor.eat_before_name("&");
        if let Token::Number(number) = self.cursor.peek() {
            self.cursor.advance();
            Ok(ExprKind::Number(number))
        } else if let Token::Name(_) = self.cursor.peek() {
            self.name_or_call()
        } else if self.cursor.eat("-") {
            Ok(ExprKind::Negate(Box::new(self.operand()?)))
        } else if self.cursor.eat("!") {
            Ok(ExprKind::Not(Box::new(self.operand()?)))
        } else if self.cursor.eat("(") {
            Ok(ExprKind::Parentheses(self.list(")", Self::expression)?))
        } else if self.cursor.eat("[") {
            Ok(ExprKind::Array(self.list("]", Self::expression)?))
        } else if self.cursor.is_at("{") {
            self.block()
        } else if self.cursor.eat("||") {
            self.closure(Vec::new())
        } else if self.cursor.eat("|") {
            let parameters = self.list("|", Self::pattern)?;
            self.closure(parameters)
        } else {
            let help = if self.cursor.is_at(".") {
                "a fraction starts with a digit, as in `0.5`"
            } else {
                "write one here, such as `sine_hz(440)`"
            };
            Err(self.cursor.expected("a number or a node", help))
        }
    }

    fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.cursor.is_at(keyword)
            && !self.declared.iter().any(|name| name == keyword)
            && self.cursor.eat(keyword)
    }

    fn closure(&mut self, parameters: Vec<Pattern>) -> Result<ExprKind> {
        self.cursor.annotation("->")?;
        Ok(ExprKind::Closure(Closure { parameters, body: Box::new(self.expression()?) }))
    }

    /// What follows an `if`.
    fn branches(&mut self) -> Result<ExprKind> {
        let mut branches = Vec::new();
        loop {
            branches.push((self.expression()?, self.braces()?));
            self.cursor.expect("else", "an `if` gives a value, so it needs an `else`")?;
            if !self.cursor.eat("if") {
                return Ok(ExprKind::If(branches, Box::new(self.braces()?)));
            }
        }
    }

    fn braces(&mut self) -> Result<Expr> {
        self.nested(Self::block)
    }

    fn block(&mut self) -> Result<ExprKind> {
        self.cursor.expect("{", "write it between braces, as in `if t < 1 { 0.5 } else { 0 }`")?;
        let block = self.statements(Token::Symbol("}"))?;
        self.cursor.advance();
        Ok(ExprKind::Block(block))
    }

    fn name_or_call(&mut self) -> Result<ExprKind> {
        let (name, counts) = self.cursor.path()?;
        if counts.is_empty() && !self.cursor.is_at("(") {
            return Ok(ExprKind::Name(name));
        }
        self.cursor.expect("(", "write it as in `split::<U2>()`")?;
        let arguments = self.list(")", Self::expression)?;
        let span = name.span.to(self.cursor.previous_span());
        Ok(ExprKind::Call(Call { name, span, counts, arguments }))
    }

    /// Items parted by commas, up to and including `closer`.
    fn list<T>(&mut self, closer: &str, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let opener = self.cursor.previous_span();
        let mut items = Vec::new();
        while !self.cursor.eat(closer) {
            items.push(item(self)?);
            if self.cursor.eat(",") || self.cursor.is_at(closer) {
                continue;
            }
            if matches!(self.cursor.peek(), Token::End | Token::Symbol(";" | "}")) {
                return opener.fail("this is never closed", format!("add the missing `{closer}`"));
            }
            let what = format!("`,` or `{closer}`");
            return Err(self.cursor.expected(&what, "add a comma or an operator"));
        }
        Ok(items)
    }
}
