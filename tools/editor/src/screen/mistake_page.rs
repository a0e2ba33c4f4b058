//! The page on which the lines of a file's mistakes are retyped.

use bankshot_gfx::Rect;
use bankshot_scene::UiFigures;
use bankshot_ui::{Button, FieldEvent, TextField, Ui, tr};
use bankshot_widgets::{CutWithGap, columns, sentence, sheet_for};
use glam::vec2;

use super::labels;
use crate::model::{MapDocument, MapEditor, Mistake};

const WIDTH: f32 = 900.0;
const GAP: f32 = 6.0;
const NUMBER_WIDTH: f32 = 52.0;
const MESSAGE_HEIGHT: f32 = 96.0;
/// A missing bracket is noticed only on a later line, so those around a mistake are shown too.
const LINES_SHOWN: usize = 5;
/// A longer line is left to a text editor.
const MAX_LINE_BYTES: usize = 400;
const MAX_FIX_CHARS: usize = 160;

pub(super) struct MistakePage {
    /// The line in hand, counted from 1.
    line: usize,
    /// Each shown line's number, and its text unless that is too long.
    fields: Vec<(usize, Option<TextField>)>,
    /// Whether the line in hand is yet to get the focus.
    wants_focus: bool,
}

impl MistakePage {
    /// On the first mistake, if there is any.
    pub(super) fn open(document: &MapDocument) -> Option<Self> {
        Some(Self::on_line(document.mistakes().first()?.line, document))
    }

    fn on_line(line: usize, document: &MapDocument) -> Self {
        let count = document.text().split('\n').count();
        let line = line.clamp(1, count);
        let first = line.saturating_sub(1 + LINES_SHOWN / 2).min(count.saturating_sub(LINES_SHOWN));
        let shown = (1..).zip(document.text().split('\n')).skip(first).take(LINES_SHOWN);
        let field = |text: &str| {
            (text.len() <= MAX_LINE_BYTES).then(|| TextField::new(text, MAX_LINE_BYTES))
        };
        let fields = shown.map(|(number, text)| (number, field(text))).collect();
        Self { line, fields, wants_focus: true }
    }

    /// Returns whether the player is done.
    pub(super) fn frame(&mut self, ui: &mut Ui<'_>, editor: &mut MapEditor) -> bool {
        let theme = ui.theme;
        let title = match editor.document().mistakes().len() {
            0 => tr!("editor-no-mistakes"),
            count => tr!("editor-mistakes", count = count),
        };
        let button_rows = if ui.is_upright() { 2 } else { 1 };
        let lines = LINES_SHOWN as f32 * (theme.row + GAP);
        let height = MESSAGE_HEIGHT + lines + button_rows as f32 * (theme.button + GAP);
        ui.grid(&editor.layout().map());
        ui.page("mistakes", |ui| {
            let (mut area, is_back) = sheet_for(ui, &title, vec2(WIDTH, height));
            let mut places = Vec::new();
            for _ in 0..button_rows {
                let row = columns(area.take_bottom(theme.button, GAP), 4 / button_rows, GAP);
                places.splice(..0, row);
            }
            let lines = area.cut_bottom(lines);
            self.message(ui, area, editor.document().mistakes());
            let is_submitted = self.lines(ui, lines, editor);
            self.buttons(ui, &places, editor, is_submitted) || is_back
        })
    }

    fn message(&self, ui: &mut Ui<'_>, mut area: Rect, mistakes: &[Mistake]) {
        let theme = ui.theme;
        let heading = area.cut_top(28.0);
        let Some(mistake) = mistakes.iter().min_by_key(|it| it.line.abs_diff(self.line)) else {
            ui.fitted(&tr!("editor-all-mended"), heading, theme.strong.color(theme.good));
            return;
        };
        ui.fitted(&labels::mistake(mistake), heading, theme.strong.color(theme.danger));
        let mut fix: String = mistake.fix.chars().take(MAX_FIX_CHARS).collect();
        if fix.len() < mistake.fix.len() {
            fix.push('…');
        }
        ui.label(&sentence(&fix), area, theme.small.color(theme.muted).wrap(area.width()));
    }

    /// Returns whether Enter was pressed in one of them.
    fn lines(&mut self, ui: &mut Ui<'_>, mut area: Rect, editor: &mut MapEditor) -> bool {
        let theme = ui.theme;
        if std::mem::take(&mut self.wants_focus) {
            ui.focus(field_key(self.line).as_str());
        }
        let mut is_submitted = false;
        for (number, field) in &mut self.fields {
            let mut row = area.take_top(theme.row, GAP);
            let is_wrong = editor.document().mistakes().iter().any(|it| it.line == *number);
            let ink = if is_wrong { theme.danger } else { theme.muted };
            let margin = row.take_left(NUMBER_WIDTH, GAP);
            ui.fitted(&number.to_string(), margin, theme.strong.right().color(ink));
            let Some(field) = field else {
                ui.fitted(&tr!("editor-long-line"), row, theme.small.color(theme.muted));
                continue;
            };
            match ui.text_field(row, &field_key(*number), field) {
                Some(FieldEvent::Changed) => {
                    editor.with_document(|it| it.replace_line(*number, Some(field.text())));
                }
                Some(FieldEvent::Submitted) => is_submitted = true,
                Some(FieldEvent::Left) | None => {}
            }
            if field.is_being_edited() {
                self.line = *number;
            }
        }
        is_submitted
    }

    /// Returns whether the player is done.
    fn buttons(
        &mut self,
        ui: &mut Ui<'_>,
        places: &[Rect],
        editor: &mut MapEditor,
        is_submitted: bool,
    ) -> bool {
        let mistakes = editor.document().mistakes();
        let next = mistakes.iter().find(|it| it.line > self.line).or(mistakes.first());
        let next = next.map(|mistake| mistake.line);
        let onward = if next.is_some() { tr!("editor-next-mistake") } else { tr!("editor-to-map") };
        let mut line = self.line;
        if ui.button(places[0], Button::new(&tr!("editor-earlier-lines"))) {
            line = self.fields[0].0;
        } else if ui.button(places[1], Button::new(&tr!("editor-add-line"))) {
            editor.with_document(|document| document.add_line_below(line));
            line += 1;
        } else if ui.button(places[2], Button::new(&tr!("editor-delete-line", line = line))) {
            editor.with_document(|document| document.replace_line(line, None));
        } else if ui.button(places[3], Button::new(&onward).primary(true)) || is_submitted {
            let Some(next) = next else { return true };
            line = next;
        } else {
            return false;
        }
        editor.end_undo_group();
        *self = Self::on_line(line, editor.document());
        false
    }
}

/// A field's key is also what it shows while it is empty.
fn field_key(line: usize) -> String {
    tr!("editor-empty-line", line = line)
}
