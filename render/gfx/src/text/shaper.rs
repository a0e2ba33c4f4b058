//! Turns strings into placed glyphs, and remembers the results.

use std::{collections::HashMap, sync::Arc};

use glam::{Vec2, vec2};
use glyphon::{
    Attrs, Buffer, CacheKey, Family, FontSystem, Metrics, Shaping, SwashCache, SwashContent,
    SwashImage, Weight, Wrap,
    cosmic_text::{Ellipsize, EllipsizeHeightLimit, Placement},
    fontdb::{Database, FaceInfo, Source},
};

use super::{Align, SystemFont, SystemText, TextStyle};

const FAMILY: &str = "Oxanium";
const FONTS: [&[u8]; 2] = [
    include_bytes!("../../fonts/Oxanium-Medium.ttf"),
    include_bytes!("../../fonts/Oxanium-Bold.ttf"),
];
/// The height of the font's capitals, as a fraction of its size.
const CAP_HEIGHT: f32 = 0.69;
/// Larger text is rasterized at this size and stretched, so that no glyph hogs the atlas.
const MAX_RASTER_SIZE: f32 = 256.0;
/// A line that the system sets is one sprite, which must fit the atlas.
const MAX_SYSTEM_LINE_TEXELS: f32 = 1800.0;
pub(super) const MAX_CHARS: usize = 2048;
pub(super) const MAX_LAYOUTS: usize = 2048;

/// A shaped text, measured in the texels of its glyphs.
pub(crate) struct ShapedText {
    pub(crate) glyphs: Vec<PlacedGlyph>,
    pub(crate) size: Vec2,
    pub(crate) line_height: f32,
    pub(crate) pixels_per_texel: f32,
}

impl ShapedText {
    pub(super) fn lacks_glyphs(&self) -> bool {
        self.glyphs.iter().any(|it| matches!(it.key, GlyphKey::Font(key) if key.glyph_id == 0))
    }
}

/// What one sprite shows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum GlyphKey {
    Font(CacheKey),
    SystemLine { text: Arc<str>, half_texels: u16, is_bold: bool },
}

pub(crate) struct PlacedGlyph {
    pub(crate) key: GlyphKey,
    /// Where its baseline starts, from the text's top left.
    pub(crate) position: Vec2,
}

/// All of a style that bears on shaping, rounded so that near misses share a layout.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ShapingKey {
    half_texels: u16,
    pixels_per_texel_bits: u32,
    tracking_percent: i8,
    max_texels: Option<u16>,
    bold: bool,
    wraps: bool,
    align: Align,
}

impl ShapingKey {
    fn new(style: &TextStyle, dpi_scale: f32) -> Self {
        let texels_per_pixel = dpi_scale.min(MAX_RASTER_SIZE / style.size.max(1.0));
        Self {
            half_texels: ((style.size * texels_per_pixel * 2.0).round() as u16).max(2),
            pixels_per_texel_bits: texels_per_pixel.recip().to_bits(),
            tracking_percent: (style.tracking * 100.0).round() as i8,
            // Rounded up, so that a text always fits in the width it was measured at.
            max_texels: style.max_width.map(|width| (width * texels_per_pixel).ceil() as u16),
            bold: style.bold,
            wraps: style.wraps,
            align: if style.wraps { style.align } else { Align::Left },
        }
    }
}

pub(crate) struct TextShaper {
    fonts: FontSystem,
    rasterizer: SwashCache,
    layouts: HashMap<ShapingKey, HashMap<Box<str>, Arc<ShapedText>>>,
    pub(super) layout_count: usize,
    pub(crate) has_system_fonts: bool,
    /// In place of the system's fonts.
    pub(crate) system_text: Option<&'static dyn SystemText>,
}

impl Default for TextShaper {
    fn default() -> Self {
        let mut database = Database::new();
        for font in FONTS {
            database.load_font_source(Source::Binary(Arc::new(font)));
        }
        // A fallback is chosen by weight, and a system's few medium fonts are its oddest.
        let medium = database.faces().find(|face| face.weight == Weight::MEDIUM).cloned();
        if let Some(face) = medium {
            database.remove_face(face.id);
            database.push_face_info(FaceInfo { weight: Weight::NORMAL, ..face });
        }
        Self {
            fonts: FontSystem::new_with_locale_and_db("en-US".into(), database),
            rasterizer: SwashCache::new(),
            layouts: HashMap::new(),
            layout_count: 0,
            has_system_fonts: false,
            system_text: None,
        }
    }
}

impl TextShaper {
    pub(crate) fn layout(
        &mut self,
        text: &str,
        style: &TextStyle,
        dpi_scale: f32,
    ) -> Arc<ShapedText> {
        let text = text.char_indices().nth(MAX_CHARS).map_or(text, |(end, _)| &text[..end]);
        let format = ShapingKey::new(style, dpi_scale);
        if let Some(layout) = self.layouts.get(&format).and_then(|texts| texts.get(text)) {
            return Arc::clone(layout);
        }

        let mut layout = self.shape(text, format);
        if let Some(system) = self.system_text
            && layout.lacks_glyphs()
        {
            layout = shape_with(system, text, format);
        } else if !self.has_system_fonts && layout.lacks_glyphs() {
            // Scanning the system's fonts is slow, so it waits for the first glyph that ours lack.
            self.fonts.db_mut().load_system_fonts();
            self.has_system_fonts = true;
            layout = self.shape(text, format);
        }

        if self.layout_count == MAX_LAYOUTS {
            self.layouts.clear();
            self.layout_count = 0;
        }
        let layout = Arc::new(layout);
        self.layouts.entry(format).or_default().insert(text.into(), Arc::clone(&layout));
        self.layout_count += 1;
        layout
    }

    pub(super) fn rasterize(&mut self, key: &GlyphKey) -> Option<SwashImage> {
        match *key {
            GlyphKey::Font(key) => self.rasterizer.get_image_uncached(&mut self.fonts, key),
            GlyphKey::SystemLine { ref text, half_texels, is_bold } => {
                let font = SystemFont { size: f32::from(half_texels) / 2.0, is_bold };
                Some(rasterize_with(self.system_text?, text, font))
            }
        }
    }

    fn shape(&mut self, text: &str, format: ShapingKey) -> ShapedText {
        let size = f32::from(format.half_texels) / 2.0;
        let line_height = (size * TextStyle::LINE_HEIGHT).round();
        let attrs = Attrs::new()
            .family(Family::Name(FAMILY))
            .weight(if format.bold { Weight::BOLD } else { Weight::NORMAL })
            .letter_spacing(f32::from(format.tracking_percent) / 100.0);

        let mut buffer = Buffer::new_empty(Metrics::new(size, line_height));
        buffer.set_size(format.max_texels.map(f32::from), None);
        if format.wraps {
            buffer.set_wrap(Wrap::WordOrGlyph);
        } else {
            buffer.set_wrap(Wrap::None);
            buffer.set_ellipsize(Ellipsize::End(EllipsizeHeightLimit::Lines(1)));
        }
        buffer.set_text(&printable(text, format.wraps), &attrs, Shaping::Advanced, None);
        buffer.shape_until_scroll(&mut self.fonts, false);

        let width = buffer.layout_runs().map(|line| line.line_w).fold(0.0, f32::max);
        let mut glyphs = Vec::new();
        let mut top = 0.0;
        for line in buffer.layout_runs() {
            // Lines are placed here so that neither a line's direction nor a fallback font's
            // metrics can move them.
            let start = line.glyphs.iter().map(|glyph| glyph.x).fold(f32::INFINITY, f32::min);
            let x = (width - line.line_w) * format.align.fraction() - start;
            let baseline = top + baseline_in(line_height, size);
            glyphs.extend(line.glyphs.iter().map(|glyph| {
                let placed = glyph.physical((x, baseline), 1.0);
                let position = vec2(placed.x as f32, placed.y as f32);
                PlacedGlyph { key: GlyphKey::Font(placed.cache_key), position }
            }));
            top += line_height;
        }
        let pixels_per_texel = f32::from_bits(format.pixels_per_texel_bits);
        let size = vec2(width, top.max(line_height));
        ShapedText { glyphs, size, line_height, pixels_per_texel }
    }
}

/// How far below the top of its line the baseline is, for capitals to be centered.
fn baseline_in(line_height: f32, size: f32) -> f32 {
    ((line_height + size * CAP_HEIGHT) / 2.0).round()
}

fn shape_with(system: &dyn SystemText, text: &str, format: ShapingKey) -> ShapedText {
    let ShapingKey { half_texels, bold: is_bold, wraps, .. } = format;
    let font = SystemFont { size: f32::from(half_texels) / 2.0, is_bold };
    let line_height = (font.size * TextStyle::LINE_HEIGHT).round();
    let max_width = format.max_texels.map_or(f32::MAX, f32::from).min(MAX_SYSTEM_LINE_TEXELS);
    let lines = system.lines(&printable(text, wraps), font, max_width, wraps);
    let widths: Vec<_> = lines.iter().map(|line| system.width(line, font)).collect();
    let width = widths.iter().copied().fold(0.0, f32::max);
    let place = |(index, line): (usize, &String)| PlacedGlyph {
        key: GlyphKey::SystemLine { text: line.as_str().into(), half_texels, is_bold },
        position: vec2(
            ((width - widths[index]) * format.align.fraction()).round(),
            index as f32 * line_height + baseline_in(line_height, font.size),
        ),
    };
    ShapedText {
        glyphs: lines.iter().enumerate().map(place).collect(),
        size: vec2(width, lines.len().max(1) as f32 * line_height),
        line_height,
        pixels_per_texel: f32::from_bits(format.pixels_per_texel_bits),
    }
}

fn rasterize_with(system: &dyn SystemText, line: &str, font: SystemFont) -> SwashImage {
    // Accents and swashes reach past the line's own box.
    let [margin, above, below] = [0.2, 1.2, 0.5].map(|share| (share * font.size).ceil() as u32);
    let width = system.width(line, font).min(MAX_SYSTEM_LINE_TEXELS).ceil() as u32 + 2 * margin;
    let height = above + below;
    SwashImage {
        content: SwashContent::Color,
        placement: Placement { left: -(margin as i32), top: above as i32, width, height },
        data: system.draw(line, font, [width, height], [margin, above]),
        ..SwashImage::new()
    }
}

/// Blanks out control characters. The shaper panics on a line that hides a paragraph break.
fn printable(text: &str, keep_line_feeds: bool) -> String {
    let blank = |c: char| match c {
        '\n' => !keep_line_feeds,
        '\u{2028}' | '\u{2029}' => true,
        _ => c.is_control(),
    };
    text.replace(blank, " ")
}
