//! The window's icon: an orb banking a shot off a wall. `app/packaging/` has the same as vectors.

use glam::{Vec2, Vec3, vec2};
use miniquad::conf::Icon;

/// The side of the square that the strokes are laid out in.
const SIDE: f32 = 64.0;
const GROUND: Vec3 = Vec3::new(8.0, 11.0, 28.0);

/// All that is within `reach` of a segment, once `radius` away from it.
struct IconStroke {
    ends: [Vec2; 2],
    radius: f32,
    reach: f32,
    color: [u8; 3],
}

const STROKES: [IconStroke; 5] = [
    line(vec2(13.0, 12.0), vec2(51.0, 12.0), [127, 140, 255]),
    line(vec2(24.0, 36.0), vec2(36.0, 17.0), [255, 215, 94]),
    line(vec2(36.0, 17.0), vec2(48.0, 36.0), [255, 215, 94]),
    IconStroke { ends: [vec2(19.0, 44.0); 2], radius: 8.0, reach: 2.0, color: [53, 232, 255] },
    IconStroke { ends: [vec2(51.0, 44.0); 2], radius: 0.0, reach: 6.0, color: [255, 79, 163] },
];

const fn line(from: Vec2, to: Vec2, color: [u8; 3]) -> IconStroke {
    IconStroke { ends: [from, to], radius: 0.0, reach: 2.0, color }
}

pub(super) fn draw() -> Icon {
    Icon { small: pixels(16), medium: pixels(32), big: pixels(64) }
}

fn pixels<const BYTES: usize>(side: usize) -> [u8; BYTES] {
    let (mut bytes, pixel) = ([u8::MAX; BYTES], SIDE / side as f32);
    for (index, rgba) in bytes.chunks_exact_mut(4).enumerate() {
        let at = (vec2((index % side) as f32, (index / side) as f32) + 0.5) * pixel;
        let color = STROKES.iter().fold(GROUND, |under, stroke| {
            let cover = (0.5 - stroke.distance(at) / pixel).clamp(0.0, 1.0);
            under.lerp(stroke.color.map(f32::from).into(), cover)
        });
        rgba[..3].copy_from_slice(&color.to_array().map(|channel| channel as u8));
    }
    bytes
}

impl IconStroke {
    fn distance(&self, point: Vec2) -> f32 {
        let [from, to] = self.ends;
        let along = (point - from).dot(to - from) / from.distance_squared(to).max(f32::EPSILON);
        (point.distance(from.lerp(to, along.clamp(0.0, 1.0))) - self.radius).abs() - self.reach
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_orb_is_a_ring_on_the_dark_ground() {
        let icon = draw();
        let at = |x: usize, y: usize| &icon.big[(y * 64 + x) * 4..][..4];
        assert_eq!(at(11, 44), [53, 232, 255, 255]);
        assert_eq!(at(19, 44), [8, 11, 28, 255]);
    }
}
