//! What is wrong with a file, where, and how to mend it.

use std::{fmt, ops::Range, sync::Arc};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::SourceFile;

/// How many problems, or known names, one message spells out.
const MOST_SHOWN: usize = 100;
const MAX_MESSAGE_CHARS: usize = 1000;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct Problem {
    pub file: String,
    pub message: String,
    pub fix: String,
    place: Option<(Arc<str>, Range<usize>)>,
    is_about_unread_file: bool,
}

impl Problem {
    /// The fix does not count, since it may list ids, which change with other files.
    pub fn is_same_fault(&self, other: &Self) -> bool {
        (&self.file, &self.message, &self.place) == (&other.file, &other.message, &other.place)
    }

    /// A problem with a file or folder as a whole.
    pub fn about(file: String, message: impl Into<String>, fix: impl Into<String>) -> Self {
        let (message, fix) = (printable(&message.into()), printable(&fix.into()));
        Self { file: printable(&file), message, fix, place: None, is_about_unread_file: false }
    }

    /// A problem at the bytes `span` of a file's text.
    pub fn at(
        file: &SourceFile,
        span: Range<usize>,
        message: impl Into<String>,
        fix: impl Into<String>,
    ) -> Self {
        let text = &file.text;
        let start = text.floor_char_boundary(span.start);
        let span = start..text.floor_char_boundary(span.end).max(start);
        Self { place: Some((text.clone(), span)), ..Self::about(file.label(), message, fix) }
    }

    /// Marks it as being about a file that the game does not read, and so can go on without.
    pub fn about_unread_file(self) -> Self {
        Self { is_about_unread_file: true, ..self }
    }

    pub fn is_about_unread_file(&self) -> bool {
        self.is_about_unread_file
    }

    /// The line and column, both counted from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        let (text, span) = self.place.as_ref()?;
        let before = &text[..span.start];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Some((before.matches('\n').count() + 1, before[line_start..].chars().count() + 1))
    }

    /// The problem as a compiler shows one, with the offending line.
    pub(crate) fn annotated(&self) -> String {
        let Some((text, span)) = &self.place else {
            return format!("error: {}\n --> {}\n  = help: {}", self.message, self.file, self.fix);
        };
        let snippet = Snippet::source(&**text)
            .path(&self.file)
            .annotation(AnnotationKind::Primary.span(span.clone()));
        let title = Level::ERROR.primary_title(&self.message);
        Renderer::plain().render(&[title.element(snippet).element(Level::HELP.message(&self.fix))])
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file)?;
        if let Some((line, column)) = self.position() {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {} ({})", self.message, self.fix)
    }
}

/// Every problem that one load found.
#[derive(Clone, Debug, Default, PartialEq, thiserror::Error)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    /// Orders `problems` by file and line.
    pub fn sorted(mut problems: Vec<Problem>) -> Self {
        problems.sort_by_cached_key(|p| (p.file.clone(), p.place.as_ref().map(|(_, at)| at.start)));
        Self(problems)
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for problem in self.0.iter().take(MOST_SHOWN) {
            writeln!(f, "{}\n", problem.annotated())?;
        }
        match self.0.len() {
            1 => write!(f, "1 problem"),
            count if count <= MOST_SHOWN => write!(f, "{count} problems"),
            count => write!(f, "{count} problems, of which the first {MOST_SHOWN} are shown"),
        }
    }
}

/// Messages quote what strangers wrote, which must not steer a terminal or fill it.
fn printable(text: &str) -> String {
    let shown = text.chars().take(MAX_MESSAGE_CHARS);
    shown.map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect()
}

/// The one of `known` that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    let slips_allowed = (typed.chars().count() / 3).max(1);
    let slips = |name: &str| strsim::osa_distance(&typed, name);
    known.into_iter().min_by_key(|name| slips(name)).filter(|name| slips(name) <= slips_allowed)
}

/// A fix for an unknown name: the nearest known one, if any is near, and the whole list.
pub(crate) fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().take(MOST_SHOWN).collect();
    let list = known.join(", ");
    match nearest(typed, known) {
        Some(name) => format!("did you mean `{name}`? Known: {list}"),
        None => format!("use one of: {list}"),
    }
}
