//! The widget for one line of text.

use bankshot_gfx::{Rect, Shape, TextStyle};
use glam::vec2;

use crate::{
    FieldEvent, InputDevice, Nav, SystemKeyboard, TextEdit, TextField, Ui, UiSignal,
    focus::WidgetId, keyboard::OnScreenKeyboard,
};

/// The room for the sign that a mouse clicks to get the on-screen keyboard.
const KEYBOARD_SIGN: f32 = 36.0;

impl Ui<'_> {
    /// `hint` is its key, and shows while it is empty.
    pub fn text_field(
        &mut self,
        area: Rect,
        hint: &str,
        field: &mut TextField,
    ) -> Option<FieldEvent> {
        let theme = self.theme;
        let id = WidgetId::of(hint);
        let pointer = self.pointer_on(area);
        let click = if pointer.is_some() && self.take(&UiSignal::Press) { pointer } else { None };
        self.state.focus.register(id, area);
        if click.is_some() {
            self.state.focus.give(id);
        }
        let is_focused = self.state.focus.is_on(id);
        let mut rest = area;
        let has_mouse = self.input_device() == InputDevice::Keyboard && self.pointer().is_some();
        let sign = if has_mouse && is_focused { Some(rest.cut_right(KEYBOARD_SIGN)) } else { None };
        let wants_keyboard = match self.input_device() {
            InputDevice::Keyboard => sign.zip(click).is_some_and(|(sign, at)| sign.contains(at)),
            InputDevice::Pad => {
                is_focused && !self.state.shows_keyboard() && self.take(&UiSignal::Nav(Nav::Accept))
            }
            InputDevice::Touch => click.is_some(),
        };
        if wants_keyboard && self.state.has_system_keyboard && click.is_some() {
            self.state.system_keyboard = Some(SystemKeyboard::new(hint, field));
        } else if wants_keyboard {
            self.state.keyboard = Some(OnScreenKeyboard::new(id));
        }
        // Without keys to type with, the focus only rests on it, and every step leads on.
        let has_keys = self.input_device() == InputDevice::Keyboard || self.state.shows_keyboard();
        let is_edited = is_focused && has_keys;
        let was_edited = std::mem::replace(&mut field.is_being_edited, is_edited);

        let inside = rest.inset(theme.gap, 2.0);
        let mut event = (was_edited && !is_edited).then_some(FieldEvent::Left);
        if is_focused {
            self.state.focus.set_typing(is_edited);
        }
        if is_edited {
            if !was_edited {
                field.caret = field.text.len();
                field.is_all_selected = true;
            } else if let Some(click) = click {
                let caret = self.caret_at(field, inside, click.x);
                field.move_to(caret);
            }
            event = match self.state.system_keyboard.as_mut().filter(|it| it.field == id) {
                Some(keyboard) => keyboard.edit(field),
                None => self.edit(field),
            };
            if let Some(keyboard) = self.state.keyboard.as_mut().filter(|it| it.field == id) {
                keyboard.field_copy =
                    if event == Some(FieldEvent::Submitted) { None } else { Some(field.clone()) };
            }
        }

        let lit = self.state.focus.highlight(id).max(if pointer.is_some() { 0.4 } else { 0.0 });
        self.plate(area, theme.well, theme.outline.mix(theme.accent, lit), 0.6 * lit);
        if field.text.is_empty() {
            self.label(hint, inside.inset(3.0, 0.0), theme.body.color(theme.muted.alpha(0.7)));
        }
        if let Some(sign) = sign {
            let is_pointed = pointer.is_some_and(|pointer| sign.contains(pointer));
            self.keyboard_icon(sign, if is_pointed { theme.accent } else { theme.muted });
        }
        if is_edited {
            self.draw_editing(field, inside);
        } else {
            self.label(&field.text, inside, theme.body);
        }
        event
    }

    fn edit(&mut self, field: &mut TextField) -> Option<FieldEvent> {
        let before = field.text.clone();
        let end = field.text.len();
        let is_selected = field.is_all_selected;
        match self.signal? {
            UiSignal::Type(typed) | UiSignal::Edit(TextEdit::Repeat(typed)) => {
                field.insert(&typed.to_string())
            }
            UiSignal::Edit(TextEdit::Paste) => {
                if let Some(text) = self.clipboard.get() {
                    field.insert(text.trim());
                }
            }
            UiSignal::Edit(TextEdit::Copy) => self.clipboard.set(&field.text),
            UiSignal::Edit(TextEdit::Cut) => {
                self.clipboard.set(&field.text);
                field.set_text("");
            }
            UiSignal::Edit(TextEdit::Backspace) => field.erase_to(field.before_caret()),
            UiSignal::Edit(TextEdit::Delete) => field.erase_to(field.after_caret()),
            UiSignal::Edit(TextEdit::SelectAll) => field.is_all_selected = true,
            UiSignal::Edit(TextEdit::Home) => field.move_to(0),
            UiSignal::Edit(TextEdit::End) => field.move_to(end),
            UiSignal::Nav(Nav::Left | Nav::Right) if field.text.is_empty() => return None,
            UiSignal::Nav(Nav::Left) if is_selected => field.move_to(0),
            UiSignal::Nav(Nav::Left) => field.move_to(field.before_caret()),
            UiSignal::Nav(Nav::Right) if is_selected => field.move_to(end),
            UiSignal::Nav(Nav::Right) => field.move_to(field.after_caret()),
            UiSignal::Nav(Nav::Accept) => {
                return self.signal.take().and(Some(FieldEvent::Submitted));
            }
            _ => return None,
        }
        self.signal = None;
        (field.text != before).then_some(FieldEvent::Changed)
    }

    /// How far from the text's left edge the caret is drawn when it is at `offset`.
    fn caret_x(&mut self, field: &TextField, offset: usize) -> f32 {
        let width = self.measure(&field.text[..offset], self.theme.body).x;
        if field.runs_right_to_left() {
            self.measure(&field.text, self.theme.body).x - width
        } else {
            width
        }
    }

    /// Where the text starts, having scrolled as far as keeps the caret in sight.
    fn text_left(&mut self, field: &TextField, inside: Rect) -> f32 {
        let shown = if field.is_all_selected { 0 } else { field.caret };
        inside.min.x - (self.caret_x(field, shown) - inside.width()).max(0.0)
    }

    fn caret_at(&mut self, field: &TextField, inside: Rect, x: f32) -> usize {
        let x = x - self.text_left(field, inside);
        let offsets: Vec<_> = field.text.char_indices().map(|(offset, _)| offset).collect();
        let half_a_letter = self.theme.body.size / 4.0;
        let passed = offsets.partition_point(|&offset| match field.runs_right_to_left() {
            true => self.caret_x(field, offset) > x + half_a_letter,
            false => self.caret_x(field, offset) < x - half_a_letter,
        });
        offsets.get(passed).copied().unwrap_or(field.text.len())
    }

    pub(super) fn draw_editing(&mut self, field: &TextField, inside: Rect) {
        let theme = self.theme;
        let height = theme.body.size * TextStyle::LINE_HEIGHT;
        let start = vec2(self.text_left(field, inside), inside.center().y);
        let span =
            |x: f32, width: f32| Rect::new(start.x + x, start.y - height / 2.0, width, height);
        let (mark, color) = if field.is_all_selected && !field.text.is_empty() {
            (span(0.0, self.measure(&field.text, theme.body).x), theme.accent.alpha(0.28))
        } else {
            let is_lit = (self.idle_seconds() / theme.motion.blink_seconds).fract() < 0.65;
            (span(self.caret_x(field, field.caret), 2.0), theme.accent.alpha(f32::from(is_lit)))
        };
        let (mark, clip) = (self.to_pixels(mark), self.to_pixels(inside.inset(-3.0, 0.0)));
        let anchor = self.to_pixel(start);
        let style = self.scaled(theme.body);
        self.canvas.clipped(clip, |canvas| {
            canvas.draw(Shape::rect(mark).fill(color));
            canvas.text(&field.text, anchor, style);
        });
    }
}
