//! The whole game, less its window: device events in, a canvas and sound out.

use bankshot_audio::Audio;
use bankshot_content::MixerGroup;
use bankshot_gfx::{Canvas, Rect};
use bankshot_ui::{Clipboard, Interface};
use glam::Vec2;

use super::{
    app::App,
    controls::{Control, Controls, DeviceEvent, Situation},
};

pub(super) struct Shell {
    pub(super) app: App,
    pub(super) controls: Controls,
    pub(super) interface: Interface,
    pub(super) canvas: Canvas,
    audio: Audio,
}

impl Shell {
    /// `size` is the window's, in logical pixels.
    pub(super) fn new(app: App, audio: Audio, size: Vec2) -> Self {
        let controls = Controls::new(situation(&app, size));
        Self { app, controls, interface: Interface::default(), canvas: Canvas::new(), audio }
    }

    pub(super) fn handle(&mut self, event: DeviceEvent) {
        self.controls.handle(event, &mut self.interface);
    }

    /// Until the next frame.
    pub(super) fn mute(&mut self) {
        for group in MixerGroup::ALL {
            self.audio.set_volume(group, 0.0);
        }
    }

    /// Lets `seconds` pass, and records the picture on the canvas.
    pub(super) fn frame(
        &mut self,
        size: Vec2,
        dpi_scale: f32,
        seconds: f32,
        clipboard: &mut dyn Clipboard,
    ) {
        let Self { app, controls, interface, canvas, audio } = self;
        controls.begin_frame(seconds, interface);
        if controls.was_pressed(Control::Network) {
            app.toggle_network_overlay();
        }
        if controls.was_pressed(Control::Fullscreen) {
            app.toggle_fullscreen();
        }
        canvas.begin(size, dpi_scale);
        interface.frame(canvas, clipboard, seconds, |ui| app.frame(ui, controls, audio));
        if let Some(feedback) = interface.take_feedback() {
            audio.play(feedback.sound());
        }
        controls.end_frame(situation(app, size));
    }
}

fn situation(app: &App, size: Vec2) -> Situation {
    Situation {
        settings: app.chosen().controls.clone(),
        handling: app.content().tuning.handling,
        window: Rect { min: Vec2::ZERO, max: size },
        is_aiming: app.is_aiming(),
    }
}
