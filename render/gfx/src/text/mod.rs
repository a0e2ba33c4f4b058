//! Text: shaped and rasterized by glyphon's font system, then drawn as quads like any shape.
//!
//! glyphon's own renderer draws only through wgpu, so the atlas and the drawing are ours.

mod atlas;
mod shaper;
mod style;
mod system;
#[cfg(test)]
mod tests;

pub(crate) use self::{atlas::GlyphAtlas, shaper::TextShaper};
pub use style::{Align, TextStyle};
pub use system::{SystemFont, SystemText};

/// Whether the bundled font has every letter of `text`, so that no system font is needed.
pub fn is_in_bundled_font(text: &str) -> bool {
    let mut shaper = TextShaper::default();
    let layout = shaper.layout(text, &TextStyle::new(20.0), 1.0);
    !shaper.has_system_fonts && !layout.lacks_glyphs()
}
