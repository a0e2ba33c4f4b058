//! The words on a page, for whatever has to read it without pixels, such as a test.

use bankshot_gfx::Rect;

/// Of the last frame. Areas are in logical pixels.
#[derive(Clone, Debug, Default)]
pub struct PageText {
    pub labels: Vec<DrawnLabel>,
    /// The widget that has the focus.
    pub focus: Option<Rect>,
}

#[derive(Clone, Debug)]
pub struct DrawnLabel {
    pub text: String,
    pub area: Rect,
    /// It is not scrolled out of its list.
    pub is_in_sight: bool,
    /// It does not fit the room that it was given.
    pub is_cut: bool,
}
