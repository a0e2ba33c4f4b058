//! A mode's objects, each in the look that its content file names.

use std::f32::consts::{FRAC_PI_2, TAU};

use bankshot_client::View;
use bankshot_content::{Content, Id, ObjectKind, ObjectLook};
use bankshot_gfx::{Canvas, Color, Rect, Shape, TextStyle};
use bankshot_rules::{ModeObject, ObjectControl, Team};
use glam::{Vec2, vec2};

use crate::{Camera, flip, object_caption, object_color, players};

/// The spot of an object that can leave it is this many times as wide.
const SPOT_SIZE: f32 = 1.6;
const DASHES: u32 = 24;
const PORTAL_ARMS: u8 = 3;
const NET_LINES: i8 = 3;

/// Values that go round, at speeds that suit each use.
#[derive(Clone, Copy)]
pub(crate) struct ObjectAnimation {
    /// In radians.
    pub(crate) turn: f32,
    /// From 0 to 1.
    pub(crate) swirl: f32,
    /// From −1 to 1.
    pub(crate) pulse: f32,
}

/// An object on the screen.
struct ObjectFigure<'a> {
    object: &'a ModeObject,
    center: Vec2,
    radius: f32,
    /// Pixels in a meter.
    meter: f32,
    color: Color,
    animation: ObjectAnimation,
}

/// Draws the objects that lie on the floor, or else those that stand above it.
pub(crate) fn draw(
    canvas: &mut Canvas,
    view: &View,
    camera: Camera,
    animation: ObjectAnimation,
    is_raised: bool,
) {
    let content = view.content();
    for object in &view.objects {
        let color = match object.control {
            ObjectControl::Free => object_color(content, object.kind, object.team),
            ObjectControl::Held(player) => players::color_of(view, player),
            ObjectControl::Contested => Color::DANGER.times(1.1 + 0.25 * animation.pulse),
        };
        let center = camera.point(object.position);
        let radius = camera.length(object.radius);
        let meter = camera.length(1.0);
        let figure = ObjectFigure { object, center, radius, meter, color, animation };
        let kind = &content.objects[object.kind];
        let arena = camera.arena(view.stage.arena.size());
        match (kind.look, is_raised) {
            (ObjectLook::Zone, false) => figure.draw_zone(canvas),
            (ObjectLook::Portal, false) => figure.draw_portal(canvas, content),
            (ObjectLook::Net, false) => canvas.clipped(arena, |canvas| figure.draw_net(canvas)),
            (ObjectLook::Ball, true) => figure.draw_ball(canvas, kind.color.into()),
            (ObjectLook::Icon, true) => figure.draw_icon(canvas, &kind.strokes),
            _ => {}
        }
    }
    if !is_raised {
        draw_markers(canvas, view, camera);
    }
}

/// The spot of each object that can leave it.
fn draw_markers(canvas: &mut Canvas, view: &View, camera: Camera) {
    let content = view.content();
    for marker in view.stage.markers() {
        let color = object_color(content, marker.kind, marker.team);
        if can_leave(content, marker.kind) {
            let spot = camera.circle(marker.zone.center, SPOT_SIZE * marker.zone.radius);
            let spot = spot.fill(color.alpha(0.05)).additive();
            canvas.draw(spot.stroke(camera.length(0.06), color.alpha(0.55)));
        }
    }
}

fn can_leave(content: &Content, kind: Id<ObjectKind>) -> bool {
    matches!(content.objects[kind].look, ObjectLook::Ball | ObjectLook::Icon)
}

/// A word that says whose each team's marker is, where it covers nothing that is `taken`.
pub(crate) fn draw_labels(canvas: &mut Canvas, view: &View, camera: Camera, taken: &mut Vec<Rect>) {
    let content = view.content();
    for marker in view.stage.markers() {
        let size = if can_leave(content, marker.kind) { SPOT_SIZE } else { 1.0 };
        let object =
            ModeObject { radius: size * marker.zone.radius, ..ModeObject::at_home(marker) };
        draw_label(canvas, view, camera, &object, taken);
    }
    for object in view.objects.iter().filter(|it| content.objects[it.kind].markers == 0) {
        draw_label(canvas, view, camera, object, taken);
    }
}

/// It goes below the object, or else above it, or else nowhere.
fn draw_label(
    canvas: &mut Canvas,
    view: &View,
    camera: Camera,
    object: &ModeObject,
    taken: &mut Vec<Rect>,
) {
    let followed = view.my_orb().or_else(|| view.orb(view.watching?));
    let Some((team, mine)) = object.team.zip(followed.and_then(|orb| orb.team)) else { return };
    let key = if team == mine { "ours" } else { "theirs" };
    let Some(word) = object_caption(view.content(), object.kind, key) else { return };
    let color = object_color(view.content(), object.kind, object.team).pale(0.3);
    let style = TextStyle::new(camera.length(0.5).max(9.0)).bold().centered().tracking(0.08);
    let center = camera.point(object.position);
    let offset = Vec2::Y * camera.length(object.radius + 0.85);
    let (size, arena) = (canvas.measure(&word, style), camera.arena(view.stage.arena.size()));
    let places = [center + offset, center - offset].map(|at| Rect::centered(at, size));
    let is_free = |place: &Rect| {
        arena.min.y < place.min.y
            && place.max.y < arena.max.y
            && !taken.iter().any(|it| it.overlaps(*place))
    };
    if let Some(place) = places.into_iter().find(is_free) {
        canvas.text(&word, place.center(), style.color(color));
        taken.push(place);
    }
}

impl ObjectFigure<'_> {
    /// The rim is whole while it is held, and broken while it is not.
    fn draw_zone(&self, canvas: &mut Canvas) {
        let Self { center, radius, meter, color, .. } = *self;
        let width = 0.07 * meter;
        let disc = Shape::circle(center, radius).additive();
        canvas.ring_of_light(center, radius, 0.9 * meter, color.alpha(0.5));
        if matches!(self.object.control, ObjectControl::Held(_)) {
            canvas.draw(disc.fill(color.alpha(0.07)).stroke(width, color.times(1.1)));
        } else {
            canvas.draw(disc.fill(color.alpha(0.04)));
            for dash in 0..DASHES {
                let at = |along: f32| {
                    let angle = self.animation.turn + TAU * (dash as f32 + along) / DASHES as f32;
                    center + radius * Vec2::from_angle(angle)
                };
                canvas.draw(Shape::line(at(0.0), at(0.5), width).fill(color.times(1.2)));
            }
        }
        self.draw_progress(canvas, radius - 3.0 * width, 2.0 * width, color.alpha(0.8));
    }

    fn draw_portal(&self, canvas: &mut Canvas, content: &Content) {
        let Self { center, radius, meter, color, .. } = *self;
        let width = 0.09 * meter;
        canvas.wave(center, 0.0, 2.0 * radius, -0.4 * meter);
        self.draw_glowing_rim(canvas, 2.2);
        for ring in 1..=3_u8 {
            let speed = f32::from(ring);
            let share = 1.0 - 0.22 * speed;
            for arm in 0..PORTAL_ARMS {
                let turned = self.animation.swirl * speed + f32::from(arm);
                let start = TAU * turned / f32::from(PORTAL_ARMS) + speed;
                let arm = Shape::arc(center, radius * share, 0.6 * width, start, 1.1);
                canvas.draw(arm.fill(color.times(1.1 - 0.6 * share)).additive());
            }
        }
        let raider = object_color(content, self.object.kind, self.object.team.map(Team::other));
        self.draw_progress(canvas, radius + 3.0 * width, 3.0 * width, raider.pale(0.3).times(1.6));
    }

    fn draw_net(&self, canvas: &mut Canvas) {
        let Self { center, radius, meter, color, .. } = *self;
        self.draw_glowing_rim(canvas, 1.6);
        for line in -NET_LINES..=NET_LINES {
            let offset = f32::from(line) / f32::from(NET_LINES + 1);
            let half = (1.0 - offset * offset).sqrt();
            for across in [vec2(1.0, 1.0).normalize(), vec2(1.0, -1.0).normalize()] {
                let end = |side: f32| center + radius * across.rotate(vec2(offset, side * half));
                let thread = Shape::line(end(-1.0), end(1.0), 0.04 * meter);
                canvas.draw(thread.fill(color.alpha(0.4)).additive());
            }
        }
        self.draw_progress(canvas, radius + 0.27 * meter, 0.2 * meter, color.pale(0.3));
    }

    /// Its rim and its wake have the color of whoever touched it last. Its panels turn as it rolls.
    fn draw_ball(&self, canvas: &mut Canvas, own: Color) {
        let Self { object, center, radius, meter, color, .. } = *self;
        canvas.light(center, 3.0 * radius, color.alpha(0.5));
        let wake = flip(object.velocity) * 0.16 * meter;
        if wake.length() > 0.3 * radius {
            let wake = Shape::line(center - wake, center, 1.7 * radius).taper(0.2, 1.0);
            canvas.draw(wake.fade(0.0, 0.45).fill(color).additive());
        }
        let body = Shape::circle(center, radius).fill(own.times(0.8));
        let body = body.stroke(0.13 * meter, color.times(1.4));
        canvas.draw(body.glow(0.35 * meter, color.times(0.4)));
        let spin = object.position.element_sum() / object.radius.max(0.1) / 2.0;
        let panel = |at: Vec2, size: f32, angle| {
            Shape::polygon(at, size * radius, 5).rotated(angle).fill(own.times(0.12))
        };
        canvas.draw(panel(center, 0.3, spin));
        for corner in 0..5_u8 {
            let angle = spin + TAU * f32::from(corner) / 5.0;
            canvas.draw(panel(center + Vec2::from_angle(angle) * 0.66 * radius, 0.18, angle));
        }
        self.draw_progress(canvas, radius + 0.3 * meter, 0.1 * meter, own.alpha(0.7));
    }

    /// One that is carried rides on its carrier's shoulder, and a ring marks the carrier.
    fn draw_icon(&self, canvas: &mut Canvas, strokes: &[Vec<Vec2>]) {
        let Self { object, mut center, radius, meter, color, animation } = *self;
        canvas.light(center, 3.5 * meter, color.alpha(0.55));
        if object.carrier.is_some() {
            let ring = Shape::circle(center, (0.95 + 0.06 * animation.pulse) * meter);
            canvas.draw(ring.stroke(0.08 * meter, color.times(1.4)).additive());
            center += vec2(0.75, -0.75) * meter;
        }
        let sway = Vec2::from_angle(0.06 * animation.pulse);
        for ends in strokes.iter().flat_map(|stroke| stroke.windows(2)) {
            let [from, to] =
                [ends[0], ends[1]].map(|point| center + sway.rotate(flip(point)) * radius);
            let line = Shape::line(from, to, 0.13 * meter).fill(color.pale(0.25).times(1.4));
            canvas.draw(line.glow(0.25 * meter, color.times(0.35)));
        }
        self.draw_progress(canvas, 1.6 * radius, 0.1 * meter, color.alpha(0.8));
    }

    fn draw_glowing_rim(&self, canvas: &mut Canvas, light_meters: f32) {
        let Self { center, radius, meter, color, .. } = *self;
        canvas.ring_of_light(center, radius, light_meters * meter, color.alpha(0.8));
        let rim = Shape::circle(center, radius).fill(color.alpha(0.1)).additive();
        let rim = rim.stroke(0.09 * meter, color.times(1.4));
        canvas.draw(rim.glow(0.27 * meter, color.times(0.4)));
    }

    fn draw_progress(&self, canvas: &mut Canvas, radius: f32, width: f32, color: Color) {
        let share = self.object.progress.share();
        if share > 0.0 {
            let arc = Shape::arc(self.center, radius, width, -FRAC_PI_2, TAU * share);
            canvas.draw(arc.fill(color));
        }
    }
}
