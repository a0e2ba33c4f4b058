//! Where each token of a source text is drawn.

use std::ops::Range;

use super::tokens::{TokenKind, tokens};

/// How far a line's later rows are indented.
const WRAP_INDENT: f32 = 18.0;

#[derive(Clone, Debug)]
pub(crate) struct PlacedToken {
    pub range: Range<usize>,
    pub kind: TokenKind,
    pub row: usize,
    pub left: f32,
    pub width: f32,
}

/// In the order of the text. The last token is an empty one at its end, so there is always one.
#[derive(Clone, Debug)]
pub(crate) struct CodeLayout(pub Vec<PlacedToken>);

impl CodeLayout {
    /// Wraps between tokens, where a row would be wider than `room`.
    pub(crate) fn new(text: &str, room: f32, mut measure: impl FnMut(&str) -> f32) -> Self {
        let space = measure("n");
        let end = (text.len()..text.len(), TokenKind::LineEnd);
        let (mut row, mut left) = (0, 0.0);
        let mut placed = Vec::new();
        for (range, kind) in tokens(text).into_iter().chain([end]) {
            let is_blank = matches!(kind, TokenKind::Space | TokenKind::LineEnd);
            let width = if is_blank { space * 0.7 } else { measure(&text[range.clone()]) };
            if !is_blank && left + width > room && left > WRAP_INDENT {
                row += 1;
                left = WRAP_INDENT;
            }
            placed.push(PlacedToken { range, kind, row, left, width });
            left += width;
            if kind == TokenKind::LineEnd {
                row += 1;
                left = 0.0;
            }
        }
        Self(placed)
    }

    pub(crate) fn rows(&self) -> usize {
        self.last().row + 1
    }

    /// The one that has the byte at `offset`.
    pub(crate) fn token_at(&self, offset: usize) -> &PlacedToken {
        self.0.get(self.0.partition_point(|token| token.range.end <= offset)).unwrap_or(self.last())
    }

    /// The one nearest to `x` in `row`, or in the last row.
    pub(crate) fn token_near(&self, row: usize, x: f32) -> &PlacedToken {
        let tokens = self.in_rows(row..row + 1);
        let reached = tokens.iter().find(|token| x < token.left + token.width);
        reached.or(tokens.last()).unwrap_or(self.last())
    }

    pub(crate) fn in_rows(&self, rows: Range<usize>) -> &[PlacedToken] {
        let [start, end] =
            [rows.start, rows.end].map(|row| self.0.partition_point(|it| it.row < row));
        &self.0[start..end]
    }

    fn last(&self) -> &PlacedToken {
        &self.0[self.0.len() - 1]
    }
}
