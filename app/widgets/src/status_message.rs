//! A line at the foot of a page.

use bankshot_gfx::{Color, Rect};
use bankshot_ui::{Ui, UiSound};

use crate::sentence;

/// What came of the player's last press.
#[derive(Clone)]
pub struct StatusMessage {
    pub text: String,
    pub is_error: bool,
}

impl StatusMessage {
    pub fn good(text: String) -> Self {
        Self { text, is_error: false }
    }

    /// With its sound.
    pub fn error(ui: &mut Ui<'_>, text: &str) -> Self {
        ui.play(UiSound::Error);
        Self { text: sentence(text), is_error: true }
    }

    pub fn color(&self, ui: &Ui<'_>) -> Color {
        if self.is_error { ui.theme.danger } else { ui.theme.good }
    }

    /// Takes the room that it needs from the bottom of `area`.
    pub fn draw(&self, ui: &mut Ui<'_>, area: &mut Rect) {
        let style = ui.theme.body.color(self.color(ui)).wrap(area.width());
        let height = ui.measure(&self.text, style).y + ui.theme.gap;
        ui.label(&self.text, area.cut_bottom(height), style);
    }
}
