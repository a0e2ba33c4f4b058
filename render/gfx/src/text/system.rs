//! Text that the system sets, where its fonts cannot be read: in a browser.

/// Sizes and widths are in texels.
#[derive(Clone, Copy, Debug)]
pub struct SystemFont {
    pub size: f32,
    pub is_bold: bool,
}

/// Sets whole lines, so that joining letters, directions and emoji are all its business.
pub trait SystemText: Sync {
    /// The lines of `text`. What is wider than `max_width` is wrapped, or else cut with an ellipsis.
    fn lines(&self, text: &str, font: SystemFont, max_width: f32, wraps: bool) -> Vec<String>;

    fn width(&self, line: &str, font: SystemFont) -> f32;

    /// White on nothing, as rows of RGBA of this `size`, with the line's left end of its baseline at `start`.
    fn draw(&self, line: &str, font: SystemFont, size: [u32; 2], start: [u32; 2]) -> Vec<u8>;
}
