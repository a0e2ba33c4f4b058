//! The on-screen keyboard, which types into a text field for a pad, a finger or a mouse.

use bankshot_gfx::{Color, Rect};
use glam::{Vec2, vec2};

use super::{
    Command, Edit, Feedback, Hands, Nav, Prompt, Response, Signal, TextField, Ui, focus::WidgetId,
};
use crate::tr;

const COLUMNS: usize = 10;
const LETTERS: [&str; 4] = ["1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-"];
const SIGNS: [&str; 4] = ["!?¡¿@#&*()", "áéíóúñüçãõ", "àèêôâäöåøß", ":;/_\"+=<>%"];
/// Each with the columns that it spans.
const LAST_ROW: [(Key, usize); 6] = [
    (Key::Shift, 1),
    (Key::Signs, 1),
    (Key::Paste, 1),
    (Key::Letter(' '), 3),
    (Key::Erase, 2),
    (Key::Done, 2),
];
const ROWS: usize = LETTERS.len() + 1;
const KEY: Vec2 = vec2(76.0, 52.0);
const GAP: f32 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Key {
    Letter(char),
    Shift,
    Signs,
    Paste,
    Erase,
    Done,
}

#[derive(Clone, Debug)]
pub(super) struct Keyboard {
    pub(super) field: WidgetId,
    /// The field may be hidden, so it is shown again. It is `None` once the field has gone.
    pub(super) echo: Option<TextField>,
    row: usize,
    column: usize,
    is_held: bool,
    is_shifted: bool,
    shows_signs: bool,
}

impl Keyboard {
    pub(super) fn new(field: WidgetId) -> Self {
        let (is_held, is_shifted, shows_signs) = (false, false, false);
        Self { field, echo: None, row: 1, column: 0, is_held, is_shifted, shows_signs }
    }

    /// The keys of a row, each with its first column and its span.
    fn keys(&self, row: usize) -> Vec<(Key, usize, usize)> {
        let Some(letters) = (if self.shows_signs { SIGNS } else { LETTERS }).get(row).copied()
        else {
            let place = |end: &mut usize, (key, span)| {
                Some((key, std::mem::replace(end, *end + span), span))
            };
            return LAST_ROW.into_iter().scan(0, place).collect();
        };
        let cased = |letter: char| match letter.to_uppercase().next() {
            Some(capital) if self.is_shifted && letter != 'ß' => capital,
            _ => letter,
        };
        letters.chars().zip(0..).map(|(letter, at)| (Key::Letter(cased(letter)), at, 1)).collect()
    }

    fn chosen(&self) -> (Key, usize, usize) {
        let mut keys = self.keys(self.row).into_iter();
        keys.rfind(|&(_, first, _)| first <= self.column).unwrap_or((Key::Done, 0, 1))
    }

    fn step(&mut self, nav: Nav) {
        let (_, first, span) = self.chosen();
        match nav {
            Nav::Up => self.row = (self.row + ROWS - 1) % ROWS,
            Nav::Down => self.row = (self.row + 1) % ROWS,
            Nav::Left | Nav::Previous => self.column = (first + COLUMNS - 1) % COLUMNS,
            _ => self.column = (first + span) % COLUMNS,
        }
    }

    /// Returns what the chosen key says to the field.
    fn strike(&mut self) -> Option<Signal> {
        match self.chosen().0 {
            Key::Letter(letter) => {
                self.is_shifted = false;
                return Some(Signal::Type(letter));
            }
            Key::Paste => return Some(Signal::Edit(Edit::Paste)),
            Key::Erase => return Some(Signal::Edit(Edit::Backspace)),
            Key::Done => return Some(Signal::Nav(Nav::Accept)),
            Key::Shift => self.is_shifted = !self.is_shifted,
            Key::Signs => self.shows_signs = !self.shows_signs,
        }
        None
    }
}

impl Ui<'_> {
    /// Its panel, the echo of the field, and the keys.
    fn keyboard_areas(&self) -> [Rect; 3] {
        let (mut stage, padding) = (self.stage(), self.theme.padding);
        let size = KEY * vec2(COLUMNS as f32, ROWS as f32 + 1.0) + 2.0 * padding;
        stage.cut_bottom(GAP);
        let panel = Rect::centered(stage.cut_bottom(size.y).center(), size);
        let mut keys = panel.inset(padding, padding);
        [panel, keys.cut_top(KEY.y).inset(GAP / 2.0, GAP), keys]
    }

    /// While it is up, turns this frame's signal into what the field should hear.
    pub(super) fn hear_keyboard(&mut self) {
        let Some(mut keyboard) = self.state.keyboard.take() else { return };
        let [panel, _, keys] = self.keyboard_areas();
        let pointer = self.pointer();
        let pointed = pointer.filter(|&at| keys.contains(at)).map(|at| (at - keys.min) / KEY);
        if let Some(cell) = pointed {
            keyboard.row = (cell.y as usize).min(ROWS - 1);
            keyboard.column = (cell.x as usize).min(COLUMNS - 1);
        }
        let (heard, mut is_struck) = (self.signal.take(), false);
        match heard {
            Some(Signal::Nav(_) | Signal::Type(_)) if self.hands() == Hands::Keyboard => {
                self.signal = heard;
                return;
            }
            Some(Signal::Nav(Nav::Back)) => return self.play(Feedback::Back),
            Some(Signal::Press) if !pointer.is_some_and(|at| panel.contains(at)) => return,
            Some(Signal::Press) => keyboard.is_held = pointed.is_some(),
            Some(Signal::Release) => {
                is_struck = std::mem::take(&mut keyboard.is_held) && pointed.is_some()
            }
            Some(Signal::Nav(Nav::Accept)) => is_struck = true,
            Some(Signal::Nav(nav)) => {
                keyboard.step(nav);
                self.play(Feedback::Hover);
            }
            Some(Signal::Command(Command::Ready)) => self.signal = Some(Signal::Nav(Nav::Accept)),
            Some(Signal::Type(_) | Signal::Edit(_)) => self.signal = heard,
            _ => {}
        }
        if is_struck {
            self.signal = keyboard.strike();
            self.play(Feedback::Press);
        }
        self.state.keyboard = Some(Keyboard { echo: None, ..keyboard });
    }

    pub(super) fn draw_keyboard(&mut self) {
        self.state.keyboard.take_if(|keyboard| keyboard.echo.is_none());
        let Some(keyboard) = self.state.keyboard.clone() else { return };
        let (theme, [panel, echo, keys]) = (self.theme, self.keyboard_areas());
        self.gradient(self.window(), Color::BLACK.alpha(0.55), Color::BLACK.alpha(0.55));
        self.plate(panel, Color { a: 1.0, ..theme.panel }, theme.outline, 0.0);
        self.plate(echo, theme.well, theme.accent, 0.3);
        if let Some(field) = &keyboard.echo {
            self.draw_editing(field, echo.inset(theme.gap, 2.0));
        }
        for row in 0..ROWS {
            for (key, first, span) in keyboard.keys(row) {
                let min = keys.min + KEY * vec2(first as f32, row as f32);
                let area = Rect { min, max: min + KEY * vec2(span as f32, 1.0) };
                let is_chosen = keyboard.row == row && keyboard.chosen().1 == first;
                self.draw_key(&keyboard, key, area.inset(GAP / 2.0, GAP / 2.0), is_chosen);
            }
        }
    }

    fn draw_key(&mut self, keyboard: &Keyboard, key: Key, area: Rect, is_chosen: bool) {
        let theme = self.theme;
        let is_held = is_chosen && keyboard.is_held;
        let is_lit = is_held || (is_chosen && self.hands() != Hands::Touch);
        let response = Response { is_held, highlight: f32::from(is_lit), ..Response::default() };
        self.widget_plate(area, response);
        let (text, prompt) = match key {
            Key::Letter(' ') => (tr!("prompt-space"), Some(Prompt::Space)),
            Key::Letter(letter) => (letter.to_string(), None),
            Key::Shift => (tr!("prompt-shift"), None),
            Key::Signs => ((if keyboard.shows_signs { "abc" } else { "é?!" }).to_owned(), None),
            Key::Paste => (tr!("keyboard-paste"), None),
            Key::Erase => (tr!("keyboard-erase"), Some(Prompt::Erase)),
            Key::Done => (tr!("keyboard-done"), Some(Prompt::Done)),
        };
        let is_on = is_lit || key == Key::Done || (key == Key::Shift && keyboard.is_shifted);
        let ink = if is_on { theme.accent } else { theme.text };
        let mut line = area.inset(6.0, 0.0);
        if let Some(name) = prompt.and_then(|prompt| self.prompt(prompt)) {
            let width = self.keycap_width(&name);
            self.keycap(&name, &mut line.cut_right(width), theme.muted);
        }
        let style = if text.chars().count() == 1 { theme.heading } else { theme.strong };
        self.fitted(&text, line, style.centered().color(ink));
    }

    /// Draws the sign that a mouse can click for the keyboard.
    pub(super) fn keyboard_icon(&mut self, area: Rect, color: Color) {
        let (body, center) = (Rect::centered(area.center(), vec2(22.0, 15.0)), area.center());
        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)];
        self.line(&corners.map(|(x, y)| body.at(x, y)), 1.4, color, 0.0);
        self.line(&[center + vec2(-5.0, 3.5), center + vec2(5.0, 3.5)], 1.4, color, 0.0);
        for x in [-6.0, -2.0, 2.0, 6.0] {
            self.dot(center + vec2(x, -2.0), 1.0, color, 0.0);
        }
    }
}
