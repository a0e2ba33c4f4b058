//! Shots in flight, and the preview of your next one.

use bankshot_client::{ShotView, View};
use bankshot_content::{Content, WeaponKind};
use bankshot_gfx::{Canvas, Color, Shape};
use bankshot_rules::{FlightEnd, Team, hit_radius};

use super::shot_marks;
use crate::{Camera, LocalSpace, ShotHeadStyle, dots_along, draw_arrow, path_length, players};

/// With more shots than this, each one's glow shrinks, so that a crowd stays readable and cheap.
const MAX_FULL_GLOW_SHOTS: f32 = 24.0;
const MAX_TRAIL_POINTS: usize = 16;
const MAX_GLOW_REACH: f32 = 1.2;
const DOT_SPACING: f32 = 0.4;
/// So pure a red that it stays red however bright, unlike any palette's.
const ARMED_COLOR: Color = Color::hex(0xff1410);

pub(crate) fn draw(canvas: &mut Canvas, view: &View, camera: Camera) {
    let glow_scale = (MAX_FULL_GLOW_SHOTS / view.shots.len().max(1) as f32).sqrt().clamp(0.35, 1.0);
    let mut trail = Vec::with_capacity(MAX_TRAIL_POINTS);
    for shot in &view.shots {
        let look = look_of(shot, view, camera, glow_scale);
        let space = camera.space(shot.position, shot.direction, 1.0);
        let head = space.center;
        trail.clear();
        trail.extend(shot.trail.iter().take(MAX_TRAIL_POINTS).map(|&point| camera.point(point)));

        canvas.faded(if shot.unconfirmed { 0.25 } else { 1.0 }, |canvas| {
            touch_floor(canvas, view.content(), space, look.color.alpha(glow_scale));
            let length = path_length(&trail) * glow_scale;
            look.draw_trail(canvas, trail.iter().copied(), length);
            look.draw_head(canvas, head);
            shot_marks::draw(canvas, view, shot, space, look.color);
            if let WeaponKind::Charged(_) = view.content().weapons[shot.weapon].kind {
                let unit = camera.length(1.1);
                let center = head + space.facing * 0.25 * unit;
                let arrow = LocalSpace { center, unit, ..space };
                draw_arrow(canvas, arrow, look.color.pale(0.4).times(1.5));
            }
        });
    }
}

/// A shot lights the grid and parts it. A fainter `color` does both over less of the floor.
/// The unit of `at` is a meter.
pub(crate) fn touch_floor(canvas: &mut Canvas, content: &Content, at: LocalSpace, color: Color) {
    canvas.light(at.center, 2.6 * color.a * at.unit, color.alpha(0.7));
    let push = content.effects.floor.shot_push * color.a;
    canvas.wave(at.center, 0.0, 1.5 * at.unit, push * at.unit);
}

fn look_of(shot: &ShotView, view: &View, camera: Camera, glow_scale: f32) -> ShotHeadStyle {
    let has_turned_on_me = shot.is_armed && view.is_local(shot.id.shooter);
    let color = match shot.team {
        _ if has_turned_on_me => ARMED_COLOR,
        // A shot keeps the team it was fired for, even if its shooter has changed sides.
        Some(team) => crate::team_color(view.content(), team),
        None => players::color_of(view, shot.id.shooter),
    };
    let radius =
        camera.length(hit_radius(&view.content().weapons[shot.weapon], shot.bounces)).max(2.0);
    let plain = ShotHeadStyle::plain(color, radius);
    ShotHeadStyle {
        is_diamond: shot.team == Some(Team::Second),
        is_ringed: has_turned_on_me,
        // A shot that has grown does not light the whole room.
        glow: plain.glow.min(camera.length(MAX_GLOW_REACH) / radius) * glow_scale,
        ..plain
    }
}

/// Draws the path as dots that drift along it by `drift`, from 0 to 1, with a ring at each bounce.
pub(crate) fn draw_preview(
    canvas: &mut Canvas,
    view: &View,
    camera: Camera,
    drift: f32,
    bounces: Option<u8>,
) {
    let asked = bounces.map(|bounces| view.preview_through(view.me, bounces));
    let color = players::color_of(view, view.me).pale(0.15);
    let behaviors = view.my_orb().map(|orb| view.content().weapons[orb.weapon].behaviors);
    let reach_at_end = behaviors
        .and_then(|it| it.mine.map(|mine| mine.trigger_radius).or(it.burst.map(|it| it.radius)));
    for (branch, path) in asked.as_ref().unwrap_or(&view.preview).iter().enumerate() {
        let (muzzle, brightest) =
            if branch == 0 { (2.0 * view.content().tuning.orb.radius, 0.95) } else { (0.0, 0.7) };
        let length = path.length.max(1.0);
        for (dot, distance) in dots_along(path, muzzle + drift * DOT_SPACING, DOT_SPACING) {
            let strength = (brightest + (0.4 - brightest) * distance / length)
                .min((distance - muzzle) / DOT_SPACING);
            let dot = Shape::circle(camera.point(dot), camera.length(0.052).max(1.3));
            canvas.draw(dot.fill(color.alpha(strength)));
        }
        for bounce in path.bounce_places() {
            canvas.draw(camera.circle(bounce, 0.18).stroke(camera.length(0.05), color));
        }
        if let (Some(radius), Some(&end), Some(FlightEnd::Wall | FlightEnd::Life)) =
            (reach_at_end, path.points.last(), path.end)
        {
            canvas.draw(camera.circle(end, radius).stroke(camera.length(0.04), color.alpha(0.3)));
        }
    }
}
