//! A match on screen.

#[cfg(test)]
mod tests;

use std::{borrow::Cow, f32::consts::TAU};

use bankshot_client::{Event, View};
use bankshot_content::{CameraMode, Map};
use bankshot_gfx::{Canvas, Layer, Rect};
use bankshot_rules::Phase;
use glam::Vec2;

use crate::{
    PictureOptions,
    arena::{
        bombs, closing, couch, drones,
        final_shot::FinalShotReplay,
        names::NameLabels,
        objects::{self, ObjectAnimation},
        orbs, pickups, pieces, shades, shots,
    },
    camera::Camera,
    effects::ActiveEffects,
    figures::{OrbFigure, draw_floor, draw_floor_pieces, draw_walls},
    hud::{Hud, HudLayout, thumbs_top},
};

/// Idle motion repeats after this many seconds, so its clock stays exact however long a room runs.
const IDLE_LOOP_SECONDS: f32 = 12.0;
/// A following camera closes about two thirds of the way to its focus in this time.
const CAMERA_LAG_SECONDS: f32 = 0.1;
/// One player's respawn moves the picture under the others, so it must glide.
const GROUP_LAG_SECONDS: f32 = 0.25;

/// Draws a match, and keeps what outlasts a frame: the camera, effects and the kill feed.
///
/// Each frame, call [`update`](Self::update) and then [`draw`](Self::draw).
#[derive(Default)]
pub struct Scene {
    /// As last drawn, without shake.
    camera: Camera,
    focus: Vec2,
    /// The size of the box around the orbs of a shared screen.
    spread: Vec2,
    /// The room's, as of the round that the effects and the HUD belong to.
    resets: Option<u32>,
    /// As last drawn.
    banner: Option<Rect>,
    idle_seconds: f32,
    options: PictureOptions,
    /// The logical pixel below which it puts nothing that matters.
    bottom: Option<f32>,
    final_shot_has_landed: bool,
    effects: ActiveEffects,
    names: NameLabels,
    hud: Hud,
}

impl Scene {
    /// Sets the text in the bottom right corner, such as "direct · 24 ms".
    pub fn set_status(&mut self, status: &str) {
        status.clone_into(&mut self.hud.status);
    }

    /// Sets the score that a run is shown against.
    pub fn set_best_score(&mut self, best: Option<u32>) {
        self.hud.run.best = best;
    }

    pub fn set_options(&mut self, options: PictureOptions) {
        self.options = options.within_range();
    }

    /// Fits the arena and the HUD above this logical pixel, to leave room for controls.
    pub fn keep_clear_below(&mut self, y: f32) {
        self.bottom = Some(y);
    }

    /// Whether a hit-stop is under way, for which an offline match should halt.
    pub fn is_halting(&self) -> bool {
        self.effects.impact.is_halting()
    }

    /// Lets `seconds` pass, and starts the effects of `events`. Pass 0 to hold the picture still.
    pub fn update(&mut self, view: &View, events: &[Event], seconds: f32) {
        let (focus, spread) = couch::framing(view);
        if self.resets.replace(view.room.resets) != Some(view.room.resets) {
            self.effects = ActiveEffects::default();
            self.hud.reset_round();
            self.focus = focus;
            self.spread = spread;
            self.effects.show_beacons(view);
        }
        self.effects.reduce_motion = self.options.reduce_motion;
        self.hud.advance(view, seconds);
        // A hit-stop holds all that follows.
        let seconds = self.effects.advance(seconds);
        self.idle_seconds += seconds * self.options.motion();
        self.idle_seconds %= IDLE_LOOP_SECONDS;
        let is_for_many = view.screen_orbs().count() > 1;
        let lag = if is_for_many { GROUP_LAG_SECONDS } else { CAMERA_LAG_SECONDS };
        let kept = (-seconds / lag).exp();
        self.focus = focus.lerp(self.focus, kept);
        self.spread = spread.lerp(self.spread, kept);

        for event in events {
            self.effects.on_event(event, view);
            self.hud.on_event(event, view);
            if matches!(event, Event::Second { .. }) && view.room.phase == Phase::Countdown {
                self.effects.show_beacons(view);
            }
        }

        let landed = FinalShotReplay::of(view).filter(|replay| replay.has_landed());
        if let Some(replay) = landed
            && !self.final_shot_has_landed
        {
            let victim = OrbFigure::of(view, replay.shot.victim);
            self.effects.shatter(victim, replay.shot.victim_position, Vec2::X);
        }
        self.final_shot_has_landed = landed.is_some();
    }

    /// Draws the arena, all that is in it, and the HUD.
    pub fn draw(&mut self, canvas: &mut Canvas, view: &View) {
        let map = &*framed(view);
        let replay = FinalShotReplay::of(view);
        let layout = self.layout(canvas, view);
        let now = closing::map_now(view);
        let focus = replay.and_then(|replay| replay.ghost()).unwrap_or(self.focus);
        self.camera = Camera::frame(map, layout.viewport, focus, self.spread);
        let shake = self.effects.impact.shake() * self.options.shake * self.options.motion();
        let camera = self.camera.shifted(shake * self.camera.pixels_per_meter);
        canvas.motion = self.options.motion();
        canvas.aberration = camera.length(self.effects.impact.aberration()) * canvas.motion;
        let orbs = if replay.is_some() { Vec::new() } else { orbs::place(view, camera) };

        // An arena that is larger than the window stays out from under the HUD.
        let follows = map.camera == CameraMode::Follow;
        let visible = if follows {
            layout.viewport.inset(-canvas.size().x, -6.0 * layout.scale)
        } else {
            canvas.bounds()
        };
        let [whole, left] = [map.size, now.size].map(|size| self.camera.arena(size));
        let closed = layout.closed_in(whole, left, view.orbs.len());
        canvas.clipped(visible, |canvas| {
            canvas.on(Layer::World, |canvas| {
                draw_floor(canvas, &now, camera);
                draw_floor_pieces(canvas, view.content(), &now, camera, self.idle_seconds);
                pieces::draw_on_floor(canvas, view, camera);
                match replay {
                    Some(replay) => {
                        draw_walls(canvas, view.content(), &now, camera);
                        replay.draw(canvas, view, camera);
                    }
                    None => self.draw_play(canvas, view, &now, camera, &orbs),
                }
                self.effects.draw(canvas, view, camera);
            });
            for orb in &orbs {
                if follows && !layout.viewport.contains(orb.center()) {
                    orb.draw_edge_marker(canvas, layout.viewport, layout.scale);
                } else {
                    orb.draw_labels(canvas, layout.scale);
                }
            }
            let mut taken: Vec<_> = orbs.iter().map(|orb| orb.bounds(layout.scale)).collect();
            taken.extend(self.banner);
            taken.extend(self.effects.popups.draw(canvas, view, camera, &closed));
            self.effects.emotes.draw(canvas, view, camera, &layout, &mut taken);
            if replay.is_none() {
                objects::draw_labels(canvas, view, camera, &mut taken);
            }
            self.names.draw(canvas, &orbs, taken, &layout);
        });
        self.banner = self.hud.draw(canvas, view, &closed);
    }

    /// Draws only the HUD, for a player who watches the arena on another screen.
    pub fn draw_hud(&mut self, canvas: &mut Canvas, view: &View) {
        canvas.motion = self.options.motion();
        let layout = self.layout(canvas, view);
        self.banner = self.hud.draw(canvas, view, &layout);
    }

    /// The logical pixels that words over the arena took in the last frame drawn.
    pub fn banner(&self) -> Option<Rect> {
        self.banner
    }

    fn draw_play(
        &self,
        canvas: &mut Canvas,
        view: &View,
        map: &Map,
        camera: Camera,
        orbs: &[orbs::OrbOnScreen],
    ) {
        let pulse = (TAU * self.cycle(8)).sin();
        let animation =
            ObjectAnimation { turn: TAU * self.cycle(1) / 4.0, swirl: self.cycle(3), pulse };
        shades::draw(canvas, view, camera);
        objects::draw(canvas, view, camera, animation, false);
        // The large boxes come in one run, which the renderer paints with its cheapest shader.
        for orb in orbs {
            orb.draw_halo(canvas);
        }
        draw_walls(canvas, view.content(), map, camera);
        pieces::draw_bricks(canvas, view, camera);
        closing::draw(canvas, view, map, camera, self.cycle(12));
        for orb in view.screen_orbs() {
            let view = &view.seen_by(orb.player);
            let bounces = self.options.preview_bounces;
            shots::draw_preview(canvas, view, camera, self.cycle(24), bounces);
        }
        bombs::draw_previews(canvas, view, camera, self.cycle(24));
        pickups::draw(canvas, view, camera, pulse);
        objects::draw(canvas, view, camera, animation, true);
        drones::draw(canvas, view, camera, self.cycle(2));
        for orb in orbs {
            orb.draw_body(canvas, &self.effects, TAU * self.cycle(3));
        }
        shots::draw(canvas, view, camera);
        bombs::draw(canvas, view, camera);
    }

    /// Rises from 0 to 1 again and again, `times` in each idle loop.
    fn cycle(&self, times: u8) -> f32 {
        (self.idle_seconds / IDLE_LOOP_SECONDS * f32::from(times)).fract()
    }

    /// Draws the crosshair at a point in the window. Hide the system's pointer while it shows.
    pub fn draw_crosshair(&self, canvas: &mut Canvas, view: &View, pixel: Vec2) {
        let scale = self.layout(canvas, view).scale;
        self.hud.draw_crosshair(canvas, view, pixel, scale);
    }

    /// The point of the arena under a logical pixel, in the last frame drawn. Shake is left out,
    /// so it never spoils anyone's aim.
    pub fn screen_to_world(&self, pixel: Vec2) -> Vec2 {
        self.camera.world_point(pixel)
    }

    /// The inverse of [`screen_to_world`](Self::screen_to_world).
    pub fn world_to_screen(&self, point: Vec2) -> Vec2 {
        self.camera.point(point)
    }

    fn layout(&self, canvas: &Canvas, view: &View) -> HudLayout {
        let chips = if view.stage.mode().teams { 3 } else { view.scoreboard.scores.len() };
        let arena = Camera::shown_size(&framed(view));
        let thumbs = thumbs_top(canvas.size());
        let height = canvas.size().y.min(self.bottom.or(thumbs).unwrap_or(f32::MAX));
        let window = canvas.size().with_y(height.max(1.0));
        let layout = match thumbs {
            Some(_) => HudLayout::upright(window),
            None => HudLayout::new(window, arena, chips, self.options.interface_scale),
        };
        if view.is_shared() { layout.shared() } else { layout }
    }
}

/// The map as the camera takes it. A recording that follows nobody shows all of even a large one.
fn framed(view: &View) -> Cow<'_, Map> {
    let map: &Map = view.stage.map();
    match map.camera {
        CameraMode::Follow if view.is_replay && view.my_orb().is_none() => {
            Cow::Owned(Map { camera: CameraMode::Whole, ..map.clone() })
        }
        _ => Cow::Borrowed(map),
    }
}
