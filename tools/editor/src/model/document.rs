//! A map's text, with every version of it that undo and redo lead to.

use std::{collections::VecDeque, ops::Range, sync::Arc};

use bankshot_content::{Content, MAX_FILE_BYTES, Map, SourceFile};
use toml_edit::Document;

use super::{
    MapLayout, Mistake, PieceKind, mistakes,
    writer::{rewrite, with_author},
};

/// An empty arena with a spawn in each corner.
pub const BLANK_MAP: &str = include_str!("blank.toml");
const MAX_UNDOS: usize = 200;

/// Why a change was not made, or not all of it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EditError {
    #[error("a map needs two spawns, so the last two stay")]
    LastSpawns,
    #[error("the game could not load that: {0}")]
    Unloadable(String),
    #[error("line {0} must be mended before the map can be changed")]
    BrokenSyntax(usize),
    #[error("that marker comes from the map that this one extends, so it can only be moved")]
    InheritedMarker,
}

pub type EditResult = Result<(), EditError>;

#[derive(Debug)]
struct Revision {
    text: Arc<str>,
    layout: MapLayout,
    seats: usize,
    mistakes: Vec<Mistake>,
    /// Nothing can be written into text that is not TOML.
    is_toml: bool,
}

#[derive(Debug)]
pub struct MapDocument {
    content: Arc<Content>,
    /// As it was opened. It lends its id and its name in messages to every version.
    file: SourceFile,
    past: VecDeque<Revision>,
    present: Revision,
    future: Vec<Revision>,
    /// What the last change was about, while more of the same would join it in one step.
    undo_group: Option<String>,
}

impl MapDocument {
    /// Opens as much of a map as can be read, whether or not it can be played.
    pub fn open(file: SourceFile, content: Arc<Content>) -> Self {
        let present = Revision::read(&file, &content, None);
        let past = VecDeque::new();
        Self { content, file, past, present, future: Vec::new(), undo_group: None }
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    pub fn text(&self) -> &Arc<str> {
        &self.present.text
    }

    pub fn layout(&self) -> &MapLayout {
        &self.present.layout
    }

    pub fn seats(&self) -> usize {
        self.present.seats
    }

    pub fn mistakes(&self) -> &[Mistake] {
        &self.present.mistakes
    }

    /// Makes the text say `layout`, which is a changed copy of the present one. Changes in a row
    /// with the same `undo_group` are one step to undo.
    pub fn commit(&mut self, layout: &MapLayout, undo_group: Option<&str>) -> EditResult {
        if layout == self.layout() {
            return Ok(());
        }
        if !self.present.is_toml {
            return Err(EditError::BrokenSyntax(self.mistakes().first().map_or(1, |it| it.line)));
        }
        let text = rewrite(self.text(), (self.layout(), layout), &self.content)
            .map_err(|error| EditError::Unloadable(error.message().to_owned()))?;
        if text.len() > MAX_FILE_BYTES {
            return Err(EditError::Unloadable("the file would be over 1 MiB".to_owned()));
        }
        let revision = self.read(&text, Some(layout));
        let is_new = |it: &&Mistake| self.mistakes().iter().all(|old| old.message != it.message);
        if revision.mistakes.len() > self.mistakes().len() {
            let new = revision.mistakes.iter().find(is_new).unwrap_or(&revision.mistakes[0]);
            return Err(EditError::Unloadable(format!("{} ({})", new.message, new.fix)));
        }
        if marker_count(&revision.layout) > marker_count(layout) {
            return Err(EditError::InheritedMarker);
        }
        self.advance(revision, undo_group);
        Ok(())
    }

    /// Takes another text in place of the present one, as a step that can be undone.
    pub fn replace_text(&mut self, text: &str) {
        self.advance(self.read(text, None), None);
    }

    /// A text that is not TOML stays as it is.
    pub fn set_author(&mut self, author: &str) {
        if let Ok(text) = with_author(self.text(), author) {
            self.replace_text(&text);
        }
    }

    /// Retypes the line with this number, or with no `text` deletes it.
    pub fn replace_line(&mut self, number: usize, text: Option<&str>) {
        self.splice_lines(number.saturating_sub(1)..number, text);
    }

    pub fn add_line_below(&mut self, number: usize) {
        self.splice_lines(number..number, Some(""));
    }

    fn splice_lines(&mut self, indices: Range<usize>, line: Option<&str>) {
        let mut lines: Vec<_> = self.text().split('\n').collect();
        if indices.end <= lines.len() {
            let undo_group = format!("lines {indices:?} {}", line.is_some());
            lines.splice(indices, line);
            self.advance(self.read(&lines.join("\n"), None), Some(&undo_group));
        }
    }

    /// Makes the next change a step of its own.
    pub fn end_undo_group(&mut self) {
        self.undo_group = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.end_undo_group();
        if let Some(earlier) = self.past.pop_back() {
            self.future.push(std::mem::replace(&mut self.present, earlier));
        }
    }

    pub fn redo(&mut self) {
        self.end_undo_group();
        if let Some(later) = self.future.pop() {
            self.past.push_back(std::mem::replace(&mut self.present, later));
        }
    }

    fn read(&self, text: &str, wanted: Option<&MapLayout>) -> Revision {
        let file = SourceFile { text: text.into(), ..self.file.clone() };
        Revision::read(&file, &self.content, wanted)
    }

    fn advance(&mut self, revision: Revision, undo_group: Option<&str>) {
        if revision.text == self.present.text {
            return;
        }
        let before = std::mem::replace(&mut self.present, revision);
        if undo_group.is_none() || undo_group != self.undo_group.as_deref() {
            self.past.push_back(before);
        }
        self.past.drain(..self.past.len().saturating_sub(MAX_UNDOS));
        self.future.clear();
        self.undo_group = undo_group.map(str::to_owned);
    }
}

impl Revision {
    /// Its pieces get the ids that they have in the layout that was `wanted`.
    fn read(file: &SourceFile, content: &Content, wanted: Option<&MapLayout>) -> Self {
        let (map, problems) = Map::parse(file, &content.sources);
        let mut layout = MapLayout::of(&map, content);
        if let Some(wanted) = wanted {
            layout = layout.with_ids_of(wanted);
        }
        let (mistakes, is_toml) = if problems.is_empty() {
            (Vec::new(), true)
        } else {
            let parsed = Document::parse(&*file.text).ok();
            (mistakes::find(problems, parsed.as_ref(), &layout), parsed.is_some())
        };
        Self { text: file.text.clone(), layout, seats: map.seats, mistakes, is_toml }
    }
}

fn marker_count(layout: &MapLayout) -> usize {
    layout.pieces().iter().filter(|piece| matches!(piece.role, PieceKind::Marker { .. })).count()
}
