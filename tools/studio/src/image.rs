//! A picture in memory, for drawing a plot where there is no GPU.

use std::ops::Range;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

pub(super) type Rgb = [u8; 3];

const FONT: (FontWeight, RasterHeight) = (FontWeight::Regular, RasterHeight::Size16);
pub(super) const LETTER: (usize, usize) = (get_raster_width(FONT.0, FONT.1), FONT.1.val());

/// Whatever is drawn outside it is left out.
pub(super) struct Bitmap {
    width: usize,
    pixels: Vec<Rgb>,
}

impl Bitmap {
    pub(super) fn new(width: usize, height: usize, color: Rgb) -> Self {
        Self { width, pixels: vec![color; width * height] }
    }

    pub(super) fn blend(&mut self, x: usize, y: usize, color: Rgb, opacity: f32) {
        if x < self.width
            && let Some(pixel) = self.pixels.get_mut(y * self.width + x)
        {
            for (old, new) in pixel.iter_mut().zip(color) {
                *old = (f32::from(*old) * (1.0 - opacity) + f32::from(new) * opacity) as u8;
            }
        }
    }

    pub(super) fn fill(&mut self, xs: Range<usize>, ys: Range<usize>, color: Rgb, opacity: f32) {
        for y in ys {
            for x in xs.clone() {
                self.blend(x, y, color, opacity);
            }
        }
    }

    /// From its top left corner. What is not ASCII shows as `?`.
    pub(super) fn text(&mut self, text: &str, left: usize, top: usize, color: Rgb) {
        let raster = |letter| get_raster(letter, FONT.0, FONT.1);
        let glyphs = text.chars().filter_map(|letter| raster(letter).or_else(|| raster('?')));
        for (glyph, left) in glyphs.zip((left..).step_by(LETTER.0)) {
            for (row, y) in glyph.raster().iter().zip(top..) {
                for (&ink, x) in row.iter().zip(left..) {
                    self.blend(x, y, color, f32::from(ink) / 255.0);
                }
            }
        }
    }

    pub(super) fn png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let height = self.pixels.len() / self.width;
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}
