//! Recognizes an English message in finished text, and recovers the values that were put into it.

use fluent_syntax::ast::{Expression, InlineExpression, Message, PatternElement};

/// The keys of the messages that are found by their English.
pub(super) const PREFIXES: [&str; 1] = ["said-"];

pub(super) struct Template {
    pub(super) key: String,
    opening: String,
    /// Each variable's name, and the words that follow it.
    gaps: Vec<(String, String)>,
}

impl Template {
    pub(super) fn of(message: &Message<&str>) -> Option<Self> {
        let key = message.id.name;
        PREFIXES.iter().find(|prefix| key.starts_with(*prefix))?;
        let mut template = Self { key: key.to_owned(), opening: String::new(), gaps: Vec::new() };
        for element in &message.value.as_ref()?.elements {
            match element {
                PatternElement::TextElement { value } => match template.gaps.last_mut() {
                    Some((_, words)) => words.push_str(value),
                    None => template.opening.push_str(value),
                },
                PatternElement::Placeable {
                    expression: Expression::Inline(InlineExpression::VariableReference { id }),
                } => template.gaps.push((id.name.to_owned(), String::new())),
                PatternElement::Placeable { .. } => return None,
            }
        }
        Some(template)
    }

    /// All of it but the variables.
    pub(super) fn fixed_parts(&self) -> impl Iterator<Item = &str> {
        [&*self.opening].into_iter().chain(self.gaps.iter().map(|(_, words)| &**words))
    }

    pub(super) fn fixed_length(&self) -> usize {
        self.fixed_parts().map(str::len).sum()
    }

    /// The value of each variable, if `text` is this message.
    pub(super) fn fit<'a>(&'a self, text: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
        let mut rest = text.strip_prefix(&self.opening)?;
        let mut values = Vec::new();
        for (index, (name, words)) in self.gaps.iter().enumerate() {
            let (value, after) = match index + 1 == self.gaps.len() {
                true => (rest.strip_suffix(words)?, ""),
                false => rest.split_once(words)?,
            };
            values.push((&**name, value));
            rest = after;
        }
        rest.is_empty().then_some(values)
    }
}
