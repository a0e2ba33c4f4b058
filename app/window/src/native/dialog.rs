//! A failure, in a dialog of the system's own, since the game's window may be what failed.

use std::path::Path;

use bankshot_ui::{tr, translated};
use bankshot_widgets::sentence;

use crate::{system, system_preferences};

const MAX_LINES: usize = 12;
const MAX_LINE_CHARS: usize = 300;

pub fn show_failure(cause: &str, log: Option<&Path>) {
    system_preferences::language().speak();
    system::show_dialog(&tr!("failure-title"), &text(cause, log));
}

fn text(cause: &str, log: Option<&Path>) -> String {
    let mut lines = cause.lines().take(MAX_LINES);
    let first = sentence(lines.next().unwrap_or_default());
    let shown = |c: &char| !c.is_control();
    let rest =
        lines.map(|line| translated(line).chars().filter(shown).take(MAX_LINE_CHARS).collect());
    let kept = log.filter(|log| log.is_file());
    let kept =
        kept.map(|log| format!("\n{}", tr!("failure-log", path = log.display().to_string())));
    [first].into_iter().chain(rest).chain(kept).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_cause_is_cut_to_fit_a_screen_and_a_log_that_was_not_written_is_not_named() {
        let cause = format!("bad file\n{}", format!("\0{}\n", "x".repeat(999)).repeat(99));
        let text = text(&cause, Some("no/such.log".as_ref()));
        assert_eq!(text, format!("Bad file.{}", format!("\n{}", "x".repeat(300)).repeat(11)));
    }
}
