//! Draws the on-screen keyboard, and turns what is pressed on it into typing.

use bankshot_gfx::{Color, Rect};
use glam::{Vec2, vec2};

use crate::{
    InputDevice, Interaction, Nav, Prompt, Ui, UiCommand, UiSignal, UiSound,
    keyboard::{COLUMNS, OnScreenKeyboard, ROWS, ScreenKey},
    tr,
};

const KEY: Vec2 = vec2(76.0, 52.0);
const GAP: f32 = 5.0;

impl Ui<'_> {
    /// Its panel, the echo of the field, and the keys.
    fn keyboard_areas(&self) -> [Rect; 3] {
        let mut page_area = self.page_area();
        let padding = self.theme.padding;
        let size = KEY * vec2(COLUMNS as f32, ROWS as f32 + 1.0) + 2.0 * padding;
        page_area.cut_bottom(GAP);
        let panel = Rect::centered(page_area.cut_bottom(size.y).center(), size);
        let mut keys = panel.inset(padding, padding);
        [panel, keys.cut_top(KEY.y).inset(GAP / 2.0, GAP), keys]
    }

    /// While it is up, turns this frame's signal into what the field should hear.
    pub(crate) fn read_keyboard(&mut self) {
        let Some(mut keyboard) = self.state.keyboard.take() else { return };
        let [panel, _, keys] = self.keyboard_areas();
        let pointer = self.pointer();
        let pointed = pointer.filter(|&at| keys.contains(at)).map(|at| (at - keys.min) / KEY);
        if let Some(cell) = pointed {
            keyboard.row = (cell.y as usize).min(ROWS - 1);
            keyboard.column = (cell.x as usize).min(COLUMNS - 1);
        }
        let heard = self.signal.take();
        let has_real_keys = self.input_device() == InputDevice::Keyboard;
        let mut is_pressed = false;
        match heard {
            Some(UiSignal::Nav(_) | UiSignal::Type(_)) if has_real_keys => {
                self.signal = heard;
                return;
            }
            Some(UiSignal::Nav(Nav::Back)) => return self.play(UiSound::Back),
            Some(UiSignal::Press) if !pointer.is_some_and(|at| panel.contains(at)) => return,
            Some(UiSignal::Press) => keyboard.is_held = pointed.is_some(),
            Some(UiSignal::Release) => {
                is_pressed = std::mem::take(&mut keyboard.is_held) && pointed.is_some()
            }
            Some(UiSignal::Nav(Nav::Accept)) => is_pressed = true,
            Some(UiSignal::Nav(nav)) => {
                keyboard.step(nav);
                self.play(UiSound::Hover);
            }
            Some(UiSignal::Command(UiCommand::Ready)) => {
                self.signal = Some(UiSignal::Nav(Nav::Accept))
            }
            Some(UiSignal::Type(_) | UiSignal::Edit(_)) => self.signal = heard,
            _ => {}
        }
        if is_pressed {
            self.signal = keyboard.press_chosen();
            self.play(UiSound::Press);
        }
        self.state.keyboard = Some(OnScreenKeyboard { field_copy: None, ..keyboard });
    }

    pub(crate) fn draw_keyboard(&mut self) {
        self.state.keyboard.take_if(|keyboard| keyboard.field_copy.is_none());
        let Some(keyboard) = self.state.keyboard.clone() else { return };
        let theme = self.theme;
        let [panel, field_copy, keys] = self.keyboard_areas();
        self.gradient(self.window(), Color::BLACK.alpha(0.55), Color::BLACK.alpha(0.55));
        self.plate(panel, Color { a: 1.0, ..theme.panel }, theme.outline, 0.0);
        self.plate(field_copy, theme.well, theme.accent, 0.3);
        if let Some(field) = &keyboard.field_copy {
            self.draw_editing(field, field_copy.inset(theme.gap, 2.0));
        }
        for row in 0..ROWS {
            for (key, first, span) in keyboard.keys(row) {
                let min = keys.min + KEY * vec2(first as f32, row as f32);
                let area = Rect { min, max: min + KEY * vec2(span as f32, 1.0) };
                self.draw_key(&keyboard, key, area.inset(GAP / 2.0, GAP / 2.0));
            }
        }
    }

    fn draw_key(&mut self, keyboard: &OnScreenKeyboard, key: ScreenKey, area: Rect) {
        let is_chosen = keyboard.chosen().0 == key;
        let theme = self.theme;
        let is_held = is_chosen && keyboard.is_held;
        let is_lit = is_held || (is_chosen && self.input_device() != InputDevice::Touch);
        let response =
            Interaction { is_held, highlight: f32::from(is_lit), ..Interaction::default() };
        self.widget_plate(area, response);
        let (text, prompt) = match key {
            ScreenKey::Letter(' ') => (tr!("prompt-space"), Some(Prompt::Space)),
            ScreenKey::Letter(letter) => (letter.to_string(), None),
            ScreenKey::Shift => (tr!("prompt-shift"), None),
            ScreenKey::Signs if keyboard.shows_signs => ("abc".to_owned(), None),
            ScreenKey::Signs => ("é?!".to_owned(), None),
            ScreenKey::Paste => (tr!("keyboard-paste"), None),
            ScreenKey::Erase => (tr!("keyboard-erase"), Some(Prompt::Erase)),
            ScreenKey::Done => (tr!("keyboard-done"), Some(Prompt::Done)),
        };
        let is_on =
            is_lit || key == ScreenKey::Done || (key == ScreenKey::Shift && keyboard.is_shifted);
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
        let body = Rect::centered(area.center(), vec2(22.0, 15.0));
        let center = area.center();
        for (from, to) in body.sides() {
            self.line(&[from, to], 1.4, color, 0.0);
        }
        self.line(&[center + vec2(-5.0, 3.5), center + vec2(5.0, 3.5)], 1.4, color, 0.0);
        for x in [-6.0, -2.0, 2.0, 6.0] {
            self.dot(center + vec2(x, -2.0), 1.0, color, 0.0);
        }
    }
}
