//! The syntax tree. What can go on for long is a list, so that no tree is deep.

use crate::{Span, number::Number, operator::Operator};

/// The whole text, or what is between braces. There is at least one statement.
#[derive(Debug, Clone)]
pub(crate) struct Block(pub Vec<Statement>);

/// `let pattern = value;`, or a value alone.
#[derive(Debug, Clone)]
pub(crate) struct Statement {
    pub pattern: Option<Pattern>,
    pub value: Expr,
}

#[derive(Debug, Clone)]
pub(crate) struct Identifier {
    pub text: String,
    pub span: Span,
}

/// What a `let` or a parameter calls its value.
#[derive(Debug, Clone)]
pub(crate) struct Pattern {
    /// One name, or one for each part of a tuple.
    pub names: Vec<Identifier>,
    pub annotation: TypeAnnotation,
}

/// The little of a Rust type that matters here.
#[derive(Debug, Clone, Default)]
pub(crate) struct TypeAnnotation {
    /// The first name in it, such as `u64`.
    pub name: Option<Identifier>,
    /// The `2` of `Frame<f32, U2>`.
    pub channels: Option<usize>,
}

#[derive(Debug, Clone)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub(crate) enum ExprKind {
    Number(Number),
    Name(Identifier),
    Call(Call),
    /// One expression in parentheses, or a tuple.
    Parentheses(Vec<Expr>),
    Array(Vec<Expr>),
    Negate(Box<Expr>),
    /// `!`: fundsp's thru on a signal, and "not" on a number.
    Not(Box<Expr>),
    Postfix(Box<Expr>, Vec<Suffix>),
    /// Operators applied from left to right.
    Chain(Box<Expr>, Vec<ChainStep>),
    Closure(Closure),
    Block(Block),
    /// Each condition with its branch, and then the `else`.
    If(Vec<(Expr, Expr)>, Box<Expr>),
}

/// `name::<counts>(arguments)`
#[derive(Debug, Clone)]
pub(crate) struct Call {
    pub name: Identifier,
    pub span: Span,
    /// fundsp counts channels in types, as in `split::<U2>()`.
    pub counts: Vec<Expr>,
    pub arguments: Vec<Expr>,
}

#[derive(Debug, Clone)]
pub(crate) enum Suffix {
    Method(Call),
    /// `[index]`, or `.0`.
    Index(Expr),
    /// `as` and this type.
    Cast(Identifier),
}

/// `|parameters| body`
#[derive(Debug, Clone)]
pub(crate) struct Closure {
    pub parameters: Vec<Pattern>,
    pub body: Box<Expr>,
}

#[derive(Debug, Clone)]
pub(crate) struct ChainStep {
    pub operator: Operator,
    pub span: Span,
    pub operand: Expr,
}
