//! What the pointer, the keys and a pad do to a [`CodeText`].

use std::ops::Range;

use bankshot_gfx::Rect;
use glam::Vec2;

use super::code_view::{CodeView, ROW_HEIGHT};
use crate::{
    InputDevice, Nav, TextEdit, Ui, UiSignal,
    code::{CodePress, CodeText, TokenKind, number_ranges},
    focus::WidgetId,
};

/// A press that moves less than this is a click.
const DRAG_SLOP: f32 = 4.0;
/// How far one step of a pad counts as dragging a number.
const STEP_DISTANCE: f32 = 12.0;
const ROWS_PER_SCROLL: f32 = 3.0;

#[derive(Clone, Debug, PartialEq)]
pub enum CodeEvent {
    Typed,
    /// A number, written as `from`, has been dragged this far to the right. It is selected, for
    /// [`CodeText::set_number`] to replace.
    Dragged {
        from: String,
        distance: f32,
    },
}

impl Ui<'_> {
    /// Underlines the bytes of `marks`. A click or Accept starts the editing, and Back ends it. A
    /// pad goes from number to number, and a finger drags numbers and scrolls.
    pub fn code_editor(
        &mut self,
        area: Rect,
        key: &str,
        code: &mut CodeText,
        marks: &[Range<usize>],
    ) -> Option<CodeEvent> {
        let id = WidgetId::of(key);
        self.state.focus.register(id, area);
        let view = self.code_view(area, code);
        let dragged = self.follow_pointer_in_code(id, &view, code);

        let is_focused = self.state.focus.is_on(id);
        if is_focused && !code.is_being_edited && self.take(&UiSignal::Nav(Nav::Accept)) {
            code.is_being_edited = true;
        } else if !is_focused || (code.is_being_edited && self.take_back()) {
            code.is_being_edited = false;
        }
        let has_keys = self.input_device() == InputDevice::Keyboard;
        if is_focused {
            self.state.focus.set_typing(code.is_being_edited && has_keys);
        }
        let had_signal = self.signal.is_some();
        let edited = match (code.is_being_edited, has_keys) {
            (true, true) => self.type_code(&view, code),
            (true, false) => self.step_through_numbers(code),
            (false, _) => None,
        };

        let view = self.code_view(area, code);
        if had_signal && self.signal.is_none() {
            let row = view.layout.token_at(code.caret).row as f32;
            code.scroll = code.scroll.max(row + 1.0 - view.rows_in_sight()).min(row);
        }
        code.scroll += self.take_scroll(area).unwrap_or(0.0) * ROWS_PER_SCROLL;
        code.scroll = code.scroll.min(view.layout.rows() as f32 - view.rows_in_sight()).max(0.0);
        let highlight = self.state.focus.highlight(id);
        self.draw_code(&CodeView { scroll: code.scroll, ..view }, code, marks, highlight);
        dragged.or(edited)
    }

    fn follow_pointer_in_code(
        &mut self,
        id: WidgetId,
        view: &CodeView,
        code: &mut CodeText,
    ) -> Option<CodeEvent> {
        let pointer = self.pointer()?;
        if self.pointer_on(view.area).is_some() && self.take(&UiSignal::Press) {
            self.state.focus.give(id);
            let token = view.token_under(pointer).filter(|token| token.kind == TokenKind::Number);
            let number = token.map(|it| (it.range.start, code.text()[it.range.clone()].to_owned()));
            code.press =
                Some(CodePress { at: pointer, scroll: code.scroll, number, has_moved: false });
            let offset = self.offset_at(view, code.text(), pointer);
            code.move_to(offset);
        }
        let mut press = code.press.take()?;
        // The window may have lost the focus, and the release with it.
        self.state.press?;
        let moved = pointer - press.at;
        let is_touch = self.input_device() == InputDevice::Touch;
        let starts_moving = !press.has_moved && moved.length() > DRAG_SLOP;
        press.has_moved |= starts_moving;
        if starts_moving && moved.y.abs() > moved.x.abs() {
            press.number = None;
        }

        let mut event = None;
        match &press.number {
            _ if !press.has_moved => {}
            Some((start, from)) => {
                if starts_moving {
                    code.select(*start..start + from.len());
                }
                event = Some(CodeEvent::Dragged { from: from.clone(), distance: moved.x });
            }
            None if is_touch => code.scroll = press.scroll - moved.y / ROW_HEIGHT,
            None => code.caret = self.offset_at(view, code.text(), pointer),
        }
        if self.take(&UiSignal::Release) {
            // After a dragged number, letters stay the page's shortcuts.
            code.is_being_edited |= event.is_none() && !is_touch;
        } else {
            code.press = Some(press);
        }
        event
    }

    fn type_code(&mut self, view: &CodeView, code: &mut CodeText) -> Option<CodeEvent> {
        let selection = code.selection();
        match self.signal? {
            UiSignal::Type(typed) | UiSignal::Edit(TextEdit::Repeat(typed)) => {
                code.insert(&typed.to_string());
            }
            UiSignal::Nav(Nav::Accept) => code.insert("\n"),
            UiSignal::Edit(TextEdit::Paste) => code.insert(&self.clipboard.get()?),
            UiSignal::Edit(edit @ (TextEdit::Copy | TextEdit::Cut)) if !selection.is_empty() => {
                self.clipboard.set(code.selected());
                if edit == TextEdit::Cut {
                    code.insert("");
                }
            }
            UiSignal::Edit(TextEdit::Backspace) => code.erase_to(code.before_caret()),
            UiSignal::Edit(TextEdit::Delete) => code.erase_to(code.after_caret()),
            UiSignal::Edit(TextEdit::SelectAll) => code.select(0..code.text().len()),
            UiSignal::Edit(TextEdit::Home) => code.move_to(code.line().start),
            UiSignal::Edit(TextEdit::End) => code.move_to(code.line().end),
            UiSignal::Nav(Nav::Left) if selection.is_empty() => code.move_to(code.before_caret()),
            UiSignal::Nav(Nav::Left) => code.move_to(selection.start),
            UiSignal::Nav(Nav::Right) if selection.is_empty() => code.move_to(code.after_caret()),
            UiSignal::Nav(Nav::Right) => code.move_to(selection.end),
            UiSignal::Nav(Nav::Up) => self.move_by_rows(view, code, -1.0),
            UiSignal::Nav(Nav::Down) => self.move_by_rows(view, code, 1.0),
            UiSignal::Tab(way) => {
                self.move_by_rows(view, code, f32::from(way) * view.rows_in_sight())
            }
            _ => return None,
        }
        self.signal = None;
        // Every edit drops the layout.
        code.layout.is_none().then_some(CodeEvent::Typed)
    }

    fn move_by_rows(&mut self, view: &CodeView, code: &mut CodeText, rows: f32) {
        let from = self.place_of(view, code.text(), code.caret);
        let offset = self.offset_at(view, code.text(), from + Vec2::Y * (rows + 0.5) * ROW_HEIGHT);
        code.move_to(offset);
    }

    fn step_through_numbers(&mut self, code: &mut CodeText) -> Option<CodeEvent> {
        let numbers: Vec<_> = number_ranges(code.text()).collect();
        let last = numbers.len().checked_sub(1)?;
        let current = numbers.partition_point(|number| number.end < code.caret).min(last);
        let (index, way) = match self.signal.take_if(|it| matches!(it, UiSignal::Nav(_))) {
            Some(UiSignal::Nav(Nav::Up)) => (current.saturating_sub(1), 0.0),
            Some(UiSignal::Nav(Nav::Down)) => ((current + 1).min(last), 0.0),
            Some(UiSignal::Nav(Nav::Left)) => (current, -1.0),
            Some(UiSignal::Nav(Nav::Right)) => (current, 1.0),
            _ => (current, 0.0),
        };
        code.select(numbers[index].clone());
        let from = code.selected().to_owned();
        (way != 0.0).then_some(CodeEvent::Dragged { from, distance: way * STEP_DISTANCE })
    }
}
