//! TOML's syntax errors, with a fix for the ways in which people usually make them.

use toml::de::{DeTable, Error};

use crate::{Problem, SourceFile};

pub(super) const MAX_PROBLEMS_PER_FILE: usize = 200;
/// The parser keeps every error that it goes past, and a file can have one for each of its bytes.
const MAX_RECOVERED_BYTES: usize = 64 << 10;

/// As much of `text` as can be made out, and its errors. A long text gives only its first.
pub(crate) fn parse_leniently(text: &str) -> (DeTable<'_>, Vec<Error>) {
    let start = &text[..text.floor_char_boundary(MAX_RECOVERED_BYTES)];
    match DeTable::parse(text) {
        Ok(table) => (table.into_inner(), Vec::new()),
        Err(first) => {
            let (table, errors) = DeTable::parse_recoverable(start);
            (table.into_inner(), if start == text { errors } else { vec![first] })
        }
    }
}

/// The first syntax error of each line.
pub(crate) fn syntax(file: &SourceFile, errors: &[Error]) -> Vec<Problem> {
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

/// What most likely mends a line that TOML refuses.
pub fn syntax_fix(line: &str) -> &'static str {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_gives_only_its_first_error_wherever_that_is() {
        let broken = "size = 1\n=\n=\n";
        assert!(parse_leniently(broken).1.len() >= 2);

        let comment = format!("#{}\n", "é".repeat(MAX_RECOVERED_BYTES));
        let long = format!("name = 1\n{comment}{broken}");
        let (table, errors) = parse_leniently(&long);
        let starts: Vec<_> = errors.iter().map(|error| error.span().unwrap().start).collect();
        assert_eq!(starts, [long.len() - "=\n=\n".len()]);
        assert!(table.contains_key("name"));
    }
}
