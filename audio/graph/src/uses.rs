//! Finds what a graph depends on from its text, whichever branches a play takes.

use crate::syntax::{Block, Call, Expr, ExprKind, Pattern, Suffix};
use crate::{GraphInputs, Variable};

pub(crate) fn find(program: &Block) -> GraphInputs {
    let mut search = Search::default();
    search.block(program);
    search.uses
}

#[derive(Default)]
struct Search<'a> {
    uses: GraphInputs,
    /// The text's own names that can be seen from here. They hide variables.
    bound: Vec<&'a str>,
}

impl<'a> Search<'a> {
    fn block(&mut self, block: &'a Block) {
        let outer = self.bound.len();
        for statement in &block.0 {
            self.expr(&statement.value);
            self.bind(&statement.pattern);
        }
        self.bound.truncate(outer);
    }

    fn bind(&mut self, patterns: impl IntoIterator<Item = &'a Pattern>) {
        let names = patterns.into_iter().flat_map(|pattern| &pattern.names);
        self.bound.extend(names.map(|name| name.text.as_str()));
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Number(_) => {}
            ExprKind::Name(name) => {
                if let Ok(variable) = name.text.parse::<Variable>()
                    && !self.bound.contains(&name.text.as_str())
                {
                    self.uses.variables[variable as usize] = true;
                }
            }
            ExprKind::Call(call) => self.call(call),
            ExprKind::Parentheses(items) | ExprKind::Array(items) => self.all(items),
            ExprKind::Negate(operand) | ExprKind::Not(operand) => self.expr(operand),
            ExprKind::Postfix(base, suffixes) => {
                self.expr(base);
                for suffix in suffixes {
                    match suffix {
                        Suffix::Method(call) => self.all(&call.arguments),
                        Suffix::Index(index) => self.expr(index),
                        Suffix::Cast(_) => {}
                    }
                }
            }
            ExprKind::Chain(first, links) => {
                self.expr(first);
                self.all(links.iter().map(|link| &link.operand));
            }
            ExprKind::Closure(closure) => {
                let outer = self.bound.len();
                self.bind(&closure.parameters);
                self.expr(&closure.body);
                self.bound.truncate(outer);
            }
            ExprKind::Block(block) => self.block(block),
            ExprKind::If(branches, otherwise) => {
                self.uses.has_branches = true;
                self.all(branches.iter().flat_map(|(condition, branch)| [condition, branch]));
                self.expr(otherwise);
            }
        }
    }

    fn call(&mut self, call: &'a Call) {
        self.uses.chance |= matches!(call.name.text.as_str(), "rand" | "pick");
        self.all(&call.arguments);
    }

    fn all(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        for expr in exprs {
            self.expr(expr);
        }
    }
}
