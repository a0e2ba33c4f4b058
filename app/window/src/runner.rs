//! An application with its input and its widgets, but no window: device events in, a canvas out.

use bankshot_gfx::Canvas;
use bankshot_input::DeviceEvent;
use bankshot_ui::{Clipboard, UiState};
use glam::Vec2;

use crate::Application;

pub struct AppRunner<A> {
    pub app: A,
    pub interface: UiState,
    pub canvas: Canvas,
}

impl<A: Application> AppRunner<A> {
    /// `size` is the window's, in logical pixels.
    pub fn new(app: A, size: Vec2) -> Self {
        let mut runner = Self { app, interface: UiState::default(), canvas: Canvas::default() };
        runner.app.controls().end_frame(size);
        runner.handle(DeviceEvent::MouseEntered(size / 2.0));
        runner
    }

    pub fn handle(&mut self, event: DeviceEvent) {
        self.app.controls().handle(event, &mut self.interface);
    }

    /// Lets `seconds` pass, and records the picture on the canvas.
    pub fn frame(
        &mut self,
        size: Vec2,
        dpi_scale: f32,
        seconds: f32,
        clipboard: &mut dyn Clipboard,
    ) {
        let Self { app, interface, canvas } = self;
        app.controls().begin_frame(seconds, interface);
        canvas.begin(size, dpi_scale);
        interface.frame(canvas, clipboard, seconds, |ui| app.frame(ui));
        if let Some(feedback) = interface.take_sound() {
            app.on_feedback(feedback);
        }
        app.controls().end_frame(size);
    }
}
