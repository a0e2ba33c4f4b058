//! The draw list: what a frame shows, recorded without a GPU.

mod color;
mod floor;
mod lighting;
mod rect;
mod shape;

use glam::{Vec2, vec2};

pub use self::{
    color::Color,
    floor::Floor,
    rect::Rect,
    shape::{QuadInstance, Shape},
};
use crate::text::{GlyphAtlas, SystemText, TextShaper, TextStyle};

/// The most quads that one layer takes in a frame. Later ones are dropped.
const MAX_INSTANCES: usize = 32_768;

/// Where a shape goes. Within a layer, whatever is drawn later covers what came before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layer {
    /// The arena: high dynamic range, so overbright colors bloom.
    World,
    /// Above the world and untouched by its bloom, dimming and vignette.
    #[default]
    Interface,
}

/// One frame's shapes and text, in logical pixels from the window's top left.
///
/// Keep one for the life of the window, as it caches shaped text and glyphs, and call
/// [`begin`](Self::begin) at the start of each frame.
#[derive(Default)]
pub struct Canvas {
    size: Vec2,
    dpi_scale: f32,
    layer: Layer,
    /// What the opacity of all that is drawn is multiplied by. See [`faded`](Self::faded).
    pub opacity: f32,
    /// Where all that is drawn is cut off. See [`clipped`](Self::clipped).
    pub clip: Rect,
    shaper: TextShaper,
    pub(crate) atlas: GlyphAtlas,
    /// Dims the whole world layer at no cost, as behind a menu. 1 leaves it as drawn.
    pub world_brightness: f32,
    /// How far the world layer's red and blue part at the window's sides.
    pub aberration: f32,
    /// What motion that is only for show is multiplied by: 0 under Reduce Motion, else 1.
    pub motion: f32,
    pub floor: Option<Floor>,
    /// The part of the floor that shows.
    pub(crate) floor_clip: Rect,
    pub lights: Vec<QuadInstance>,
    pub waves: Vec<QuadInstance>,
    pub world: Vec<QuadInstance>,
    pub interface: Vec<QuadInstance>,
}

impl Canvas {
    pub fn new() -> Self {
        let mut canvas = Self::default();
        canvas.begin(Vec2::ONE, 1.0);
        canvas
    }

    /// Starts an empty frame of `size` logical pixels, each `dpi_scale` physical pixels wide.
    ///
    /// With miniquad, `size` is `window::screen_size()` divided by `window::dpi_scale()`.
    pub fn begin(&mut self, size: Vec2, dpi_scale: f32) {
        self.size = size.max(Vec2::ONE);
        self.dpi_scale = dpi_scale.max(0.1);
        self.clip = self.bounds();
        self.opacity = 1.0;
        self.world_brightness = 1.0;
        self.aberration = 0.0;
        self.motion = 1.0;
        self.floor = None;
        self.lights.clear();
        self.waves.clear();
        self.world.clear();
        self.interface.clear();
        self.atlas.recover_if_full();
    }

    /// Has `system` set any text that the bundled font cannot. Call it before any is drawn.
    pub fn set_system_text(&mut self, system: &'static dyn SystemText) {
        self.shaper.system_text = Some(system);
    }

    pub fn size(&self) -> Vec2 {
        self.size
    }

    pub fn bounds(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.size }
    }

    pub fn dpi_scale(&self) -> f32 {
        self.dpi_scale
    }

    /// How many shapes and glyphs the frame holds so far.
    pub fn shape_count(&self) -> usize {
        self.lights.len() + self.waves.len() + self.world.len() + self.interface.len()
    }

    /// Runs `draw` with its shapes and text going to `layer`.
    pub fn on<T>(&mut self, layer: Layer, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.layer, layer);
        let result = draw(self);
        self.layer = outer;
        result
    }

    /// Runs `draw` with the opacity of all that it draws multiplied by `opacity`.
    pub fn faded<T>(&mut self, opacity: f32, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.opacity;
        self.opacity *= opacity.clamp(0.0, 1.0);
        let result = draw(self);
        self.opacity = outer;
        result
    }

    /// Runs `draw` with all that it draws cut off at the edges of `area`.
    pub fn clipped<T>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.clip;
        self.clip = outer.intersection(area);
        let result = draw(self);
        self.clip = outer;
        result
    }

    /// Adds a shape. One that is out of sight, or has any value that is not a number, costs nothing.
    pub fn draw(&mut self, shape: Shape) {
        let list = match self.layer {
            Layer::World => &mut self.world,
            Layer::Interface => &mut self.interface,
        };
        if self.opacity > 0.0 && list.len() < MAX_INSTANCES && shape.bounds().overlaps(self.clip) {
            let instance = shape.instance(self.opacity, self.clip);
            if !instance.has_nan() {
                list.push(instance);
            }
        }
    }

    /// The width and height that `text` would take.
    pub fn measure(&mut self, text: &str, style: TextStyle) -> Vec2 {
        let layout = self.shaper.layout(text, &style, self.dpi_scale);
        layout.size * layout.pixels_per_texel * style.zoom
    }

    /// Draws `text` and returns the area it took.
    ///
    /// `anchor.x` is its left edge, center or right edge, as the style is aligned, and `anchor.y`
    /// is the middle of its first line. Each call is shaped alone, so give a player's name a call
    /// of its own: then a right-to-left name cannot reorder the words around it.
    pub fn text(&mut self, text: &str, anchor: Vec2, style: TextStyle) -> Rect {
        let layout = self.shaper.layout(text, &style, self.dpi_scale);
        let scale = layout.pixels_per_texel * style.zoom;
        let offset = vec2(layout.size.x * style.align.fraction(), layout.line_height / 2.0);
        // Glyphs are only sharp where their texels fall on whole physical pixels.
        let origin = ((anchor - offset * scale) * self.dpi_scale).round() / self.dpi_scale;
        for glyph in &layout.glyphs {
            let Some(sprite) = self.atlas.sprite(&glyph.key, &mut self.shaper) else { continue };
            let min = origin + (glyph.position + sprite.offset) * scale;
            let quad = Rect { min, max: min + sprite.size * scale };
            let texel = sprite.texel + sprite.size / 2.0;
            self.draw(Shape::glyph(quad, texel, scale.recip()).fill(style.color));
        }
        Rect { min: origin, max: origin + layout.size * scale }
    }

    /// As [`text`](Self::text), in a dark outline that keeps it readable on a bright background.
    pub fn shadowed_text(&mut self, text: &str, anchor: Vec2, style: TextStyle) -> Rect {
        let drop = (style.size / 16.0).round().clamp(1.0, 3.0);
        let dark = style.color(Color::BACKGROUND.alpha(0.75 * style.color.a));
        for corner in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
            self.text(text, anchor + drop * corner, dark);
        }
        self.text(text, anchor, style)
    }

    /// Draws `text` in `area`, centered vertically and cut to its width with an ellipsis (or
    /// wrapped, if the style [wraps](TextStyle::wrap)). Returns the area it took.
    pub fn text_in(&mut self, text: &str, area: Rect, style: TextStyle) -> Rect {
        let style = TextStyle { max_width: Some(area.width()), ..style };
        let layout = self.shaper.layout(text, &style, self.dpi_scale);
        let later_lines = (layout.size.y - layout.line_height) * layout.pixels_per_texel;
        let anchor = area.at(style.align.fraction(), 0.5) - Vec2::Y * later_lines / 2.0;
        self.text(text, anchor, style)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn canvas() -> Canvas {
        let mut canvas = Canvas::new();
        canvas.begin(vec2(100.0, 100.0), 1.0);
        canvas
    }

    fn dot(x: f32) -> Shape {
        Shape::circle(vec2(x, 50.0), 5.0).fill(Color::WHITE)
    }

    #[test]
    fn shapes_that_cannot_be_seen_are_dropped() {
        let mut canvas = canvas();
        for x in [-10.0, 110.0, f32::NAN, f32::INFINITY] {
            canvas.draw(dot(x));
        }
        canvas.clipped(Rect::new(0.0, 0.0, 10.0, 10.0), |canvas| canvas.draw(dot(50.0)));
        canvas.clipped(Rect::new(0.0, 0.0, 100.0, 40.0), |canvas| {
            canvas.clipped(Rect::new(0.0, 50.0, 100.0, 40.0), |canvas| canvas.draw(dot(50.0)));
        });
        canvas.faded(0.0, |canvas| canvas.draw(dot(50.0)));
        assert_eq!(canvas.shape_count(), 0);

        canvas.draw(dot(-10.0).glow(20.0, Color::WHITE));
        assert_eq!(canvas.shape_count(), 1, "its glow reaches into the window");
    }

    #[test]
    fn a_full_layer_leaves_room_in_the_other() {
        let mut canvas = canvas();
        canvas.on(Layer::World, |canvas| (0..=MAX_INSTANCES).for_each(|_| canvas.draw(dot(50.0))));
        canvas.draw(dot(50.0));
        assert_eq!((canvas.world.len(), canvas.interface.len()), (MAX_INSTANCES, 1));
    }
}
