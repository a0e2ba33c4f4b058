//! Shapes, each drawn as one quad by its distance field.

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, vec2};

use super::{Color, Rect};

/// One quad as the shaders read it. Colors are premultiplied, so an alpha of 0 adds light.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct QuadInstance {
    pub center: Vec2,
    pub axis: Vec2,
    pub half_size: Vec2,
    pub stroke_width: f32,
    pub glow_reach: f32,
    /// The [`DistanceField`]'s number, then three values whose meaning depends on it.
    pub field: [f32; 4],
    /// The opacity at the start and at the end of the axis, then how much thinner each end is.
    pub ends: [f32; 4],
    pub fill_start: [f32; 4],
    pub fill_end: [f32; 4],
    pub stroke: [f32; 4],
    pub glow: [f32; 4],
    pub clip: [f32; 4],
}

impl QuadInstance {
    /// Bloom would spread one such pixel into a black square.
    pub fn has_nan(&self) -> bool {
        let numbers: &[f32] = bytemuck::cast_slice(std::slice::from_ref(self));
        numbers.iter().any(|number| number.is_nan())
    }

    pub fn faded(mut self, opacity: f32) -> Self {
        for end in &mut self.ends[..2] {
            *end *= opacity;
        }
        self
    }

    /// A star or an arc.
    pub fn is_curve(&self) -> bool {
        matches!(self.field[0], 1.0 | 2.0)
    }

    pub fn is_glyph(&self) -> bool {
        self.field[0] == 3.0
    }

    /// About how many logical pixels its quad covers.
    pub fn area(&self) -> f32 {
        4.0 * (self.half_size + self.glow_reach + 1.0).element_product()
    }
}

#[derive(Clone, Copy, Debug)]
enum DistanceField {
    Box { corner_radius: f32 },
    Star { half_sector: f32, inner_radius: f32 },
    Arc { radius: f32, half_sweep: f32 },
    Glyph { texel: Vec2, texels_per_pixel: f32 },
}

/// A figure and its paint. It is invisible until given a fill, a stroke or a glow.
///
/// Lengths are logical pixels. Angles are radians, clockwise from the right, since y points down.
#[derive(Clone, Copy, Debug)]
#[must_use = "a shape does nothing until it is given to `Canvas::draw`"]
pub struct Shape {
    field: DistanceField,
    center: Vec2,
    axis: Vec2,
    half_size: Vec2,
    fill: [Color; 2],
    stroke: (f32, Color),
    glow: (f32, Color),
    opacity: [f32; 2],
    taper: [f32; 2],
    additive: bool,
}

impl Shape {
    fn new(field: DistanceField, center: Vec2, half_size: Vec2) -> Self {
        Self {
            field,
            center,
            axis: Vec2::X,
            half_size,
            fill: [Color::CLEAR; 2],
            stroke: (0.0, Color::CLEAR),
            glow: (0.0, Color::CLEAR),
            opacity: [1.0; 2],
            taper: [0.0; 2],
            additive: false,
        }
    }

    /// A box. See [`rounded`](Self::rounded) and [`rotated`](Self::rotated).
    pub fn rect(rect: Rect) -> Self {
        Self::new(DistanceField::Box { corner_radius: 0.0 }, rect.center(), rect.size() / 2.0)
    }

    /// A disc when filled, and a ring when stroked.
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self::new(DistanceField::Box { corner_radius: radius }, center, Vec2::splat(radius))
    }

    /// A line with round ends, to be filled. Its axis runs from `from` to `to`.
    pub fn line(from: Vec2, to: Vec2, width: f32) -> Self {
        let axis = (to - from).normalize_or(Vec2::X);
        let radius = width / 2.0;
        let half_size = vec2(from.distance(to) / 2.0 + radius, radius);
        let field = DistanceField::Box { corner_radius: radius };
        Self { axis, ..Self::new(field, from.midpoint(to), half_size) }
    }

    /// Part of a ring with round ends, to be filled. It runs from `start` through `sweep`.
    pub fn arc(center: Vec2, radius: f32, width: f32, start: f32, sweep: f32) -> Self {
        let sweep = sweep.clamp(-TAU, TAU);
        let field = DistanceField::Arc { radius, half_sweep: sweep.abs() / 2.0 };
        Self::new(field, center, Vec2::splat(radius + width / 2.0)).rotated(start + sweep / 2.0)
    }

    /// A regular polygon with one corner pointing right, `radius` from the center.
    pub fn polygon(center: Vec2, radius: f32, sides: u32) -> Self {
        let sides = sides.max(3);
        Self::star(center, radius, radius * (PI / sides as f32).cos(), sides)
    }

    /// A star with one point to the right, and its notches at `inner_radius`.
    pub fn star(center: Vec2, radius: f32, inner_radius: f32, points: u32) -> Self {
        let field = DistanceField::Star { half_sector: PI / points.max(2) as f32, inner_radius };
        Self::new(field, center, Vec2::splat(radius.max(inner_radius)))
    }

    pub(crate) fn glyph(rect: Rect, texel: Vec2, texels_per_pixel: f32) -> Self {
        Self { field: DistanceField::Glyph { texel, texels_per_pixel }, ..Self::rect(rect) }
    }

    /// Rounds the corners of a box. A radius too large for it makes a pill.
    pub fn rounded(mut self, radius: f32) -> Self {
        if let DistanceField::Box { corner_radius } = &mut self.field {
            *corner_radius = radius.min(self.half_size.min_element());
        }
        self
    }

    /// Turns the shape about its center.
    pub fn rotated(self, angle: f32) -> Self {
        self.pointing(Vec2::from_angle(angle).rotate(self.axis))
    }

    /// Turns the shape so that its axis, at first to the right, lies along a unit `direction`.
    pub fn pointing(self, direction: Vec2) -> Self {
        Self { axis: direction, ..self }
    }

    pub fn fill(self, color: Color) -> Self {
        self.gradient(color, color)
    }

    /// Fills with a blend of two colors along the shape's axis.
    pub fn gradient(self, start: Color, end: Color) -> Self {
        Self { fill: [start, end], ..self }
    }

    /// Draws a line centered on the outline.
    pub fn stroke(self, width: f32, color: Color) -> Self {
        Self { stroke: (width, color), ..self }
    }

    /// Adds light that dies out `reach` from the outline: outward, and from a stroke inward too.
    pub fn glow(self, reach: f32, color: Color) -> Self {
        Self { glow: (reach, color), ..self }
    }

    /// Sets the opacity of all the paint at the start and at the end of the axis.
    pub fn fade(self, start: f32, end: f32) -> Self {
        Self { opacity: [start, end], ..self }
    }

    /// Narrows a line to these fractions of its width at its start and at its end.
    pub fn taper(self, start: f32, end: f32) -> Self {
        Self { taper: [start, end].map(|kept| (1.0 - kept) * self.half_size.y), ..self }
    }

    /// Adds the paint to what lies beneath, as light does, instead of covering it.
    pub fn additive(self) -> Self {
        Self { additive: true, ..self }
    }

    /// The area that the shape may paint, glow included.
    pub fn bounds(&self) -> Rect {
        let half = self.half_size + self.stroke.0 / 2.0 + self.glow.0;
        let extent = self.axis.abs() * half.x + self.axis.perp().abs() * half.y;
        Rect::centered(self.center, 2.0 * extent)
    }

    pub(crate) fn instance(&self, opacity: f32, clip: Rect) -> QuadInstance {
        let paint = |color: Color| {
            let [r, g, b, a] = color.premultiplied();
            [r, g, b, if self.additive { 0.0 } else { a }]
        };
        let [start, end] = self.opacity.map(|own| own * opacity);
        QuadInstance {
            center: self.center,
            axis: self.axis,
            half_size: self.half_size,
            stroke_width: self.stroke.0,
            glow_reach: self.glow.0,
            field: match self.field {
                DistanceField::Box { corner_radius } => [0.0, corner_radius, 0.0, 0.0],
                DistanceField::Star { half_sector, inner_radius } => {
                    let notch = Vec2::from_angle(half_sector) * inner_radius;
                    [1.0, notch.x, notch.y, half_sector]
                }
                DistanceField::Arc { radius, half_sweep } => {
                    [2.0, half_sweep.cos(), half_sweep.sin(), radius]
                }
                DistanceField::Glyph { texel, texels_per_pixel } => {
                    [3.0, texel.x, texel.y, texels_per_pixel]
                }
            },
            ends: [start, end, self.taper[0], self.taper[1]],
            fill_start: paint(self.fill[0]),
            fill_end: paint(self.fill[1]),
            stroke: paint(self.stroke.1),
            glow: self.glow.1.premultiplied(),
            clip: clip.to_array(),
        }
    }
}
