//! The bands of a mode that has shades.

use bankshot_client::View;
use bankshot_gfx::{Canvas, Color, Rect, Shape};
use bankshot_rules::Team;
use glam::{Vec2, vec2};

use crate::{Camera, flip};

pub(crate) fn draw(canvas: &mut Canvas, view: &View, camera: Camera) {
    let Some(axis) = view.stage.team_axis() else { return };
    // The bands are not the same for the two teams, so a screen shows them as its player has them.
    let side = view.advance().map_or(Team::First, |advance| advance.team);

    let shades = &view.stage.mode().shades;
    let home = axis.point_at(side, 0.0);
    let way = axis.point_at(side, 1.0) - home;
    let along = flip(way.normalize_or(Vec2::X));
    let across = view.stage.map().size.length() * 2.0;
    // The outer bands run on past the markers, to the walls.
    let edge = |band: usize| match band {
        0 => -across,
        last if last == shades.len() => way.length() + across,
        _ => way.length() * band as f32 / shades.len() as f32,
    };
    let strip = |from: f32, to: f32| {
        let center = camera.point(home) + along * camera.length(from.midpoint(to));
        let size = vec2(camera.length(to - from), camera.length(across));
        Shape::rect(Rect::centered(center, size)).pointing(along)
    };
    canvas.clipped(camera.arena(view.stage.arena.size()), |canvas| {
        for (band, &shade) in shades.iter().enumerate() {
            let color = Color::from(view.content().kits[shade].color);
            // The floor is dark already, so it takes more of a dark shade to show.
            let opacity = 0.1 + 0.4 * (1.0 - color.luma()).powi(10);
            canvas.draw(strip(edge(band), edge(band + 1)).fill(color.alpha(opacity)));
        }
        for line in (1..shades.len()).map(edge) {
            canvas.draw(strip(line - 0.03, line + 0.03).fill(Color::WHITE.alpha(0.35)));
        }
    });
}
