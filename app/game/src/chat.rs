//! What people have said, and the line that the player is typing.

use std::collections::VecDeque;

use bankshot_gfx::{Color, Rect, TextStyle};
use bankshot_rules::{MAX_CHAT_CHARS, PlayerId, clean_text};
use bankshot_ui::{FieldEvent, ListRows, Nav, TextField, Ui, UiCommand, UiSignal, tr};
use bankshot_widgets::CutWithGap;
use glam::{Vec2, vec2};

/// How far back the player can scroll.
const MAX_LINES: usize = 200;
/// How long a line stays over a match.
const RECENT_SECONDS: f32 = 8.0;
const FADE_SECONDS: f32 = 1.0;
const HISTORY: &str = "chat history";
const MARGIN: f32 = 8.0;

struct ChatLine {
    from: PlayerId,
    /// As it was then, since its owner may leave.
    name: String,
    text_color: Color,
    text: String,
    seconds_old: f32,
}

pub(super) struct Chat {
    lines: VecDeque<ChatLine>,
    field: TextField,
    is_open: bool,
    unread: usize,
    unsent: Option<String>,
}

impl Chat {
    pub(super) fn new() -> Self {
        let field = TextField::new("", MAX_CHAT_CHARS);
        Self { lines: VecDeque::new(), field, is_open: false, unread: 0, unsent: None }
    }

    pub(super) fn add(&mut self, from: PlayerId, name: &str, text_color: Color, text: &str) {
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        let (name, text) = (name.to_owned(), text.to_owned());
        self.lines.push_back(ChatLine { from, name, text_color, text, seconds_old: 0.0 });
        self.unread += 1;
    }

    /// How many lines have come since the history was last shown.
    pub(super) fn unread(&self) -> usize {
        self.unread.min(self.lines.len())
    }

    pub(super) fn forget(&mut self, player: PlayerId) {
        self.lines.retain(|line| line.from != player);
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        for line in &mut self.lines {
            line.seconds_old += seconds;
        }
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
        let mut line = area.take_bottom(ui.theme.row, 4.0);
        self.history(ui, area);
        // Before the field is drawn, so that the very next key is text and not a shortcut.
        if ui.take_command(UiCommand::Chat) {
            ui.focus(tr!("chat-hint"));
        }
        let event = ui.text_field(line, &tr!("chat-hint"), &mut self.field);
        let is_editing = self.field.is_being_edited();
        let is_empty = self.field.text().is_empty();
        let is_unused = is_empty && !is_editing;
        if is_unused && let Some(key) = ui.prompt(UiCommand::Chat) {
            let width = ui.keycap_width(&key) + 8.0;
            ui.keycap(&key, &mut line.cut_right(width), ui.theme.muted);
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
            ui.focus(tr!("chat-hint"));
        }
    }

    /// Draws the recent lines over another page, or all of them and the field while it is open.
    pub(super) fn overlay(&mut self, ui: &mut Ui<'_>) {
        let mut area = Rect::new(24.0, ui.page_area().max.y - 280.0, 520.0, 232.0);
        let field = area.take_bottom(ui.theme.row, 4.0);
        if !self.is_open {
            return self.recent(ui, area);
        }
        self.hold_focus(ui);
        for (nav, step) in [(Nav::Up, -1.0), (Nav::Down, 1.0)] {
            if ui.take(&UiSignal::Nav(nav)) {
                ui.scroll(HISTORY, step * ui.theme.row);
            }
        }
        if !self.lines.is_empty() {
            ui.fill(area, ui.theme.panel);
            self.history(ui, area.inset(4.0, 6.0));
        }
        if ui.text_field(field, &tr!("chat-hint"), &mut self.field) == Some(FieldEvent::Submitted) {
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

    /// Every line that is kept, in a list that the wheel, a drag or the page keys scroll back.
    fn history(&mut self, ui: &mut Ui<'_>, area: Rect) {
        self.unread = 0;
        for step in [-1, 1] {
            if self.field.is_being_edited() && ui.take(&UiSignal::Tab(step)) {
                ui.scroll(HISTORY, f32::from(step) * 0.8 * area.height());
            }
        }
        ui.log(HISTORY, area, |ui, rows| {
            for line in &self.lines {
                let size = line.size(ui, rows.width());
                let place = rows.take(size.y - ListRows::GAP);
                let place = Rect { max: place.max + Vec2::Y * ListRows::GAP, ..place };
                if ui.is_in_sight(place) {
                    line.draw(ui, place);
                }
            }
        });
    }

    /// Fills `area` from the bottom with the lines that have not yet faded.
    fn recent(&self, ui: &mut Ui<'_>, mut area: Rect) {
        for line in self.lines.iter().rev().take_while(|line| line.seconds_old < RECENT_SECONDS) {
            let size = line.size(ui, area.width());
            if size.y > area.height() {
                break;
            }
            let place = area.cut_bottom(size.y);
            ui.faded(ui.progress(RECENT_SECONDS - line.seconds_old, FADE_SECONDS), |ui| {
                ui.fill({ place }.cut_left(size.x), ui.theme.panel);
                line.draw(ui, place);
            });
        }
    }
}

/// A name and its words are shaped apart, so that right-to-left text in one cannot reorder the other.
impl ChatLine {
    fn indent(&self, ui: &mut Ui<'_>, width: f32) -> f32 {
        (ui.measure(&self.name, ui.theme.small.bold()).x + MARGIN).min(width / 3.0)
    }

    fn size(&self, ui: &mut Ui<'_>, width: f32) -> Vec2 {
        let around = self.indent(ui, width) + 2.0 * MARGIN;
        ui.measure(&self.text, ui.theme.small.wrap(width - around)) + vec2(around, 3.0)
    }

    fn draw(&self, ui: &mut Ui<'_>, area: Rect) {
        let small = ui.theme.small.color(ui.theme.text);
        let mut words = area.inset(MARGIN, 0.0);
        let mut name = words.cut_left(self.indent(ui, area.width()));
        let height = small.size * TextStyle::LINE_HEIGHT + 3.0;
        ui.label(&self.name, name.cut_top(height), small.bold().color(self.text_color));
        ui.label(&self.text, words, small.wrap(words.width()));
    }
}

#[cfg(test)]
mod tests {
    use bankshot_ui::UiState;

    use super::*;

    #[test]
    fn the_wheel_scrolls_back_to_the_first_line() {
        let (mut chat, mut canvas) = (Chat::new(), bankshot_gfx::Canvas::new());
        let (mut interface, area) = (UiState::default(), Rect::new(0.0, 0.0, 500.0, 200.0));
        (0..100)
            .for_each(|line| chat.add(PlayerId(1), "Ada", Color::TEXT, &format!("line {line}")));
        let mut shows = |signal: UiSignal, text: &str| {
            interface.send(signal);
            interface.transcript();
            for _ in 0..20 {
                canvas.begin(vec2(1280.0, 720.0), 1.0);
                interface.frame(&mut canvas, &mut String::new(), 0.1, |ui| chat.panel(ui, area));
            }
            interface.transcript().labels.iter().any(|it| it.text == text && it.is_in_sight)
        };
        assert!(shows(UiSignal::Point(area.at(0.5, 0.3)), "line 99"));
        assert!(!shows(UiSignal::Scroll(-10.0), "line 99"));
        assert!(shows(UiSignal::Scroll(-99.0), "line 0"));
    }

    #[test]
    fn a_flood_keeps_only_its_newest_lines_and_muting_clears_them() {
        let (mut chat, flooder, friend) = (Chat::new(), PlayerId(1), PlayerId(2));
        (0..1000).for_each(|_| chat.add(flooder, "Flo", Color::TEXT, "spam"));
        chat.add(friend, "Ada", Color::TEXT, "hello");
        assert_eq!(chat.lines.len(), MAX_LINES);
        chat.forget(flooder);
        assert_eq!(chat.lines.iter().map(|line| &*line.text).collect::<Vec<_>>(), ["hello"]);
    }
}
