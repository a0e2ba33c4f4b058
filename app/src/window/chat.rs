//! What people have said, and the line that the player is typing.

use std::collections::VecDeque;

use bankshot_render::{
    Color, Rect,
    ui::{FieldEvent, TextField, Ui},
};
use bankshot_rules::{MAX_CHAT_CHARS, PlayerId, clean_text};
use glam::vec2;

/// More than any page has room to show.
const MAX_LINES: usize = 32;
/// How long a line stays over a match.
const RECENT_SECONDS: f32 = 8.0;
const FADE_SECONDS: f32 = 1.0;
const FIELD: &str = "Say something";
const FIELD_HEIGHT: f32 = 34.0;
const OVER_MATCH: Rect = Rect { min: vec2(24.0, 440.0), max: vec2(544.0, 672.0) };

struct Line {
    from: PlayerId,
    /// As it was then, since its owner may leave.
    name: String,
    ink: Color,
    text: String,
    seconds_old: f32,
}

pub(super) struct Chat {
    lines: VecDeque<Line>,
    field: TextField,
    is_open: bool,
    unsent: Option<String>,
}

impl Default for Chat {
    fn default() -> Self {
        let field = TextField::new("", MAX_CHAT_CHARS);
        Self { lines: VecDeque::new(), field, is_open: false, unsent: None }
    }
}

impl Chat {
    pub(super) fn hear(&mut self, from: PlayerId, name: &str, ink: Color, text: &str) {
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        let (name, text) = (name.to_owned(), text.to_owned());
        self.lines.push_back(Line { from, name, ink, text, seconds_old: 0.0 });
    }

    pub(super) fn forget(&mut self, player: PlayerId) {
        self.lines.retain(|line| line.from != player);
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        self.lines.iter_mut().for_each(|line| line.seconds_old += seconds);
    }

    /// Whether the keyboard is the chat's, outside the lobby.
    pub(super) fn is_open(&self) -> bool {
        self.is_open
    }

    pub(super) fn open(&mut self) {
        self.is_open = true;
    }

    pub(super) fn take_unsent(&mut self) -> Option<String> {
        self.unsent.take()
    }

    /// The lobby's panel. Returns whether the player wants the keyboard back from it.
    pub(super) fn panel(&mut self, ui: &mut Ui<'_>, area: Rect) -> bool {
        let mut area = ui.panel(area).inset(0.0, -4.0);
        let mut line = area.cut_bottom(FIELD_HEIGHT);
        area.cut_bottom(4.0);
        self.draw_lines(ui, area, Color::CLEAR, |_| 1.0);
        // Before the field is drawn, so that the very next key is text and not a shortcut.
        if ui.take_shortcut('T') {
            ui.focus(FIELD);
        }
        let event = ui.text_field(line, FIELD, &mut self.field);
        let (is_editing, is_empty) = (self.field.is_being_edited(), self.field.text().is_empty());
        if !is_editing && is_empty {
            ui.keycap("T", &mut line.cut_right(30.0), ui.theme.muted);
        }
        let is_submitted = event == Some(FieldEvent::Submitted);
        if is_submitted {
            self.submit();
        }
        // A line that the countdown interrupts can be finished over the match.
        self.is_open = is_editing && !self.field.text().is_empty();
        (is_submitted && is_empty) || (is_editing && ui.take_back())
    }

    /// Keeps the keys from the page that the chat is open over. Call it before that is drawn.
    pub(super) fn hold_focus(&self, ui: &mut Ui<'_>) {
        if self.is_open {
            ui.focus(FIELD);
        }
    }

    /// Draws the recent lines over another page, or all of them and the field while it is open.
    pub(super) fn overlay(&mut self, ui: &mut Ui<'_>) {
        let mut area = OVER_MATCH;
        let field = area.cut_bottom(FIELD_HEIGHT);
        area.cut_bottom(4.0);
        let fading = |line: &Line| ((RECENT_SECONDS - line.seconds_old) / FADE_SECONDS).min(1.0);
        let opacity = |line: &Line| if self.is_open { 1.0 } else { fading(line) };
        self.draw_lines(ui, area, ui.theme.panel, opacity);
        if !self.is_open {
            return;
        }
        self.hold_focus(ui);
        if ui.text_field(field, FIELD, &mut self.field) == Some(FieldEvent::Submitted) {
            self.submit();
        } else if ui.take_back() {
            self.close();
        }
    }

    fn submit(&mut self) {
        let text = clean_text(self.field.text(), MAX_CHAT_CHARS);
        self.unsent = Some(text).filter(|text| !text.is_empty());
        self.close();
    }

    fn close(&mut self) {
        self.field.set_text("");
        self.is_open = false;
    }

    /// Fills `area` from the bottom. A name and its words are shaped apart, so that right-to-left
    /// text in one cannot reorder the other.
    fn draw_lines(
        &self,
        ui: &mut Ui<'_>,
        mut area: Rect,
        backing: Color,
        opacity: impl Fn(&Line) -> f32,
    ) {
        let (small, margin) = (ui.theme.small.color(ui.theme.text), 8.0);
        for line in self.lines.iter().rev().take_while(|line| opacity(line) > 0.0) {
            let name_style = small.bold().color(line.ink);
            let name = ui.measure(&line.name, name_style) + vec2(margin, 3.0);
            let indent = name.x.min(area.width() / 3.0);
            if name.y > area.height() {
                break;
            }
            let width = area.width() - indent - 2.0 * margin;
            let size = ui.measure(&line.text, small.wrap(width)) + vec2(0.0, 3.0);
            // With no room to wrap it, the line is cut short.
            let (style, height) =
                if size.y <= area.height() { (small.wrap(width), size.y) } else { (small, name.y) };
            let whole = area.cut_bottom(height);
            ui.faded(opacity(line), |ui| {
                ui.fill({ whole }.cut_left(indent + size.x + 2.0 * margin), backing);
                let mut words = whole.inset(margin, 0.0);
                ui.label(&line.name, words.cut_left(indent).cut_top(name.y), name_style);
                ui.label(&line.text, words, style);
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_keeps_only_its_newest_lines_and_muting_clears_them() {
        let (mut chat, flooder, friend) = (Chat::default(), PlayerId(1), PlayerId(2));
        (0..1000).for_each(|_| chat.hear(flooder, "Flo", Color::TEXT, "spam"));
        chat.hear(friend, "Ada", Color::TEXT, "hello");
        assert_eq!(chat.lines.len(), MAX_LINES);
        chat.forget(flooder);
        assert_eq!(chat.lines.iter().map(|line| &*line.text).collect::<Vec<_>>(), ["hello"]);
    }
}
