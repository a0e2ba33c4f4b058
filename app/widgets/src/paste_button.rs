//! Pasting from the clipboard.

use std::task::Poll;

use bankshot_gfx::Rect;
use bankshot_ui::{Button, TextEdit, Ui, UiSignal};

/// A button that asks for the clipboard's text, as Ctrl+V does while nothing is being typed.
#[derive(Default)]
pub struct PasteButton {
    /// A browser asks the player first.
    is_waiting: bool,
}

impl PasteButton {
    /// Gives the text once it has come. It is empty if there is none to be had.
    pub fn draw(&mut self, ui: &mut Ui<'_>, area: Rect, button: Button<'_>) -> Option<String> {
        self.is_waiting |= ui.button(area, button);
        if self.is_waiting
            && let Poll::Ready(text) = ui.clipboard().ask()
        {
            self.is_waiting = false;
            return Some(text.unwrap_or_default());
        }
        take_pasted(ui)
    }
}

/// What Ctrl+V has pasted outside any text field.
pub fn take_pasted(ui: &mut Ui<'_>) -> Option<String> {
    let is_pasted = !ui.is_typing() && ui.take(&UiSignal::Edit(TextEdit::Paste));
    is_pasted.then(|| ui.clipboard().get().unwrap_or_default())
}
