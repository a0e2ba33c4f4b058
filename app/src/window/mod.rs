//! The window.

mod controls;

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bankshot_audio::Audio;
use bankshot_client::Status;
use bankshot_render::{Canvas, Quality, Renderer, Scene};
use bankshot_rules::{Phase, Profile, Request};
use glam::{Vec2, vec2};
use miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, conf::Conf, window};

use self::controls::{Controls, WASD};
use crate::{commands::Opening, output, session::Session, setup::Setup};

const FRAME: Duration = Duration::from_micros(16_667);

pub(crate) fn run(setup: Setup, opening: Opening) -> Result<()> {
    let plan = opening.plan.context("choose practice, host or join")?;
    let profile = Profile { name: opening.name.unwrap_or_default(), ..Profile::default() };
    let mut session = Session::start(plan, profile, &setup)?;
    opening.autopilot.inspect(|skill| session.set_autopilot(skill));
    let audio = Audio::start(setup.load()?.content);
    let conf = Conf {
        window_title: "Bankshot".to_owned(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        ..Conf::default()
    };
    miniquad::start(conf, move || {
        let renderer = Renderer::new(Quality::default()).unwrap_or_else(|error| {
            output::note(format_args!("error: {error}"));
            std::process::exit(1)
        });
        let (canvas, scene, controls) = Default::default();
        Box::new(App {
            session,
            audio,
            renderer,
            canvas,
            scene,
            controls,
            matches: opening.matches,
            last_frame: Instant::now(),
        })
    });
    Ok(())
}

struct App {
    session: Session,
    audio: Audio,
    renderer: Renderer,
    canvas: Canvas,
    scene: Scene,
    controls: Controls,
    matches: Option<u32>,
    last_frame: Instant,
}

impl EventHandler for App {
    fn update(&mut self) {}

    fn draw(&mut self) {
        let seconds =
            std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f32();
        self.canvas
            .begin(Vec2::from(window::screen_size()) / window::dpi_scale(), window::dpi_scale());
        let events = self.session.update(self.controls.take_input(WASD));
        if let Some(view) = self.session.view() {
            self.audio.hear(&view, &events);
            self.scene.update(&view, &events, seconds);
            self.scene.draw(&mut self.canvas, &view);
            self.scene.draw_crosshair(&mut self.canvas, &view, self.controls.pointer);
            if let Some(orb) = view.my_orb() {
                self.controls
                    .aim_along(self.scene.screen_to_world(self.controls.pointer) - orb.position);
            }
            if view.room.phase == Phase::Lobby && self.controls.is_held(KeyCode::R) {
                self.controls.release_all();
                self.session.request(Request::Ready(true));
            }
        }
        let is_done = self.matches.is_some_and(|matches| self.session.results_seen() >= matches);
        if is_done
            || matches!(self.session.status(), Status::Ended(_))
            || self.controls.is_held(KeyCode::Escape)
        {
            window::order_quit();
        }
        self.renderer.draw(&mut self.canvas);
        std::thread::sleep(FRAME.saturating_sub(self.last_frame.elapsed()));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.controls.pointer = vec2(x, y) / window::dpi_scale();
    }

    fn mouse_button_down_event(&mut self, _: MouseButton, _: f32, _: f32) {
        self.controls.set_fire(true);
    }

    fn mouse_button_up_event(&mut self, _: MouseButton, _: f32, _: f32) {
        self.controls.set_fire(false);
    }

    fn key_down_event(&mut self, key: KeyCode, _: KeyMods, _: bool) {
        self.controls.set_key(key, true);
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.controls.set_key(key, false);
    }

    fn window_minimized_event(&mut self) {
        self.controls.release_all();
    }
}
