//! The panel's tab for passing a map on: its author, its share code, and a room for friends.

use std::sync::Arc;

use bankshot_rules::clean_text;
use bankshot_ui::{Button, FieldEvent, ListRows, TextField, Ui, tr};
use toml_edit::{DocumentMut, Item};

use super::map_widget;
use crate::model::MapEditor;

const MAX_AUTHOR_CHARS: usize = 40;

/// What the tab asks of the session.
#[derive(Clone, Copy)]
pub(super) enum ShareRequest {
    Host,
    CopyCode,
}

pub(super) struct SharePanel {
    author: TextField,
    /// The map's text when the field last agreed with it.
    known_text: Arc<str>,
    pub(super) request: Option<ShareRequest>,
    /// How many friends are in the map's room, while it has one.
    pub(super) friends: Option<usize>,
}

impl SharePanel {
    pub(super) fn new() -> Self {
        let author = TextField::new("", MAX_AUTHOR_CHARS);
        Self { author, known_text: "".into(), request: None, friends: None }
    }

    pub(super) fn is_typing(&self) -> bool {
        self.author.is_being_edited()
    }

    pub(super) fn frame(&mut self, ui: &mut Ui<'_>, rows: &mut ListRows, editor: &mut MapEditor) {
        let (host, note) = match self.friends {
            Some(count) => (tr!("editor-to-room"), tr!("editor-room-open", count = count)),
            None => (tr!("editor-host"), tr!("editor-host-detail")),
        };
        let buttons = [
            (ShareRequest::Host, host, note),
            (ShareRequest::CopyCode, tr!("share-copy"), tr!("editor-copy-detail")),
        ];
        for (request, text, note) in buttons {
            if ui.button(rows.take(ui.theme.button), Button::new(&text)) {
                self.request = Some(request);
            }
            let style = ui.theme.small.wrap(rows.width());
            let height = ui.measure(&note, style).y + ui.theme.gap;
            ui.label(&note, rows.take(height), style);
        }
        self.edit_author(ui, rows, editor);
    }

    fn edit_author(&mut self, ui: &mut Ui<'_>, rows: &mut ListRows, editor: &mut MapEditor) {
        ui.label(&tr!("editor-author-caption").to_uppercase(), rows.take(20.0), ui.theme.caption);
        if self.known_text != *editor.document().text() {
            self.known_text = editor.document().text().clone();
            let map = self.known_text.parse::<DocumentMut>().unwrap_or_default();
            self.author.set_text(map.get("author").and_then(Item::as_str).unwrap_or_default());
        }
        match ui.text_field(rows.take(ui.theme.button), &tr!("editor-author"), &mut self.author) {
            Some(FieldEvent::Changed) => {}
            Some(FieldEvent::Submitted) => {
                ui.focus(map_widget::KEY);
                return;
            }
            _ => return,
        }
        let author = clean_text(self.author.text(), MAX_AUTHOR_CHARS);
        editor.with_document(|document| document.set_author(&author));
        self.known_text = editor.document().text().clone();
    }
}
