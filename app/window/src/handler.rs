//! Takes miniquad's events to the [`AppRunner`], and its frames to the screen.

use std::{num::NonZeroU16, thread, time::Duration};

use bankshot_gfx::{QualitySetting, Renderer, window_size};
use bankshot_input::{DeviceEvent, Gamepads};
use glam::Vec2;
use miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase, window};
use web_time::Instant;

use crate::{
    AppRunner, Application,
    auto_quality::AutoQuality,
    frame_log::FrameTimeLog,
    system::{System, WindowSystem},
};

/// The display sets the pace. This only keeps a hidden window, or one with vsync off, from spinning.
const MAX_FPS: u16 = 500;
/// With no GPU there is no vsync, and every frame is paid for in processor time.
const MAX_FPS_WITHOUT_GPU: u16 = 60;
/// How long to sleep at a time while there is nothing to draw on.
const BACKGROUND_SLEEP: Duration = Duration::from_millis(100);

pub(super) struct WindowEventHandler<A> {
    runner: AppRunner<A>,
    renderer: Renderer,
    auto_quality: AutoQuality,
    system: System,
    gamepads: Option<Gamepads>,
    shortest_frame: Duration,
    frame_began: Instant,
    /// When the last wait between frames was to end.
    woke: Instant,
    frame_log: FrameTimeLog,
    is_fullscreen: bool,
    shows_pointer: bool,
    /// There has been no frame since the last update.
    is_undrawn: bool,
}

impl<A: Application> WindowEventHandler<A> {
    pub(super) fn new(
        app: A,
        renderer: Renderer,
        has_gpu: bool,
        system: System,
        max_fps: Option<NonZeroU16>,
    ) -> Self {
        let gamepads = Gamepads::open();
        let usual_fps = if has_gpu { MAX_FPS } else { MAX_FPS_WITHOUT_GPU };
        let fps = max_fps.map_or(usual_fps, NonZeroU16::get);
        let mut runner = AppRunner::new(app, logical(&system, window::screen_size()));
        system.equip(&mut runner.canvas, &mut runner.interface, runner.app.controls());
        let pads = gamepads.iter().flat_map(Gamepads::already_connected);
        for event in pads.chain(system.layout().map(DeviceEvent::Layout)) {
            runner.handle(event);
        }
        Self {
            runner,
            renderer: if has_gpu { renderer } else { renderer.in_software() },
            auto_quality: AutoQuality::new(f32::from(fps).recip()),
            system,
            gamepads,
            shortest_frame: Duration::from_secs(1) / u32::from(fps),
            frame_began: Instant::now(),
            woke: Instant::now(),
            frame_log: FrameTimeLog::default(),
            is_fullscreen: false,
            shows_pointer: true,
            is_undrawn: false,
        }
    }

    fn report_unnamed_keys(&mut self, key: KeyCode) {
        if key == KeyCode::Unknown {
            self.runner.handle(DeviceEvent::UnnamedKeys(self.system.unnamed_keys_down()));
        }
    }
}

fn logical(system: &System, physical: (f32, f32)) -> Vec2 {
    Vec2::from(physical) / system.dpi_scale()
}

impl<A: Application> EventHandler for WindowEventHandler<A> {
    /// All is done in `draw`, since widgets answer as they are drawn. In the background, Android
    /// calls only this, and as fast as it can.
    fn update(&mut self) {
        if std::mem::replace(&mut self.is_undrawn, true) && System::MAY_SLEEP {
            self.runner.app.on_hidden();
            thread::sleep(BACKGROUND_SLEEP);
        }
    }

    fn draw(&mut self) {
        self.is_undrawn = false;
        let Self { runner, renderer, system, gamepads, frame_log, .. } = self;
        frame_log.lap();
        let seconds =
            std::mem::replace(&mut self.frame_began, Instant::now()).elapsed().as_secs_f32();
        for event in gamepads.iter_mut().flat_map(Gamepads::events) {
            runner.handle(event);
        }
        let plan = system.plan_frame();
        if plan.has_new_context {
            match Renderer::new() {
                Ok(new) => *renderer = new,
                Err(error) => tracing::error!("cannot draw again: {error}"),
            }
        }
        if plan.is_drawn {
            runner.app.take_screenshots(&mut runner.canvas, &mut |it| renderer.screenshot(it));
        }
        system.follow_interface(&mut runner.interface);
        runner.frame(logical(system, window::screen_size()), system.dpi_scale(), seconds, system);
        let AppRunner { app, interface, canvas } = runner;
        system.follow_interface(interface);
        if plan.is_drawn {
            let detail = match app.quality() {
                QualitySetting::Auto => self.auto_quality.next_frame(seconds, window_size()),
                QualitySetting::Fixed(quality) => quality.into(),
            };
            renderer.set_detail(detail);
            frame_log.note(self.frame_began.elapsed(), detail, renderer.draw(canvas));
        } else if plan.is_hidden {
            app.on_hidden();
        }

        let controls = app.controls();
        if let Some(gamepads) = gamepads {
            for (pad, rumble) in controls.take_rumbles() {
                gamepads.rumble(pad, rumble);
            }
        }

        if self.shows_pointer != controls.shows_pointer() {
            self.shows_pointer = !self.shows_pointer;
            window::show_mouse(self.shows_pointer);
        }
        system.set_input_mode(controls.aims_by_mouse(), interface.is_typing());
        if self.is_fullscreen && app.is_fullscreen() && system.has_left_fullscreen() {
            app.on_fullscreen_ended();
        }
        if self.is_fullscreen != app.is_fullscreen() {
            self.is_fullscreen = !self.is_fullscreen;
            system.set_fullscreen(self.is_fullscreen);
        }
        if app.has_quit() {
            system.close();
        }
        // Before miniquad reads the next events, so that the wait does not age them. It counts from the
        // last one, since a software renderer does its drawing after this.
        if System::MAY_SLEEP {
            self.woke = Instant::now().max(self.woke + self.shortest_frame);
            thread::sleep(self.woke.saturating_duration_since(Instant::now()));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.runner.handle(DeviceEvent::MouseMoved(logical(&self.system, (x, y))));
    }

    fn mouse_enter_event(&mut self, _: MouseButton, x: f32, y: f32) {
        self.runner.handle(DeviceEvent::MouseEntered(logical(&self.system, (x, y))));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.runner.handle(DeviceEvent::MouseDown(button));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.runner.handle(DeviceEvent::MouseUp(button));
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        if y != 0.0 {
            // A touchpad gives fractions of a notch.
            let notches = (y / System::WHEEL_NOTCH).clamp(-1.0, 1.0);
            self.runner.handle(DeviceEvent::Wheel(notches * A::ROWS_PER_NOTCH));
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, finger: u64, x: f32, y: f32) {
        self.runner.handle(DeviceEvent::Touch { finger, phase, at: logical(&self.system, (x, y)) });
    }

    fn char_event(&mut self, character: char, mods: KeyMods, is_repeat: bool) {
        self.runner.handle(DeviceEvent::Text { character, mods, is_repeat });
    }

    fn key_down_event(&mut self, key: KeyCode, mods: KeyMods, is_repeat: bool) {
        self.runner.handle(DeviceEvent::KeyDown { key, mods, is_repeat });
        if key == KeyCode::Unknown
            && let Some(mark) = self.system.accent_down(mods.shift)
        {
            self.runner.handle(DeviceEvent::Accent(mark));
        }
        self.report_unnamed_keys(key);
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.runner.handle(DeviceEvent::KeyUp(key));
        self.report_unnamed_keys(key);
    }

    /// miniquad's name for losing the focus.
    fn window_minimized_event(&mut self) {
        if self.system.has_lost_focus() {
            self.runner.handle(DeviceEvent::FocusLost);
        }
    }

    /// The layout may have been changed in the meantime.
    fn window_restored_event(&mut self) {
        self.runner.handle(DeviceEvent::FocusGained);
        if let Some(layout) = self.system.layout() {
            self.runner.handle(DeviceEvent::Layout(layout));
        }
    }

    fn quit_requested_event(&mut self) {
        self.runner.app.on_close();
    }
}
