//! The syntax tree.

use super::Span;

/// `let name = …;` any number of times, then the graph itself.
#[derive(Debug, Clone)]
pub(super) struct Program {
    pub lets: Vec<(Identifier, Expr)>,
    pub result: Expr,
}

#[derive(Debug, Clone)]
pub(super) struct Identifier {
    pub text: String,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub(super) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub(super) enum ExprKind {
    Number(f64),
    Name(Identifier),
    Call(Call),
    /// One expression in parentheses, or a tuple.
    Parentheses(Vec<Expr>),
    Negate(Box<Expr>),
    Thru(Box<Expr>),
    /// Operators applied from left to right. A list, so that a long chain is not a deep tree.
    Chain(Box<Expr>, Vec<ChainStep>),
    Closure(Closure),
}

/// `name(arguments).setting(value)`
#[derive(Debug, Clone)]
pub(super) struct Call {
    pub name: Identifier,
    pub span: Span,
    pub arguments: Vec<Expr>,
    pub setting: Option<Box<(Identifier, Expr)>>,
}

/// `|parameters| body`
#[derive(Debug, Clone)]
pub(super) struct Closure {
    pub parameters: Vec<Identifier>,
    pub body: Box<Expr>,
}

#[derive(Debug, Clone)]
pub(super) struct ChainStep {
    pub operator: Operator,
    pub span: Span,
    pub operand: Expr,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Multiply,
    Divide,
    Add,
    Subtract,
    Pipe,
    Bus,
    Branch,
    Stack,
}

impl Operator {
    /// The operator that `symbol` spells and how tightly it binds, which is as in Rust.
    pub(super) fn from_symbol(symbol: &str) -> Option<(Self, u8)> {
        Some(match symbol {
            "*" => (Self::Multiply, 6),
            "/" => (Self::Divide, 6),
            "+" => (Self::Add, 5),
            "-" => (Self::Subtract, 5),
            ">>" => (Self::Pipe, 4),
            "&" => (Self::Bus, 3),
            "^" => (Self::Branch, 2),
            "|" => (Self::Stack, 1),
            _ => return None,
        })
    }
}
