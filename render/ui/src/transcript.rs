//! The words on a page, for whatever has to read it without pixels, such as a test.

use bankshot_gfx::{Rect, TextStyle};

use super::{Interface, Ui};

/// Of the last frame. Areas are in logical pixels.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub labels: Vec<Label>,
    /// The widget that has the focus.
    pub focus: Option<Rect>,
}

#[derive(Clone, Debug)]
pub struct Label {
    pub text: String,
    pub area: Rect,
    /// It is not scrolled out of its list.
    pub is_in_sight: bool,
    /// It does not fit the room that it was given.
    pub is_cut: bool,
}

impl Interface {
    /// Keeping one begins with the first call.
    pub fn transcript(&mut self) -> &Transcript {
        self.transcript.get_or_insert_default()
    }
}

impl Ui<'_> {
    /// The text took `area` of its `room`.
    pub(super) fn transcribe(&mut self, text: &str, style: TextStyle, room: Rect, area: Rect) {
        if self.state.transcript.is_none() {
            return;
        }
        let is_cut = match style.wraps {
            true => area.height() > room.height() + 2.0,
            false => {
                self.canvas.measure(text, self.scaled(style.zoom(1.0))).x > room.width().ceil()
            }
        };
        let is_in_sight = self.visible.contains(self.to_point(area.center()));
        if let Some(transcript) = &mut self.state.transcript {
            transcript.labels.push(Label { text: text.to_owned(), area, is_in_sight, is_cut });
        }
    }

    pub(super) fn transcribe_focus(&mut self) {
        let focus = self.state.focus.area().map(|area| self.to_pixels(area));
        if let Some(transcript) = &mut self.state.transcript {
            transcript.focus = focus;
        }
    }
}
