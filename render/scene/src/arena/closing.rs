//! An arena that closes in: the ground that it has given up, its heat, and obstacles that sink.

use std::borrow::Cow;

use bankshot_client::View;
use bankshot_content::{Color as Rgb, Map};
use bankshot_gfx::{Canvas, Color, Rect, Shape};
use bankshot_rules::{SinkingWall, TICK_SECONDS};
use glam::vec2;

use crate::{Camera, outline_shape};

/// The walls leave a line behind each time that they have come this share of the map's span.
const TRACE_STEP: f32 = 1.0 / 18.0;
/// The meters from one arrow to the next along a closing wall.
const ARROW_PITCH: f32 = 1.5;

/// The map as it stands: its walls where they are now, and the hotter the further they have come.
pub(crate) fn map_now(view: &View) -> Cow<'_, Map> {
    let map: &Map = view.stage.map();
    let arena = &view.stage.arena;
    if !arena.changes() {
        return Cow::Borrowed(map);
    }
    let mut colors = map.colors;
    let heat = view.content().effects.swarm.heat;
    let heated = |Rgb(cold): Rgb, share: f32| {
        let channel = |index: usize| {
            let (cold, hot) = (f32::from(cold[index]), f32::from(heat.0[index]));
            (cold + (hot - cold) * share * arena.closed()) as u8
        };
        Rgb(std::array::from_fn(channel))
    };
    colors.wall = heated(colors.wall, 1.0);
    colors.grid = heated(colors.grid, 0.3);
    let walls = arena.walls().map(|(_, wall)| wall).collect();
    let mut now = Map { size: arena.size(), walls, colors, ..map.clone() };
    for zone in &mut now.zones {
        zone.outline = zone.outline.scaled(arena.scale());
    }
    for teleporter in &mut now.teleporters {
        teleporter.at = teleporter.at.map(|at| at * arena.scale());
        teleporter.radius *= arena.scale();
    }
    Cow::Owned(now)
}

/// `phase` rises from 0 to 1 again and again.
pub(crate) fn draw(canvas: &mut Canvas, view: &View, now: &Map, camera: Camera, phase: f32) {
    let arena = &view.stage.arena;
    let color = Color::from(now.colors.wall);
    if !arena.closes() {
        return;
    }
    let traces =
        (0..).map(|step| 1.0 - TRACE_STEP * step as f32).take_while(|&it| it > arena.scale());
    for scale in traces {
        let behind = scale - arena.scale();
        let opacity = (0.07 + 0.3 * (-9.0 * behind).exp()) * (behind / TRACE_STEP * 4.0).min(1.0);
        for (from, to) in camera.arena(view.stage.map().size * scale).sides() {
            canvas.draw(Shape::line(from, to, 1.0).fill(color.alpha(opacity)));
        }
    }
    let has_begun = arena.closes_after().is_some_and(|after| after <= arena.played() as f32);
    if has_begun && arena.closed() < 1.0 {
        draw_arrows(canvas, camera.arena(now.size), camera, color, phase);
    }
    for obstacle in arena.obstacles() {
        draw_sinking(canvas, view, obstacle, camera);
    }
}

/// Arrows that press on the east and west walls. The HUD lies along the other two.
fn draw_arrows(canvas: &mut Canvas, arena: Rect, camera: Camera, color: Color, phase: f32) {
    let (pitch, size) = (camera.length(ARROW_PITCH), camera.length(0.2));
    let each_way = (arena.height() / 2.0 / pitch).min(64.0) as i32;
    for (side, rank) in [(-1.0, 0.0), (-1.0, 1.0), (1.0, 0.0), (1.0, 1.0)] {
        let progress = (phase + rank) / 2.0;
        let across = side * (arena.width() / 2.0 + camera.length(0.2 + 1.1 * (1.0 - progress)));
        for step in -each_way..=each_way {
            let down = step as f32 * pitch;
            let at_corner = ((arena.height() / 2.0 - down.abs()) / pitch).min(1.0);
            let tip = arena.center() + vec2(across, down);
            let opacity = 2.4 * progress * (1.0 - progress);
            for wing in [-size, size] {
                let line = Shape::line(tip, tip + vec2(side * size, wing), camera.length(0.06));
                canvas.draw(line.fill(color.alpha(opacity * at_corner)));
            }
        }
    }
}

/// An obstacle flashes before it goes, and then falls away.
fn draw_sinking(canvas: &mut Canvas, view: &View, obstacle: SinkingWall, camera: Camera) {
    let seconds = (obstacle.sinks_after - view.room.ticks_played(view.time)) * TICK_SECONDS;
    let looks = view.content().effects.swarm;
    let mut wall = obstacle.outline;
    let color = Color::from(looks.heat);
    let is_playing = view.room.is_live(view.time as u64);
    if is_playing && (0.0..looks.sink_warning).contains(&seconds) {
        let blink = 0.5 + 0.5 * canvas.motion * (seconds * 14.0).cos();
        let fill = color.alpha(0.7 * blink * (1.0 - seconds / looks.sink_warning).sqrt());
        canvas.draw(outline_shape(&wall, camera, 0.0).fill(fill));
    } else if is_playing && (-looks.sink.seconds..0.0).contains(&seconds) {
        let left = 1.0 + seconds / looks.sink.seconds;
        wall.size *= 0.4 + 0.6 * left;
        let ghost = outline_shape(&wall, camera, 0.0).fill(color.alpha(0.3 * left));
        canvas.draw(ghost.stroke(camera.length(0.06), color.alpha(left)));
    }
}
