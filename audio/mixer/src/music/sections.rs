//! Lays each layer's notes out over the sections of a piece.

use bankshot_content::{CatalogEntry, GraphSource, MusicLayer, MusicPiece, Problem, nearest};

use super::notation::{MAX_BARS, NotePattern, TICKS_IN_A_BAR};
use crate::graph::GraphError;
use crate::problems::locate;

/// A piece's sections, with their chords parsed.
pub(super) struct Sections<'a> {
    piece: &'a CatalogEntry<MusicPiece>,
    /// One for each section.
    chords: Vec<NotePattern>,
    /// The length of the piece.
    pub bars: u64,
}

impl<'a> Sections<'a> {
    pub(super) fn parse(piece: &'a CatalogEntry<MusicPiece>) -> Result<Self, Problem> {
        let bars = if piece.sections.is_empty() { piece.bars.into() } else { 0 };
        let mut sections = Self { piece, chords: Vec::new(), bars };
        for section in &piece.sections {
            let chords = NotePattern::parse(&section.chords.text)
                .map_err(|error| locate(&piece.file, &section.chords, error))?;
            sections.bars += chords.ticks / TICKS_IN_A_BAR;
            if sections.bars > MAX_BARS as u64 {
                let message = format!("the sections have more than {MAX_BARS} bars in all");
                return Err(sections.problem(&section.chords, message, "shorten some".to_owned()));
            }
            sections.chords.push(chords);
        }
        Ok(sections)
    }

    /// All that `layer` plays, from the piece's first bar on.
    pub(super) fn notes_of(&self, layer: &MusicLayer) -> Result<NotePattern, Problem> {
        self.check_names(layer)?;
        let file = &self.piece.file;
        if self.chords.is_empty() {
            return NotePattern::parse(&layer.notes.text)
                .map_err(|error| locate(file, &layer.notes, error));
        }
        let mut whole = NotePattern::default();
        for (section, chords) in self.piece.sections.iter().zip(&self.chords) {
            let own = layer.section_notes.iter().find(|it| it.sections.contains(&section.name));
            let notes = own.map_or(&layer.notes, |own| &own.notes);
            let pattern = NotePattern::parse_over(&notes.text, chords).map_err(|error| {
                let message = format!("{}, in `{}`", error.message, section.name);
                locate(file, notes, GraphError { message, ..error })
            })?;
            whole.append(&pattern);
        }
        Ok(whole)
    }

    /// Each name under a layer's `in` is a section's, and comes once.
    fn check_names(&self, layer: &MusicLayer) -> Result<(), Problem> {
        let known = || self.piece.sections.iter().map(|section| section.name.as_str());
        let mut seen = Vec::new();
        for own in &layer.section_notes {
            for name in &own.sections {
                if !known().any(|known| known == name) {
                    let fix = match nearest(name, known()) {
                        Some(meant) => format!("did you mean `{meant}`?"),
                        None => "add it to the piece's [[sections]]".to_owned(),
                    };
                    return Err(self.problem(&own.notes, format!("unknown section `{name}`"), fix));
                }
                if seen.contains(&name) {
                    let message = format!("this layer has notes for `{name}` twice");
                    return Err(self.problem(&own.notes, message, "remove one".to_owned()));
                }
                seen.push(name);
            }
        }
        Ok(())
    }

    fn problem(&self, text: &GraphSource, message: String, fix: String) -> Problem {
        Problem::at(&self.piece.file, text.span.clone(), message, fix)
    }
}
