//! Copying to the clipboard.

use bankshot_gfx::Rect;
use bankshot_ui::{Button, Ui, tr};

const COPIED_SECONDS: f32 = 2.5;

/// A button that copies text, and then says for a while that it has.
#[derive(Default)]
pub struct CopyButton {
    seconds_left: f32,
}

impl CopyButton {
    pub fn has_copied(&self) -> bool {
        self.seconds_left > 0.0
    }

    pub fn draw(&mut self, ui: &mut Ui<'_>, area: Rect, button: Button<'_>, text: &str) {
        self.seconds_left -= ui.seconds();
        let copied = self.has_copied().then(|| tr!("invite-copied"));
        if ui.button(area, button.showing(copied.as_deref())) {
            ui.clipboard().set(text);
            self.seconds_left = COPIED_SECONDS;
        }
    }
}
