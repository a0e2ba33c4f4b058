//! The look of each material. Every one has a pattern, so none is told by its color alone.

use std::f32::consts::TAU;

use bankshot_content::{MaterialLook, Outline};
use bankshot_gfx::{Canvas, Color};
use glam::{Vec2, vec2};

use super::outline::{grid_in, outline_shape};
use crate::{Camera, LocalSpace};

/// With fewer pixels to a meter than this, a pattern would be a blur.
const LEAST_SCALE: f32 = 7.0;
const TUFT_PITCH: f32 = 0.36;
const MAX_TUFTS_PER_SIDE: f32 = 64.0;

pub(super) fn draw_material(
    canvas: &mut Canvas,
    camera: Camera,
    outline: &Outline,
    (look, color): (MaterialLook, Color),
    has_pattern: bool,
) {
    // Patterns run along the longer side.
    let outline = &match outline.size.x >= outline.size.y {
        true => *outline,
        false => Outline {
            size: vec2(outline.size.y, outline.size.x),
            yaw_degrees: outline.yaw_degrees + 90.0,
            ..*outline
        },
    };
    let line = camera.length(0.06).max(1.0);
    let (shape, bright) = (outline_shape(outline, camera, 0.0), color.pale(0.2).times(1.5));
    let dark = Color::BACKGROUND.mix(color, 0.16);
    canvas.draw(match look {
        MaterialLook::Plain | MaterialLook::Rings => {
            shape.fill(dark).stroke(2.0 * line, bright).glow(camera.length(0.6), color.times(0.55))
        }
        MaterialLook::Glints => {
            shape.fill(color.alpha(0.13)).stroke(0.6 * line, bright.alpha(0.75))
        }
        MaterialLook::Dots => shape.fill(color.alpha(0.1)),
        MaterialLook::Tufts => shape.fill(felt(color)),
        MaterialLook::Bricks => shape.fill(color.times(0.62)).stroke(0.8 * line, bright.alpha(0.8)),
    });
    let space = camera.space(outline.center, outline.axis(), 1.0);
    match look {
        MaterialLook::Rings => draw_rings(canvas, camera, outline, bright),
        // With nothing else to show for it, a screen keeps its dots at any size.
        MaterialLook::Dots if has_pattern => draw_dots(canvas, space, outline, bright),
        _ if !has_pattern || camera.pixels_per_meter < LEAST_SCALE => {}
        MaterialLook::Glints => draw_glints(canvas, space, outline, bright),
        MaterialLook::Tufts => draw_tufts(canvas, space, outline, color),
        MaterialLook::Bricks => draw_mortar(canvas, space, outline, dark),
        MaterialLook::Plain | MaterialLook::Dots => {}
    }
}

/// It gives off no light, since it gives no shot back.
fn felt(color: Color) -> Color {
    color.times(0.5)
}

fn draw_rings(canvas: &mut Canvas, camera: Camera, outline: &Outline, color: Color) {
    let half = camera.length(outline.size.min_element() / 2.0);
    canvas.draw(outline_shape(outline, camera, -0.4 * half).stroke((0.07 * half).max(0.7), color));
    canvas.draw(outline_shape(outline, camera, -0.75 * half).fill(color));
}

fn draw_glints(canvas: &mut Canvas, space: LocalSpace, outline: &Outline, color: Color) {
    let reach = (0.3 * outline.size.y).min(0.3);
    for (at, _) in grid_in(outline, vec2(1.7, 1.7), 2.0 * reach) {
        for (aside, length) in [(-0.11, reach), (0.11, 0.6 * reach)] {
            let (middle, half) = (at + Vec2::X * aside, Vec2::splat(length));
            canvas.draw(space.line(middle - half, middle + half, 0.045).fill(color.alpha(0.8)));
        }
    }
}

fn draw_dots(canvas: &mut Canvas, space: LocalSpace, outline: &Outline, color: Color) {
    let pitch = (5.0 / space.unit).max(0.34);
    for (at, _) in grid_in(outline, Vec2::splat(pitch), 0.0) {
        canvas.draw(
            space.circle(at, 0.25 * pitch).fill(color).glow(0.2 * space.unit, color.times(0.25)),
        );
    }
}

/// Scallops all round the edge, and stitches within.
fn draw_tufts(canvas: &mut Canvas, space: LocalSpace, outline: &Outline, color: Color) {
    let half = outline.size / 2.0;
    let count = |length: f32| (length / TUFT_PITCH).round().clamp(1.0, MAX_TUFTS_PER_SIDE) as u32;
    let mut tuft = |at: Vec2| canvas.draw(space.circle(at, 0.15).fill(felt(color)));
    if outline.is_round {
        let tufts = count(TAU * half.x);
        for index in 0..tufts {
            tuft(Vec2::from_angle(TAU * index as f32 / tufts as f32) * (half.x - 0.04));
        }
    } else {
        let corners = [Vec2::ONE, vec2(-1.0, 1.0), Vec2::NEG_ONE, vec2(1.0, -1.0)]
            .map(|it| it * (half - 0.04));
        for (side, &from) in corners.iter().enumerate() {
            let to = corners[(side + 1) % corners.len()];
            let tufts = count(from.distance(to));
            for index in 0..tufts {
                tuft(from.lerp(to, index as f32 / tufts as f32));
            }
        }
    }
    for (at, _) in grid_in(outline, Vec2::splat(0.8), 0.25) {
        for arm in [vec2(0.1, 0.1), vec2(0.1, -0.1)] {
            canvas.draw(space.line(at - arm, at + arm, 0.05).fill(color.pale(0.25)));
        }
    }
}

fn draw_mortar(canvas: &mut Canvas, space: LocalSpace, outline: &Outline, color: Color) {
    const MAX_COURSES: f32 = 12.0;
    const MAX_JOINTS: f32 = 24.0;
    let half = outline.size / 2.0;
    let courses = (outline.size.y / 0.36).round().clamp(2.0, MAX_COURSES);
    let joints = (outline.size.x / 0.75).round().clamp(1.0, MAX_JOINTS);
    let half_length =
        |y: f32| if outline.is_round { (half.x * half.x - y * y).max(0.0).sqrt() } else { half.x };
    for course in 0..courses as u32 {
        let [low, high] =
            [course, course + 1].map(|it| (it as f32 / courses - 0.5) * outline.size.y);
        if course > 0 {
            canvas.draw(
                space
                    .line(vec2(-half_length(low), low), vec2(half_length(low), low), 0.05)
                    .fill(color),
            );
        }
        for joint in 0..joints as u32 {
            let x = ((joint as f32 + 0.5 * (course % 2) as f32) / joints - 0.5) * outline.size.x;
            if x.abs() < half_length(low).min(half_length(high)) - 0.05 {
                canvas.draw(space.line(vec2(x, low), vec2(x, high), 0.05).fill(color));
            }
        }
    }
}
