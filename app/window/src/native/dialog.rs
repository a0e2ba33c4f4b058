//! A failure, in a dialog of the system's own, since the game's window may be what failed.

use std::path::Path;

use bankshot_errors::Translate;
use bankshot_gfx::RenderError;
use bankshot_ui::tr;
use bankshot_widgets::sentence;

use crate::{system, system_preferences};

const MAX_LINES: usize = 12;
const MAX_LINE_CHARS: usize = 300;

const NO_WINDOW_NEEDED: &str =
    "`host`, `join` and `quick` need no window with --headless, and nor does `simulate`.";

#[derive(Debug, thiserror::Error)]
pub(super) enum WindowError {
    #[error("the game has crashed ({0})")]
    Crashed(String),
    #[error(
        "cannot open a window: it needs a display, and a graphics driver with OpenGL 3.1 ({0})\n{NO_WINDOW_NEEDED}"
    )]
    NoDisplay(String),
    #[error(
        "cannot open a window: on Wayland it needs XWayland, so install or enable that ({0})\n{NO_WINDOW_NEEDED}"
    )]
    NoXWayland(String),
}

pub fn show_failure(error: &anyhow::Error, log: Option<&Path>) {
    system_preferences::language().set_current();
    system::current::show_dialog(&tr!("failure-title"), &text(&translate(error), log));
}

fn translate(error: &anyhow::Error) -> String {
    use WindowError::*;
    let no_window = |why: String| format!("{why}\n{}", tr!("failure-no-window-needed"));
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(Crashed(cause)), _) => tr!("failure-crashed", cause = cause),
        (Some(NoDisplay(cause)), _) => no_window(tr!("failure-no-window", cause = cause)),
        (Some(NoXWayland(cause)), _) => no_window(tr!("failure-no-xwayland", cause = cause)),
        (_, Some(RenderError::OldOpenGl(version))) => tr!("failure-old-opengl", version = version),
        (_, Some(RenderError::Shader(cause))) => tr!("failure-shader", cause = cause.to_string()),
        (None, None) => error.translate(),
    }
}

fn text(cause: &str, log: Option<&Path>) -> String {
    let mut lines = cause.lines().take(MAX_LINES);
    let first = sentence(lines.next().unwrap_or_default());
    let shown = |c: &char| !c.is_control();
    let rest = lines.map(|line| line.chars().filter(shown).take(MAX_LINE_CHARS).collect());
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
