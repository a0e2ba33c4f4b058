//! TOML's syntax errors, with a fix for the ways in which people usually make them.

use super::MAX_PROBLEMS_PER_FILE;
use crate::{Problem, SourceFile};

/// The first syntax error of each line.
pub(super) fn syntax(file: &SourceFile, errors: &[toml::de::Error]) -> Vec<Problem> {
    let mut problems: Vec<_> = (errors.iter().take(MAX_PROBLEMS_PER_FILE))
        .map(|error| {
            let span = error.span().unwrap_or(0..0);
            let before = file.text.get(..span.start).unwrap_or_default();
            let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
            let line = file.text[line_start..].lines().next().unwrap_or_default();
            (line_start, Problem::at(file, span, error.message(), syntax_fix(line)))
        })
        .collect();
    problems.sort_by_key(|&(line_start, _)| line_start);
    problems.dedup_by_key(|&mut (line_start, _)| line_start);
    problems.into_iter().map(|(_, problem)| problem).collect()
}

fn syntax_fix(line: &str) -> &'static str {
    let has_decimal_comma =
        |w: &[u8]| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit();
    if line.contains(['“', '”', '‘', '’', '„']) {
        "use straight quotes (\") in place of curly ones"
    } else if line.contains(['\u{200b}', '\u{feff}']) {
        "this line holds an invisible character: retype it"
    } else if line.starts_with("```") {
        "remove this line, which belongs to the page that the text was copied from"
    } else if line.contains(['−', '–', '—']) {
        "use a plain minus sign (-) in place of the dash"
    } else if [" .", "=.", "[.", "-.", ",."].iter().any(|start| line.contains(start)) {
        "put a digit before the point, like 0.5"
    } else if !line.contains('[') && line.as_bytes().windows(3).any(has_decimal_comma) {
        "write decimals with a point, like 0.5"
    } else {
        "write each key once, as `key = value`, with text in \"quotes\" and lists in [brackets]"
    }
}
