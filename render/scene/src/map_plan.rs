//! A map with nobody on it, and with every spot marked that a match may use.

use bankshot_content::{Content, Item, Map, PickupOffer, Spawn, Wall};
use bankshot_gfx::{Canvas, Color, Layer, Rect, Shape, TextStyle};
use bankshot_rules::Team;
use bankshot_ui::tr_content;
use glam::Vec2;

use crate::{
    Camera, LocalSpace, arena::pieces::draw_team_pad, draw_floor, draw_floor_pieces,
    draw_item_icon, draw_tracks, draw_walls, item_color, object_color, team_color,
};

/// A marker is told from others by the first letter of its name, where that can be read.
const MIN_LETTER_PIXELS: f32 = 8.0;

/// Draws `map` on the world layer as it is after `seconds` of play, with its floor filling `arena`.
pub fn draw_map_plan(canvas: &mut Canvas, content: &Content, map: &Map, arena: Rect, seconds: f32) {
    let camera = Camera::fit(map.size, arena);
    let width = camera.length(0.06).max(1.0);
    let ring = |at: Vec2, radius: f32, color: Color| {
        let disc = Shape::circle(camera.point(at), camera.length(radius).max(2.0));
        disc.fill(color.alpha(0.08)).stroke(width, color)
    };
    canvas.on(Layer::World, |canvas| {
        draw_floor(canvas, map, camera);
        draw_floor_pieces(canvas, content, map, camera, seconds);
        draw_tracks(canvas, map, camera);
        for markers in &map.markers {
            for (spot, team) in markers.spots.iter().zip(Team::BOTH) {
                let team = (markers.spots.len() > 1).then_some(team);
                let color = object_color(content, markers.kind, team);
                canvas.draw(ring(spot.at, markers.radius, color.times(0.9)));
                let name = tr_content!(content.objects[markers.kind], name);
                let initial: String = name.chars().take(1).collect();
                let size = camera.length(markers.radius.min(1.2));
                if size >= MIN_LETTER_PIXELS {
                    let style = TextStyle::new(size).bold().centered().color(color);
                    canvas.text(&initial, camera.point(spot.at), style);
                }
            }
        }
        let moved =
            |wall: &Wall| Wall { outline: wall.outline_after(seconds.into()), ..wall.clone() };
        draw_walls(
            canvas,
            content,
            &Map { walls: map.walls.iter().map(moved).collect(), ..map.clone() },
            camera,
        );
        for Spawn { spot: spawn, team } in &map.spawns {
            if let Some(team) = team.map(|index| Team::BOTH[index]) {
                draw_team_pad(canvas, camera, spawn.at, team, team_color(content, team));
            }
            canvas.draw(ring(spawn.at, content.tuning.orb.radius, Color::SHIELD));
            canvas.draw(Shape::circle(camera.point(spawn.at), 2.0 * width).fill(Color::SHIELD));
        }
        let radius = camera.length(content.tuning.pickup_radius * 1.2).max(2.5);
        for pickup in &map.pickups {
            let center = camera.point(pickup.spot.at);
            draw_pickup(canvas, content, &pickup.gives, center, radius, width);
        }
    });
}

/// In the frames of a match: a hexagon for power-ups, a diamond for weapons, and both for either.
fn draw_pickup(
    canvas: &mut Canvas,
    content: &Content,
    gives: &[PickupOffer],
    center: Vec2,
    radius: f32,
    width: f32,
) {
    let is_weapon = |offer: &PickupOffer| {
        matches!(offer, PickupOffer::AnyWeapon | PickupOffer::Only(Item::Weapon(_)))
    };
    let only = if let &[PickupOffer::Only(item)] = gives { Some(item) } else { None };
    let mut draw_frame = |radius, sides, usual_color| {
        let color = only.map_or(usual_color, |item| item_color(content, item));
        let frame = Shape::polygon(center, radius, sides);
        canvas.draw(frame.fill(color.alpha(0.1)).stroke(width, color));
    };
    if !gives.iter().all(is_weapon) {
        draw_frame(radius, 6, Color::hex(0x7dff9a));
    }
    if gives.iter().any(is_weapon) {
        draw_frame(1.25 * radius, 4, Color::GOLD);
    }
    if let Some(item) = only {
        draw_item_icon(canvas, content, item, LocalSpace::upright(center, 0.6 * radius));
    }
}
