//! A map's text, with every version of it that undo and redo lead to.

use std::{collections::VecDeque, sync::Arc};

use bankshot_content::{Content, MAX_FILE_BYTES, Map, Problems, SourceFile};

use super::{MapLayout, writer::rewrite};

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
}

pub type EditResult = Result<(), EditError>;

#[derive(Debug)]
struct Revision {
    text: Arc<str>,
    layout: MapLayout,
    seats: usize,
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
    /// Opens a map that can be read, whether or not it can be played.
    pub fn open(file: SourceFile, content: Arc<Content>) -> Result<Self, Problems> {
        let present = Revision::read(&file, &content)?;
        let past = VecDeque::new();
        Ok(Self { content, file, past, present, future: Vec::new(), undo_group: None })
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

    /// Makes the text say `layout`, which is a changed copy of the present one. Changes in a row
    /// with the same `streak` are one step to undo.
    pub fn commit(&mut self, layout: &MapLayout, undo_group: Option<&str>) -> EditResult {
        if layout == self.layout() {
            return Ok(());
        }
        let text = rewrite(self.text(), (self.layout(), layout), &self.content)
            .map_err(|error| EditError::Unloadable(error.message().to_owned()))?;
        if text.len() > MAX_FILE_BYTES {
            return Err(EditError::Unloadable("the file would be over 1 MiB".to_owned()));
        }
        let revision = self.read(&text).map_err(|problems| {
            let causes = problems.0.iter().take(1).map(|it| format!("{} ({})", it.message, it.fix));
            EditError::Unloadable(causes.collect())
        })?;
        let layout = revision.layout.with_ids_of(layout);
        self.advance(Revision { layout, ..revision }, undo_group);
        Ok(())
    }

    /// Takes another text in place of the present one, as a step that can be undone.
    pub fn replace_text(&mut self, text: &str) -> Result<(), Problems> {
        self.advance(self.read(text)?, None);
        Ok(())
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

    fn read(&self, text: &str) -> Result<Revision, Problems> {
        Revision::read(&SourceFile { text: text.into(), ..self.file.clone() }, &self.content)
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
    fn read(file: &SourceFile, content: &Content) -> Result<Self, Problems> {
        let (map, problems) = Map::parse(file, &content.sources);
        if !problems.is_empty() {
            return Err(Problems::sorted(problems));
        }
        Ok(Self { text: file.text.clone(), layout: MapLayout::of(&map, content), seats: map.seats })
    }
}
