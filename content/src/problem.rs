//! What is wrong with a file, where, and how to mend it.

use std::{collections::BTreeSet, fmt, ops::Range, sync::Arc};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::SourceFile;

/// How many problems, or known names, one message spells out.
const MOST_SHOWN: usize = 100;
const MOST_COMPARED: usize = 400;
const MAX_MESSAGE_CHARS: usize = 1000;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct Problem {
    pub file: String,
    pub message: String,
    pub fix: String,
    place: Option<Box<Place>>,
    is_about_unread_file: bool,
    /// The base that has the value, if the file does not.
    inherited_from: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
struct Place {
    text: Arc<str>,
    span: Range<usize>,
}

impl Problem {
    /// The fix does not count, since it may list ids, which change with other files.
    pub fn is_same_fault(&self, other: &Self) -> bool {
        (&self.file, &self.message, &self.place) == (&other.file, &other.message, &other.place)
    }

    /// A problem with a file or folder as a whole.
    pub fn about(file: String, message: impl Into<String>, fix: impl Into<String>) -> Self {
        let (message, fix) = (printable(&message.into()), printable(&fix.into()));
        Self {
            file: printable(&file),
            message,
            fix,
            place: None,
            is_about_unread_file: false,
            inherited_from: None,
        }
    }

    /// A problem at the bytes `span` of a file's text. One in a value that it inherits is still this
    /// file's, since the base may be sound by itself.
    pub fn at(
        file: &SourceFile,
        span: Range<usize>,
        message: impl Into<String>,
        fix: impl Into<String>,
    ) -> Self {
        let (owner, span) = file.locate(span);
        if !std::ptr::eq(owner, file) {
            return Self::in_base(file, &Self::in_text(owner, span, message, fix));
        }
        Self::in_text(file, span, message, fix)
    }

    fn in_base(file: &SourceFile, original: &Self) -> Self {
        let (line, _) = original.position().unwrap_or_default();
        let message =
            format!("{}, in what this file takes from {}:{line}", original.message, original.file);
        let fix = format!(
            "give the key a value of its own here, or name it in `without`: {}",
            original.fix
        );
        let mut starts = file.text.match_indices("extends");
        let key = starts.find(|(start, _)| *start == 0 || file.text[..*start].ends_with('\n'));
        let span = key.map_or(0..0, |(start, key)| start..start + key.len());
        Self {
            inherited_from: Some(original.file.clone()),
            ..Self::in_text(file, span, message, fix)
        }
    }

    fn in_text(
        file: &SourceFile,
        span: Range<usize>,
        message: impl Into<String>,
        fix: impl Into<String>,
    ) -> Self {
        let text = &file.text;
        let start = text.floor_char_boundary(span.start);
        let span = start..text.floor_char_boundary(span.end).max(start);
        let place = Some(Box::new(Place { text: text.clone(), span }));
        Self { place, ..Self::about(file.label(), message, fix) }
    }

    /// Marks it as being about a file that the game does not read, and so can go on without.
    pub fn about_unread_file(self) -> Self {
        Self { is_about_unread_file: true, ..self }
    }

    pub fn is_about_unread_file(&self) -> bool {
        self.is_about_unread_file
    }

    /// Where it starts in the file's text, in bytes.
    pub fn offset(&self) -> Option<usize> {
        Some(self.place.as_ref()?.span.start)
    }

    /// The bytes of the file's text that it is about.
    pub fn span(&self) -> Option<Range<usize>> {
        Some(self.place.as_ref()?.span.clone())
    }

    /// The line and column, both counted from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        let Place { text, span } = self.place.as_deref()?;
        let before = &text[..span.start];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Some((before.matches('\n').count() + 1, before[line_start..].chars().count() + 1))
    }

    /// The problem as a compiler shows one, with the offending line.
    pub(crate) fn annotated(&self) -> String {
        let Some(Place { text, span }) = self.place.as_deref() else {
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
        problems.sort_by_cached_key(|p| (p.file.clone(), p.offset()));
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

/// Drops the problems that files only inherit from a base that is broken itself.
pub(crate) fn drop_inherited(problems: &mut Vec<Problem>) {
    let broken: BTreeSet<_> = problems.iter().map(|problem| problem.file.clone()).collect();
    problems.retain(|it| it.inherited_from.as_ref().is_none_or(|base| !broken.contains(base)));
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
    let known: Vec<&str> = known.into_iter().take(MOST_COMPARED).collect();
    let list = known[..known.len().min(MOST_SHOWN)].join(", ");
    match nearest(typed, known) {
        Some(name) => format!("did you mean `{name}`? Known: {list}"),
        None => format!("use one of: {list}"),
    }
}
