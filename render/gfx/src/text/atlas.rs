//! One coverage image that holds every glyph in use.

use std::{collections::HashMap, ops::Range};

use etagere::{BucketedAtlasAllocator, size2};
use glam::{Vec2, vec2};
use glyphon::{SwashContent, SwashImage};

use super::{TextShaper, shaper::GlyphKey};

const WIDTH: usize = 2048;
const FIRST_HEIGHT: usize = 256;
/// WebGL 2 promises no larger texture.
const MAX_HEIGHT: usize = 2048;
/// Blank glyphs take no room in the image, so their number needs a limit of its own.
const MAX_GLYPHS: usize = 16_384;
/// Empty texels around each glyph, which keep its neighbors out when it is stretched.
const PADDING: usize = 1;

/// A glyph's place in the atlas, in texels.
#[derive(Clone, Copy)]
pub(crate) struct GlyphSprite {
    pub(crate) texel: Vec2,
    pub(crate) size: Vec2,
    /// From the start of the glyph's baseline to the sprite's top left.
    pub(crate) offset: Vec2,
}

pub(crate) struct GlyphAtlas {
    allocator: BucketedAtlasAllocator,
    sprites: HashMap<GlyphKey, Option<GlyphSprite>>,
    pub(crate) coverage: Vec<u8>,
    /// The rows written since the GPU last took them.
    pub(crate) changed_rows: Option<Range<usize>>,
    pub(super) is_full: bool,
}

impl Default for GlyphAtlas {
    fn default() -> Self {
        Self {
            allocator: BucketedAtlasAllocator::new(size2(WIDTH as i32, FIRST_HEIGHT as i32)),
            sprites: HashMap::new(),
            coverage: vec![0; WIDTH * FIRST_HEIGHT],
            changed_rows: None,
            is_full: false,
        }
    }
}

impl GlyphAtlas {
    /// The width and height in texels. The atlas grows downward, which moves no sprite.
    pub(crate) fn size(&self) -> (usize, usize) {
        (WIDTH, self.coverage.len() / WIDTH)
    }

    /// Empties a full atlas. Only safe between frames, when no quad points into it.
    pub(crate) fn recover_if_full(&mut self) {
        if std::mem::take(&mut self.is_full) {
            self.allocator.clear();
            self.sprites.clear();
            self.coverage.fill(0);
        }
    }

    /// The glyph's sprite, or `None` if it is blank or has to wait a frame for room.
    pub(crate) fn sprite(
        &mut self,
        key: &GlyphKey,
        shaper: &mut TextShaper,
    ) -> Option<GlyphSprite> {
        if let Some(&sprite) = self.sprites.get(key) {
            return sprite;
        }
        self.is_full |= self.sprites.len() >= MAX_GLYPHS;
        if self.is_full {
            return None;
        }
        let image = shaper.rasterize(key).filter(|image| !image.data.is_empty());
        let sprite = image.and_then(|image| self.insert(&image));
        self.sprites.insert(key.clone(), sprite);
        sprite
    }

    fn insert(&mut self, image: &SwashImage) -> Option<GlyphSprite> {
        let width = image.placement.width as usize;
        let height = image.placement.height as usize;
        let padded_width = width + 2 * PADDING;
        let padded_height = height + 2 * PADDING;
        let (left, top) = self.allocate(padded_width, padded_height)?;

        let channels = if image.content == SwashContent::Mask { 1 } else { 4 };
        for (y, row) in image.data.chunks_exact(width.max(1) * channels).take(height).enumerate() {
            let start = (top + PADDING + y) * WIDTH + left + PADDING;
            for (texel, pixel) in self.coverage[start..].iter_mut().zip(row.chunks(channels)) {
                *texel = coverage_of(pixel);
            }
        }
        let rows = self.changed_rows.take().unwrap_or(top..top);
        self.changed_rows = Some(rows.start.min(top)..rows.end.max(top + padded_height));

        Some(GlyphSprite {
            texel: vec2(left as f32, top as f32),
            size: vec2(padded_width as f32, padded_height as f32),
            offset: vec2(image.placement.left as f32, -image.placement.top as f32) - PADDING as f32,
        })
    }

    fn allocate(&mut self, width: usize, height: usize) -> Option<(usize, usize)> {
        if width > WIDTH || height > MAX_HEIGHT {
            return None;
        }
        loop {
            if let Some(slot) = self.allocator.allocate(size2(width as i32, height as i32)) {
                return Some((slot.rectangle.min.x as usize, slot.rectangle.min.y as usize));
            }
            let doubled = self.size().1 * 2;
            if doubled > MAX_HEIGHT {
                self.is_full = true;
                return None;
            }
            self.allocator.grow(size2(WIDTH as i32, doubled as i32));
            self.coverage.resize(WIDTH * doubled, 0);
        }
    }
}

/// Color emoji keep their shading but take the text's color, like every other glyph.
fn coverage_of(pixel: &[u8]) -> u8 {
    match *pixel {
        [r, g, b, a] => (u16::from(r.max(g).max(b)) * u16::from(a) / 255) as u8,
        _ => pixel[0],
    }
}
