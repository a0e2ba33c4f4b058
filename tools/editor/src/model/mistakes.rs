//! What the game cannot read in a map's text, and the pieces that this concerns.

use std::ops::Range;

use bankshot_content::Problem;
use toml_edit::{Document, Item, TableLike};

use super::{MapLayout, PieceId, lists::LISTS};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Counted from 1.
    pub line: usize,
    pub message: String,
    pub fix: String,
    /// The piece whose entry it is in, if enough of that can be read to show it.
    pub piece: Option<PieceId>,
}

/// In the order of their lines. `file` is the text, if that is TOML.
pub(super) fn find(
    problems: Vec<Problem>,
    file: Option<&Document<&str>>,
    layout: &MapLayout,
) -> Vec<Mistake> {
    let pieces = file.map(|file| piece_spans(file, layout));
    let mut mistakes = Vec::new();
    for problem in problems {
        let offset = problem.offset().unwrap_or_default();
        let piece = pieces.iter().flatten().find(|(_, span)| span.contains(&offset));
        mistakes.push(Mistake {
            line: problem.position().map_or(1, |(line, _)| line),
            piece: piece.map(|&(id, _)| id),
            message: problem.message,
            fix: problem.fix,
        });
    }
    mistakes.sort_by_key(|mistake| mistake.line);
    mistakes
}

fn piece_spans(file: &Document<&str>, layout: &MapLayout) -> Vec<(PieceId, Range<usize>)> {
    let mut spans = Vec::new();
    for (role, key) in LISTS {
        let entries = file.get(key).map(entry_spans).unwrap_or_default();
        for (piece, index) in layout.all(role).zip(layout.entry_indices(key)) {
            spans.extend(entries.get(index).cloned().flatten().map(|span| (piece.id, span)));
        }
    }
    spans
}

fn entry_spans(list: &Item) -> Vec<Option<Range<usize>>> {
    if let Some(tables) = list.as_array_of_tables() {
        return tables.iter().map(|table| Some(to_last_value(table.span()?, table))).collect();
    }
    list.as_array().into_iter().flatten().map(|entry| entry.span()).collect()
}

fn to_last_value(header: Range<usize>, table: &dyn TableLike) -> Range<usize> {
    let ends = table.iter().filter_map(|(_, item)| Some(item.span()?.end));
    header.start..ends.fold(header.end, usize::max)
}
