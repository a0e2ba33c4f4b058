//! Shots in flight, and the preview of your next one.

use bankshot_client::{ShotView, View};
use bankshot_content::{Content, WeaponKind};
use bankshot_gfx::{Canvas, Color, Shape};
use bankshot_rules::{AimedOrb, FlightEnd, Orb, Team, hit_radius};

use super::shot_marks;
use crate::{
    Camera, LocalSpace, ShotHeadStyle, dots_along, draw_arrow, draw_card_sparks, path_length,
    players,
};

/// With more shots than this, each one's glow shrinks, so that a crowd stays readable and cheap.
const MAX_FULL_GLOW_SHOTS: f32 = 24.0;
const MAX_TRAIL_POINTS: usize = 16;
const MAX_GLOW_REACH: f32 = 1.2;
/// A rebound is shown this far, if it would pass this near.
const WARNING_METERS: f32 = 8.0;
const WARNING_MISS: f32 = 1.2;
const DOT_SPACING: f32 = 0.4;
/// So pure a red that it stays red however bright, unlike any palette's.
const ARMED_COLOR: Color = Color::hex(0xff1410);

pub(crate) fn draw(canvas: &mut Canvas, view: &View, camera: Camera) {
    let glow_scale = glow_scale(view);
    for shot in &view.shots {
        let color = color_of(shot, view);
        canvas.faded(opacity_of(shot), |canvas| {
            let space = camera.space(shot.position, shot.direction, 1.0);
            touch_floor(canvas, view.content(), space, color.alpha(glow_scale));
            draw_rebound(canvas, view, shot, camera, color);
        });
    }
    draw_heads_and_trails(canvas, view, camera);
}

pub(crate) fn draw_heads_and_trails(canvas: &mut Canvas, view: &View, camera: Camera) {
    let (content, glow_scale) = (view.content(), glow_scale(view));
    let mut trail = Vec::with_capacity(MAX_TRAIL_POINTS);
    for shot in &view.shots {
        let stats = shot.stats(content);
        let radius = camera.length(hit_radius(&stats, shot.bounces)).max(2.0);
        let look = look_of(shot, view, radius, camera.length(MAX_GLOW_REACH), glow_scale);
        let space = camera.space(shot.position, shot.direction, 1.0);
        let head = space.center;
        trail.clear();
        trail.extend(shot.trail.iter().take(MAX_TRAIL_POINTS).map(|&point| camera.point(point)));

        canvas.faded(opacity_of(shot), |canvas| {
            let length = path_length(&trail) * glow_scale;
            look.draw_trail(canvas, trail.iter().copied(), length);
            if glow_scale == 1.0 {
                draw_card_sparks(canvas, content, shot.cards.cards, &trail, space.unit);
            }
            look.draw_head(canvas, head);
            shot_marks::draw(canvas, view, shot, stats.behaviors, space, look.color);
            if let WeaponKind::Charged(_) = stats.kind {
                let unit = camera.length(1.1);
                let center = head + space.facing * 0.25 * unit;
                let arrow = LocalSpace { center, unit, ..space };
                draw_arrow(canvas, arrow, look.color.pale(0.4).times(1.5));
            }
        });
    }
}

fn glow_scale(view: &View) -> f32 {
    (MAX_FULL_GLOW_SHOTS / view.shots.len().max(1) as f32).sqrt().clamp(0.35, 1.0)
}

fn opacity_of(shot: &ShotView) -> f32 {
    if shot.unconfirmed { 0.25 } else { 1.0 }
}

/// Warns of a shot that is about to come off a wall at someone on this screen.
fn draw_rebound(canvas: &mut Canvas, view: &View, shot: &ShotView, camera: Camera, color: Color) {
    let Some([from, to]) = shot.rebound else { return };
    let to = from.move_towards(to, WARNING_METERS);
    let is_in_the_way = |orb: &Orb| {
        let is_spared = orb.player != shot.id.shooter && view.stage.are_allies(orb.team, shot.team);
        let along = (orb.position - from).dot((to - from).normalize_or_zero());
        let nearest = from.move_towards(to, along.max(0.0));
        orb.can_be_hit() && !is_spared && nearest.distance(orb.position) < WARNING_MISS
    };
    if view.local_orbs().any(is_in_the_way) {
        let line = Shape::line(camera.point(from), camera.point(to), camera.length(0.07));
        canvas.draw(line.fill(color.alpha(0.55)).fade(1.0, 0.0).additive());
    }
}

/// A shot lights the grid and parts it. A fainter `color` does both over less of the floor.
/// The unit of `at` is a meter.
pub(crate) fn touch_floor(canvas: &mut Canvas, content: &Content, at: LocalSpace, color: Color) {
    canvas.light(at.center, 2.6 * color.a * at.unit, color.alpha(0.7));
    let push = content.effects.floor.shot_push * color.a;
    canvas.wave(at.center, 0.0, 1.5 * at.unit, push * at.unit);
}

fn has_turned_on_me(shot: &ShotView, view: &View) -> bool {
    shot.is_armed && view.is_local(shot.id.shooter)
}

fn color_of(shot: &ShotView, view: &View) -> Color {
    match shot.team {
        _ if has_turned_on_me(shot, view) => ARMED_COLOR,
        // A shot keeps the team it was fired for, even if its shooter has changed sides.
        Some(team) => crate::team_color(view.content(), team),
        None => players::color_of(view, shot.id.shooter),
    }
}

/// `radius` and `max_glow` are in pixels.
fn look_of(
    shot: &ShotView,
    view: &View,
    radius: f32,
    max_glow: f32,
    glow_scale: f32,
) -> ShotHeadStyle {
    let plain = ShotHeadStyle::plain(color_of(shot, view), radius);
    ShotHeadStyle {
        is_diamond: shot.team == Some(Team::Second),
        is_ringed: has_turned_on_me(shot, view),
        // A shot that has grown does not light the whole room.
        glow: plain.glow.min(max_glow / radius) * glow_scale,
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
    let behaviors = view.my_orb().map(|orb| orb.weapon_stats(view.content()).behaviors);
    let reach_at_end = behaviors
        .and_then(|it| it.mine.map(|mine| mine.trigger_radius).or(it.burst.map(|it| it.radius)));
    let aimed = view.aimed_orb(view.me, bounces.unwrap_or(view.content().tuning.preview_bounces));
    let lit =
        |aimed: AimedOrb| if aimed.bounces > 0 { Color::GOLD } else { Color::WHITE }.times(1.3);
    if let Some(aimed) = aimed {
        let radius = 2.3 * view.content().tuning.orb.radius;
        canvas.draw(
            camera.circle(aimed.at, radius).stroke(camera.length(0.06), lit(aimed).alpha(0.8)),
        );
    }
    for (branch, path) in asked.as_ref().unwrap_or(&view.preview).iter().enumerate() {
        let (muzzle, brightest) =
            if branch == 0 { (2.0 * view.content().tuning.orb.radius, 0.95) } else { (0.0, 0.7) };
        let length = path.length.max(1.0);
        for (dot, distance) in dots_along(path, muzzle + drift * DOT_SPACING, DOT_SPACING) {
            let strength = (brightest + (0.4 - brightest) * distance / length)
                .min((distance - muzzle) / DOT_SPACING);
            let (radius, color) = match aimed {
                Some(aimed) if branch == 0 && aimed.branch == 0 && distance < aimed.meters => {
                    (0.075, lit(aimed).alpha(strength.max(0.0).sqrt()))
                }
                _ => (0.052, color.alpha(strength)),
            };
            canvas
                .draw(Shape::circle(camera.point(dot), camera.length(radius).max(1.3)).fill(color));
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
