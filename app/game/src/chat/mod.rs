//! What people have said, and the line that the player is typing.

mod audience;
mod line;

use std::collections::VecDeque;

use bankshot_client::View;
use bankshot_gfx::Rect;
use bankshot_rules::{MAX_CHAT_CHARS, clean_text};
use bankshot_ui::{FieldEvent, InputDevice, ListRows, Nav, TextField, Ui, UiCommand, UiSignal, tr};
use bankshot_widgets::CutWithGap;
use glam::Vec2;

use self::audience::TeamChannel;
pub(crate) use self::{audience::Audience, line::ChatLine};

/// How far back the player can scroll.
const MAX_LINES: usize = 200;
/// How long a line stays over a match.
const RECENT_SECONDS: f32 = 8.0;
const FADE_SECONDS: f32 = 1.0;
const HISTORY: &str = "chat history";

pub(super) struct Chat {
    lines: VecDeque<ChatLine>,
    field: TextField,
    audience: Audience,
    /// Only in a team mode.
    team: Option<TeamChannel>,
    is_open: bool,
    /// The lobby's field has the focus by the chat's own key, and not on the way to another widget.
    was_asked_for: bool,
    unread: usize,
    unsent: Option<(String, Audience)>,
}

impl Chat {
    pub(super) fn new() -> Self {
        Self {
            lines: VecDeque::new(),
            field: TextField::new("", MAX_CHAT_CHARS),
            audience: Audience::Everyone,
            team: None,
            is_open: false,
            was_asked_for: false,
            unread: 0,
            unsent: None,
        }
    }

    pub(super) fn add(&mut self, line: ChatLine) {
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(line);
        self.unread += 1;
    }

    pub(super) fn follow_team(&mut self, ui: &Ui<'_>, view: &View) {
        let team = view.my_member().and_then(|me| me.team);
        self.team = view.stage.mode().teams.then(|| TeamChannel::of(ui, view, team));
        if self.team.is_none() {
            self.audience = Audience::Everyone;
        }
    }

    /// How many lines have come since the history was last shown.
    pub(super) fn unread(&self) -> usize {
        self.unread.min(self.lines.len())
    }

    pub(super) fn forget(&mut self, fingerprint: [u8; 8]) {
        self.lines.retain(|line| line.from != Some(fingerprint));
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

    pub(super) fn open(&mut self, audience: Audience) {
        self.is_open = true;
        self.audience = audience;
    }

    pub(super) fn take_unsent(&mut self) -> Option<(String, Audience)> {
        self.unsent.take()
    }

    /// The panel of the lobby and of the results. Returns whether the player wants the keyboard back from it.
    pub(super) fn panel(&mut self, ui: &mut Ui<'_>, area: Rect) -> bool {
        let mut area = ui.panel(area).inset(0.0, -4.0);
        let mut line = area.take_bottom(ui.theme.row, 4.0);
        self.history(ui, area);
        // Before the field is drawn, so that the very next key is text and not a shortcut.
        if let Some(audience) = Audience::asked_for(ui) {
            self.audience = audience;
            self.was_asked_for = true;
            ui.focus(tr!("chat-hint"));
        }
        let has_tab = self.field.is_being_edited() && (self.was_asked_for || self.is_open);
        self.switch(ui, &mut line, has_tab && ui.input_device() == InputDevice::Keyboard);
        let event = ui.text_field(line, &tr!("chat-hint"), &mut self.field);
        let is_editing = self.field.is_being_edited();
        let is_empty = self.field.text().is_empty();
        let is_unused = is_empty && !is_editing;
        self.was_asked_for &= is_editing;
        let command =
            if self.audience == Audience::Team { UiCommand::TeamChat } else { UiCommand::Chat };
        if is_unused && let Some(key) = ui.prompt(command) {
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

    /// In a team mode, it cuts its room from `line`. With `has_key`, Tab works it, or a pad's left and right.
    fn switch(&mut self, ui: &mut Ui<'_>, line: &mut Rect, has_key: bool) {
        let Some(team) = &self.team else { return };
        let steps: &[Nav] = match ui.input_device() {
            InputDevice::Pad => &[Nav::Left, Nav::Right],
            _ => &[Nav::Next],
        };
        let is_stepped = has_key && steps.iter().any(|&nav| ui.take(&UiSignal::Nav(nav)));
        let response = team.switch(ui, line, self.audience, has_key);
        if is_stepped || response.is_activated {
            self.audience = self.audience.other();
        }
        // A click on it must not interrupt the typing.
        if response.is_held && self.field.is_being_edited() {
            ui.focus(tr!("chat-hint"));
        }
    }

    /// Keeps the keys from the page that the chat is open over. Call it before that is drawn.
    pub(super) fn hold_focus(&self, ui: &mut Ui<'_>) {
        if self.is_open {
            ui.focus(tr!("chat-hint"));
        }
    }

    /// For a page with no room to spare: takes all of `area` while it is open, and otherwise a line for the
    /// newest words, until they fade.
    pub(super) fn in_place_of(&mut self, ui: &mut Ui<'_>, area: &mut Rect) {
        if !self.is_open
            && let Some(audience) = Audience::asked_for(ui)
        {
            self.open(audience);
        }
        if self.is_open {
            self.draw_in(ui, area.cut_top(area.height()));
        } else if let Some(line) =
            self.lines.back().filter(|line| line.seconds_old < RECENT_SECONDS)
        {
            let height = line.size(ui, area.width()).y;
            self.recent(ui, area.take_bottom(height + 0.5, 4.0));
        }
    }

    /// Draws the recent lines over another page, or all of them and the field while it is open.
    pub(super) fn overlay(&mut self, ui: &mut Ui<'_>) {
        let page = ui.page_area();
        // On an upright phone, the bottom is the thumbs' or the keyboard's.
        let top = if ui.is_upright() { 0.25 * page.max.y } else { page.max.y - 280.0 };
        self.draw_in(ui, Rect::new(24.0, top, (page.width() - 48.0).min(520.0), 232.0));
    }

    fn draw_in(&mut self, ui: &mut Ui<'_>, mut area: Rect) {
        let mut field = area.take_bottom(ui.theme.row, 4.0);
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
        self.switch(ui, &mut field, true);
        // A finger has no Esc.
        let mut is_dismissed = false;
        if ui.input_device() == InputDevice::Touch {
            let place = field.take_right(field.height(), 4.0);
            ui.fill(place, ui.theme.control);
            is_dismissed = ui.remove_button("close chat", place);
        }
        if ui.text_field(field, &tr!("chat-hint"), &mut self.field) == Some(FieldEvent::Submitted) {
            self.submit();
        } else if is_dismissed || ui.take_back() {
            self.close();
        }
    }

    fn submit(&mut self) {
        let text = clean_text(self.field.text(), MAX_CHAT_CHARS);
        self.unsent = (!text.is_empty()).then_some((text, self.audience));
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

#[cfg(test)]
mod tests {
    use bankshot_gfx::Color;
    use bankshot_ui::UiState;
    use glam::vec2;

    use super::*;

    fn said(key: u8, text: &str) -> ChatLine {
        ChatLine::new(Some([key; 8]), "Ada", Color::TEXT, text)
    }

    #[test]
    fn the_wheel_scrolls_back_to_the_first_line() {
        let (mut chat, mut canvas) = (Chat::new(), bankshot_gfx::Canvas::new());
        let (mut interface, area) = (UiState::default(), Rect::new(0.0, 0.0, 500.0, 200.0));
        (0..100).for_each(|line| chat.add(said(1, &format!("line {line}"))));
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
        let (mut chat, flooder, friend) = (Chat::new(), 1, 2);
        (0..1000).for_each(|_| chat.add(said(flooder, "spam")));
        chat.add(said(friend, "hello"));
        assert_eq!(chat.lines.len(), MAX_LINES);
        chat.forget([flooder; 8]);
        assert_eq!(
            chat.lines.iter().map(|line| line.from).collect::<Vec<_>>(),
            [Some([friend; 8])]
        );
    }
}
