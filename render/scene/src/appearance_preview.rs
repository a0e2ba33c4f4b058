//! A preview of an appearance: one orb in a small room, going through each of its animations in turn.

use std::f32::consts::TAU;

use bankshot_content::{Content, Map};
use bankshot_gfx::{Canvas, Layer, Rect};
use bankshot_rules::{Arena, Flight, LegEnd};
use glam::{Vec2, vec2};

use crate::{
    Camera, OrbColors, OrbFigure, OrbLook, ShotHeadStyle, arena::shots::touch_floor, draw_floor,
    draw_walls, effects::ActiveEffects,
};

/// The room's height, in meters. Its width follows the area that it is shown in.
const ROOM_HEIGHT: f32 = 7.0;
/// What happens in one round, and at what second. It ends as it began.
const SCRIPT: [(f32, PreviewAction); 6] = [
    (0.7, PreviewAction::Fire),
    (1.9, PreviewAction::Fire),
    (3.1, PreviewAction::Fire),
    (4.4, PreviewAction::Hit),
    (DEATH_SECONDS, PreviewAction::Die),
    (ROUND_SECONDS, PreviewAction::Spawn),
];
const DEATH_SECONDS: f32 = 5.2;
const ROUND_SECONDS: f32 = 6.3;
const LAP_SECONDS: f32 = 3.15;
/// A shot is slowed and cut short, as the room is so small.
const SHOT_SPEED: f32 = 11.0;
const SHOT_RANGE: f32 = 12.0;
const TRAIL_METERS: f32 = 2.5;

#[derive(Clone, Copy)]
enum PreviewAction {
    Fire,
    Hit,
    Die,
    Spawn,
}

/// The live preview of an appearance and a palette.
#[derive(Default)]
pub struct AppearancePreview {
    /// Into the round.
    seconds: f32,
    /// With the corners of its path so far.
    shot: Option<(Flight, Vec<Vec2>)>,
    /// The last frame's.
    paint: Option<OrbColors>,
    effects: ActiveEffects,
}

impl AppearancePreview {
    /// Starts the round again, as when another look is chosen.
    pub fn restart(&mut self) {
        self.seconds = ROUND_SECONDS;
    }

    /// Lets `seconds` pass, and fills `area` of the world layer. With none passed since it began,
    /// the orb stands in the middle.
    pub fn frame(
        &mut self,
        canvas: &mut Canvas,
        content: &Content,
        (look, paint): (OrbLook, OrbColors),
        area: Rect,
        seconds: f32,
    ) {
        let size = vec2((area.width() / area.height().max(1.0)).clamp(0.6, 4.0), 1.0) * ROOM_HEIGHT;
        let colors = content.maps[content.tuning.defaults.map].colors;
        let room = Map::bare(size, colors);
        let OrbColors { color, accent } = paint;
        let who = OrbFigure { color, accent, ..OrbFigure::new(content, look) };
        // Whoever is mixing a color needs an orb to see it on.
        if self.paint.replace(paint) != Some(paint) && self.seconds >= DEATH_SECONDS {
            self.restart();
        }
        self.advance(who, size, seconds.min(ROUND_SECONDS / 4.0));

        let camera = Camera::fit(size, area);
        canvas.on(Layer::World, |canvas| {
            draw_floor(canvas, &room, camera);
            // From so near, the walls at full strength would outshine the orb.
            canvas.faded(0.55, |canvas| draw_walls(canvas, content, &room, camera));
            canvas.clipped(camera.arena(size), |canvas| {
                if self.seconds < DEATH_SECONDS {
                    self.draw_orb(canvas, who, size, camera);
                }
                self.draw_shot(canvas, who, camera);
                self.effects.particles.draw(canvas, camera);
            });
        });
    }

    fn advance(&mut self, who: OrbFigure<'_>, room: Vec2, seconds: f32) {
        self.effects.advance(seconds);
        let content = who.content;
        let before = self.seconds.min(ROUND_SECONDS - f32::EPSILON * ROUND_SECONDS);
        self.seconds += seconds;
        let now = self.seconds;
        for (due, action) in SCRIPT.into_iter().filter(|&(due, _)| before < due && due <= now) {
            let (at, _, facing) = motion(due, room);
            match action {
                PreviewAction::Fire => {
                    self.effects.fire(who, at, facing);
                    self.shot = Some((Flight::new(who.weapon, at, facing, 0), vec![at]));
                }
                PreviewAction::Hit => self.effects.blink(who, at, who.color),
                PreviewAction::Die => self.effects.shatter(who, at, facing),
                PreviewAction::Spawn => self.effects.burst(who.animations().spawn, at, who.color),
            }
        }
        self.seconds %= ROUND_SECONDS;

        let Some((flight, corners)) = &mut self.shot else { return };
        let age = flight.age() + SHOT_SPEED * seconds / flight.pace().max(f32::EPSILON);
        for leg in flight.sweep(&Arena::solid(room, &[]), age) {
            if let LegEnd::Bounce { normal } = leg.end {
                self.effects.ricochet(content.effects.bounce, leg.to, normal, who.color);
                corners.push(leg.to);
            }
        }
        if flight.flown() >= SHOT_RANGE || flight.end().is_some() {
            self.effects.burst(content.effects.fizzle, flight.position(), who.color);
            self.shot = None;
        }
    }

    fn draw_orb(&self, canvas: &mut Canvas, who: OrbFigure<'_>, room: Vec2, camera: Camera) {
        let (at, velocity, facing) = motion(self.seconds, room);
        let velocity = if self.seconds > 0.0 { velocity } else { Vec2::ZERO };
        let space = camera.space(at, facing, who.content.tuning.orb.radius);
        canvas.light(space.center, 7.0 * space.unit, who.color.alpha(0.5));
        who.draw_glow(canvas, space, velocity);
        who.draw_body(canvas, space, self.effects.pose(who, velocity));
    }

    fn draw_shot(&self, canvas: &mut Canvas, who: OrbFigure<'_>, camera: Camera) {
        let Some((flight, corners)) = &self.shot else { return };
        let space = camera.space(flight.position(), Vec2::X, 1.0);
        let head = space.center;
        let look = ShotHeadStyle::plain(who.color, camera.length(who.weapon.radius));
        let trail = [head].into_iter().chain(corners.iter().rev().map(|&at| camera.point(at)));
        touch_floor(canvas, who.content, space, who.color);
        look.draw_trail(canvas, trail, camera.length(TRAIL_METERS));
        look.draw_head(canvas, head);
    }
}

/// Where the orb is on its figure of eight, its velocity, and the way that it faces.
fn motion(seconds: f32, room: Vec2) -> (Vec2, Vec2, Vec2) {
    let rate = TAU / LAP_SECONDS;
    let reach = room * vec2(0.22, 0.11);
    let angle = rate * seconds;
    let at = reach * vec2(angle.sin(), (2.0 * angle).sin());
    let velocity = reach * rate * vec2(angle.cos(), 2.0 * (2.0 * angle).cos());
    (at, velocity, Vec2::from_angle(0.5 + angle / 2.0))
}
