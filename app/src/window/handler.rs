//! Takes miniquad's events to the game, and its frames to the screen.

use std::{
    num::NonZeroU16,
    thread,
    time::{Duration, Instant},
};

use bankshot_audio::Audio;
use bankshot_render::{
    Canvas, Renderer,
    ui::{Edit, Interface, Signal},
};
use glam::{Vec2, vec2};
use miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, window};

use super::{app::App, controls::Controls, keys, system::System};
use crate::server::Parting;

/// The display sets the pace. This only keeps a hidden window, or one with vsync off, from spinning.
const MAX_FPS: u16 = 500;
/// With no GPU there is no vsync, and every frame is paid for in processor time.
const MAX_FPS_WITHOUT_GPU: u16 = 60;

pub(super) struct Handler {
    app: App,
    controls: Controls,
    interface: Interface,
    canvas: Canvas,
    renderer: Renderer,
    audio: Audio,
    system: System,
    shortest_frame: Duration,
    frame_began: Instant,
    is_fullscreen: bool,
    shows_pointer: bool,
    interruptions: flume::Receiver<Parting>,
}

impl Handler {
    pub(super) fn new(
        app: App,
        renderer: Renderer,
        max_fps: Option<NonZeroU16>,
        interruptions: flume::Receiver<Parting>,
    ) -> Self {
        let system = System::connect();
        let usual_fps = if system.has_gpu() { MAX_FPS } else { MAX_FPS_WITHOUT_GPU };
        let fps = max_fps.map_or(usual_fps, NonZeroU16::get);
        Self {
            audio: Audio::start(app.content().clone()),
            app,
            controls: Controls::new(system.movement_keys(), logical(window::screen_size()) / 2.0),
            interface: Interface::default(),
            canvas: Canvas::new(),
            renderer,
            system,
            shortest_frame: Duration::from_secs(1) / u32::from(fps),
            frame_began: Instant::now(),
            is_fullscreen: false,
            shows_pointer: true,
            interruptions,
        }
    }

    fn point_at(&mut self, x: f32, y: f32) {
        self.controls.pointer = logical((x, y));
        self.interface.send(Signal::Point(self.controls.pointer));
    }
}

fn logical((x, y): (f32, f32)) -> Vec2 {
    vec2(x, y) / window::dpi_scale()
}

impl EventHandler for Handler {
    /// All is done in `draw`, since widgets answer as they are drawn.
    fn update(&mut self) {}

    fn draw(&mut self) {
        let Self { app, controls, interface, canvas, renderer, audio, system, .. } = self;
        let seconds =
            std::mem::replace(&mut self.frame_began, Instant::now()).elapsed().as_secs_f32();
        canvas.begin(logical(window::screen_size()), window::dpi_scale());
        interface.frame(canvas, system, seconds, |ui| app.frame(ui, controls, audio));
        if let Some(feedback) = interface.take_feedback() {
            audio.play(feedback.sound());
        }
        renderer.set_quality(app.quality());
        renderer.draw(canvas);

        if self.is_fullscreen != app.is_fullscreen() {
            self.is_fullscreen = !self.is_fullscreen;
            window::set_fullscreen(self.is_fullscreen);
        }
        if self.shows_pointer == app.is_aiming() {
            self.shows_pointer = !self.shows_pointer;
            window::show_mouse(self.shows_pointer);
        }
        if let Ok(parting) = self.interruptions.try_recv() {
            if parting == Parting::CloseRoom {
                app.close_room();
            }
            app.quit();
        }
        if app.has_quit() {
            window::order_quit();
        }
        // Before miniquad reads the next events, so that the wait does not age them.
        thread::sleep(self.shortest_frame.saturating_sub(self.frame_began.elapsed()));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.point_at(x, y);
    }

    fn mouse_enter_event(&mut self, _: MouseButton, x: f32, y: f32) {
        self.controls.pointer = logical((x, y));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.point_at(x, y);
            // A press goes to one or the other, so a click on a button never fires.
            if self.app.is_aiming() {
                self.controls.set_fire(true);
            } else {
                self.interface.send(Signal::Press);
            }
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        if button == MouseButton::Left {
            self.controls.set_fire(false);
            self.interface.send(Signal::Release);
        }
    }

    fn char_event(&mut self, character: char, mods: KeyMods, is_repeat: bool) {
        if character.is_control() || keys::is_command(mods) {
            return;
        }
        if !is_repeat {
            self.interface.send(Signal::Type(character));
        } else if self.interface.is_idle() {
            self.interface.send(Signal::Edit(Edit::Repeat(character)));
        }
    }

    fn key_down_event(&mut self, key: KeyCode, mods: KeyMods, is_repeat: bool) {
        self.controls.set_key(key, true);
        let may_repeat = |signal: &Signal| keys::repeats(*signal) && self.interface.is_idle();
        match (key, keys::signal(key, mods).filter(|signal| !is_repeat || may_repeat(signal))) {
            (_, Some(signal)) => self.interface.send(signal),
            (KeyCode::F3, _) if !is_repeat => self.app.toggle_network_overlay(),
            (KeyCode::F11, _) if !is_repeat => self.app.toggle_fullscreen(),
            _ => {}
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.controls.set_key(key, false);
    }

    /// miniquad's name for losing the focus.
    fn window_minimized_event(&mut self) {
        self.controls.release_all();
        self.interface.release();
    }

    /// The layout may have been changed in the meantime.
    fn window_restored_event(&mut self) {
        self.controls.letters = self.system.movement_keys();
    }

    fn quit_requested_event(&mut self) {
        self.app.quit();
    }
}
