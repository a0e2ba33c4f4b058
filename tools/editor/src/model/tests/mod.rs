//! The editor as its user's hands work it, judged by the text that it would save.

mod editing;
mod mistakes;
mod pieces;
mod saving;
mod symmetry;

use std::sync::{Arc, LazyLock};

use bankshot_content::{Content, ContentKind, SourceFile};
use glam::Vec2;

use super::*;

static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| Arc::new(Content::shipped()));

/// A map with nothing in its middle.
const EMPTY: &str = "size = [30, 17]\nspawns = [{ at = [-13, 7] }, { at = [13, -7] }]\n";

fn open(text: &str) -> MapEditor {
    let file = SourceFile::new(ContentKind::Map, "test", text);
    MapEditor::new(MapDocument::open(file, CONTENT.clone()))
}

fn marker(id: &str) -> PieceKind {
    PieceKind::marker(CONTENT.objects.find(id).unwrap(), &CONTENT)
}

fn pointer(at: impl Into<Vec2>) -> MapPointer {
    MapPointer { at: at.into(), reach: 0.2 }
}

impl MapEditor {
    fn text(&self) -> &str {
        self.document().text()
    }

    fn pull(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>) {
        self.grab(pointer(from), false);
        self.drag(pointer(to));
        self.release().unwrap();
    }

    fn click(&mut self, at: (f32, f32)) {
        self.pull(at, at);
    }

    fn draw(&mut self, role: PieceKind, from: (f32, f32), to: (f32, f32)) {
        self.place(role, from.into());
        self.drag(pointer(to));
        self.release().unwrap();
    }

    fn put(&mut self, role: PieceKind, at: (f32, f32)) {
        self.draw(role, at, at);
    }

    fn places(&self, role: PieceKind) -> Vec<(f32, f32)> {
        self.layout().all(role).map(|piece| piece.at.into()).collect()
    }

    /// Each wall's center, size and yaw.
    fn walls(&self) -> Vec<[f32; 5]> {
        let numbers = |it: &Piece| [it.at.x, it.at.y, it.size.x, it.size.y, it.yaw_degrees];
        self.layout().all(PieceKind::Wall).map(numbers).collect()
    }
}
