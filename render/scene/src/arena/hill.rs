//! The zone that a mode is fought over.

use std::f32::consts::{FRAC_PI_2, TAU};

use bankshot_client::View;
use bankshot_content::TICKS_PER_SECOND;
use bankshot_gfx::{Canvas, Color, Shape};
use bankshot_rules::Control;
use glam::Vec2;

use crate::{camera::Camera, players};

const DASHES: u32 = 24;

/// The rim is whole and in its holder's color while it is held, and broken while it is not.
pub(crate) fn draw(canvas: &mut Canvas, view: &View, camera: Camera, turn: f32, pulse: f32) {
    let Some((zone, control)) = view.hill() else { return };
    let center = camera.point(zone.center);
    let radius = camera.length(zone.radius);
    let width = camera.length(0.07);
    let color = match control {
        Control::Empty => Color::GOLD,
        Control::Held(player) => players::color_of(view, player),
        Control::Contested => Color::DANGER.times(1.1 + 0.25 * pulse),
    };
    let disc = Shape::circle(center, radius).additive();
    canvas.ring_of_light(center, radius, camera.length(0.9), color.alpha(0.5));

    if let Control::Held(player) = control {
        canvas.draw(disc.fill(color.alpha(0.07)).stroke(width, color.times(1.1)));
        let ticks = view.board.score(player).map_or(0, |score| score.held_ticks);
        let sweep = TAU * f32::from(ticks) / view.stage.speed().stretch(TICKS_PER_SECOND) as f32;
        let progress = Shape::arc(center, radius - 3.0 * width, 2.0 * width, -FRAC_PI_2, sweep);
        canvas.draw(progress.fill(color.alpha(0.8)));
    } else {
        canvas.draw(disc.fill(color.alpha(0.04)));
        for dash in 0..DASHES {
            let at = |along: f32| {
                center
                    + radius * Vec2::from_angle(turn + TAU * (dash as f32 + along) / DASHES as f32)
            };
            canvas.draw(Shape::line(at(0.0), at(0.5), width).fill(color.times(1.2)));
        }
    }
}
