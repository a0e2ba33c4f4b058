//! A map's text, with every version of it that undo and redo lead to.

use std::{collections::VecDeque, sync::Arc};

use bankshot_content::{Content, MAX_FILE_BYTES, Map, Problems, SourceFile};

use super::{Layout, writer::rewrite};

/// An empty arena with a spawn in each corner.
pub const BLANK_MAP: &str = include_str!("blank.toml");
const MAX_UNDOS: usize = 200;

/// Why a change was not made, or not all of it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("a map needs two spawns, so the last two stay")]
    LastSpawns,
    #[error("the game could not load that: {0}")]
    Unloadable(String),
}

#[derive(Debug)]
struct Version {
    text: Arc<str>,
    layout: Layout,
    seats: usize,
}

#[derive(Debug)]
pub struct Document {
    content: Arc<Content>,
    /// As it was opened. It lends its id and its name in messages to every version.
    file: SourceFile,
    past: VecDeque<Version>,
    present: Version,
    future: Vec<Version>,
    /// What the last change was about, while more of the same would join it in one step.
    streak: Option<String>,
}

impl Document {
    /// Opens a map that can be read, whether or not it can be played.
    pub fn open(file: SourceFile, content: Arc<Content>) -> Result<Self, Problems> {
        let present = Version::read(&file, &content)?;
        Ok(Self { content, file, past: VecDeque::new(), present, future: Vec::new(), streak: None })
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    pub fn text(&self) -> &Arc<str> {
        &self.present.text
    }

    pub fn layout(&self) -> &Layout {
        &self.present.layout
    }

    pub fn seats(&self) -> usize {
        self.present.seats
    }

    /// Makes the text say `layout`, which is a changed copy of the present one. Changes in a row
    /// with the same `streak` are one step to undo.
    pub fn commit(&mut self, layout: &Layout, streak: Option<&str>) -> Result<(), Refusal> {
        if layout == self.layout() {
            return Ok(());
        }
        let text = rewrite(self.text(), (self.layout(), layout), &self.content)
            .map_err(|error| Refusal::Unloadable(error.message().to_owned()))?;
        if text.len() > MAX_FILE_BYTES {
            return Err(Refusal::Unloadable("the file would be over 1 MiB".to_owned()));
        }
        let version = self.read(&text).map_err(|problems| {
            let causes = problems.0.iter().take(1).map(|it| format!("{} ({})", it.message, it.fix));
            Refusal::Unloadable(causes.collect())
        })?;
        self.advance(Version { layout: version.layout.named_like(layout), ..version }, streak);
        Ok(())
    }

    /// Takes another text in place of the present one, as a step that can be undone.
    pub fn adopt(&mut self, text: &str) -> Result<(), Problems> {
        self.advance(self.read(text)?, None);
        Ok(())
    }

    /// Makes the next change a step of its own.
    pub fn end_streak(&mut self) {
        self.streak = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.end_streak();
        if let Some(earlier) = self.past.pop_back() {
            self.future.push(std::mem::replace(&mut self.present, earlier));
        }
    }

    pub fn redo(&mut self) {
        self.end_streak();
        if let Some(later) = self.future.pop() {
            self.past.push_back(std::mem::replace(&mut self.present, later));
        }
    }

    fn read(&self, text: &str) -> Result<Version, Problems> {
        Version::read(&SourceFile { text: text.into(), ..self.file.clone() }, &self.content)
    }

    fn advance(&mut self, version: Version, streak: Option<&str>) {
        if version.text == self.present.text {
            return;
        }
        let before = std::mem::replace(&mut self.present, version);
        if streak.is_none() || streak != self.streak.as_deref() {
            self.past.push_back(before);
        }
        self.past.drain(..self.past.len().saturating_sub(MAX_UNDOS));
        self.future.clear();
        self.streak = streak.map(str::to_owned);
    }
}

impl Version {
    fn read(file: &SourceFile, content: &Content) -> Result<Self, Problems> {
        let (map, problems) = Map::parse(file, &content.sources);
        if !problems.is_empty() {
            return Err(Problems::sorted(problems));
        }
        Ok(Self { text: file.text.clone(), layout: Layout::of(&map, content), seats: map.seats })
    }
}
