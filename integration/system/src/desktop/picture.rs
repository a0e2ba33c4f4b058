//! A window's pixels. Places are given as in a window of 1280 by 720.

use std::{collections::HashSet, fs::File, ops::Range, path::Path};

use glam::{IVec2, Vec2, Vec3, ivec2};

/// The window for which the tests give their places.
pub(super) const REFERENCE_SIZE: Vec2 = Vec2::new(1280.0, 720.0);
/// How far a pixel's hue may be from the one looked for, as the cosine between the two colors.
const LEAST_LIKENESS: f32 = 0.985;
/// How much of a color's brightness a pixel needs, which leaves out its glow.
const LEAST_BRIGHTNESS: f32 = 0.6;
/// Fewer pixels than this are a spark, or the edge of something else.
const LEAST_PIXELS: usize = 8;

pub type Rgb = [u8; 3];
/// From left to right, and from top to bottom.
pub type ScreenArea = (Range<f32>, Range<f32>);

#[derive(Clone, PartialEq)]
pub struct Screenshot {
    size: IVec2,
    pixels: Vec<Rgb>,
}

impl Screenshot {
    /// Cuts a window out of a 32-bit screen in the XWD format, as Xvfb keeps it.
    pub(super) fn from_xwd(dump: &[u8], origin: Vec2, size: Vec2) -> Self {
        let field =
            |index: usize| u32::from_be_bytes(dump[4 * index..][..4].try_into().unwrap()) as usize;
        let (header_bytes, bits_per_pixel, line_bytes, colors) =
            (field(0), field(11), field(12), field(19));
        assert_eq!(bits_per_pixel, 32);
        let screen = &dump[header_bytes + 12 * colors..];
        let (origin, size) = (origin.as_ivec2(), size.as_ivec2());
        let pixel = |at: IVec2| {
            let start = (origin + at).y as usize * line_bytes + (origin + at).x as usize * 4;
            [screen[start + 2], screen[start + 1], screen[start]]
        };
        Self { size, pixels: places(size).map(pixel).collect() }
    }

    /// The middle of what is `color` in `area`, if anything is.
    pub fn find(&self, color: Rgb, (across, down): ScreenArea) -> Option<Vec2> {
        let vector = |rgb: Rgb| Vec3::from(rgb.map(f32::from));
        let wanted = vector(color);
        let scale = REFERENCE_SIZE / self.size.as_vec2();
        let is_alike = |seen: Vec3| {
            seen.length() >= LEAST_BRIGHTNESS * wanted.length()
                && seen.normalize().dot(wanted.normalize()) >= LEAST_LIKENESS
        };
        let found: Vec<_> = (places(self.size).zip(&self.pixels))
            .filter(|&(_, &pixel)| is_alike(vector(pixel)))
            .map(|(at, _)| (at.as_vec2() + 0.5) * scale)
            .filter(|place| across.contains(&place.x) && down.contains(&place.y))
            .collect();
        (found.len() >= LEAST_PIXELS).then(|| found.iter().sum::<Vec2>() / found.len() as f32)
    }

    /// Whether it has more colors than a blank window and its frame.
    pub(super) fn is_colorful(&self) -> bool {
        self.pixels.iter().collect::<HashSet<_>>().len() > 300
    }

    pub fn save(&self, path: &Path) {
        let mut encoder =
            png::Encoder::new(File::create(path).unwrap(), self.size.x as u32, self.size.y as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().unwrap().write_image_data(self.pixels.as_flattened()).unwrap();
    }
}

fn places(size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)))
}
