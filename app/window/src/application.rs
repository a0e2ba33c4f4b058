//! What a window asks of the program inside it.

use std::num::NonZeroU16;

use bankshot_gfx::{Canvas, QualitySetting, Screenshot};
use bankshot_input::Controls;
use bankshot_ui::{Ui, UiSound};

/// Draws a canvas off screen.
pub type OffscreenRenderer<'a> = &'a mut dyn FnMut(&mut Canvas) -> Screenshot;

pub struct WindowOptions {
    pub title: &'static str,
    pub max_fps: Option<NonZeroU16>,
}

/// The game or the sound studio. Each method but the first three is optional.
pub trait Application {
    /// How many rows of a list one notch of the wheel scrolls.
    const ROWS_PER_NOTCH: f32 = 1.0;

    /// Draws one frame, and acts on what the widgets answer.
    fn frame(&mut self, ui: &mut Ui<'_>);

    /// Where the devices' events go.
    fn controls(&mut self) -> &mut Controls;

    fn quality(&self) -> QualitySetting;

    fn is_fullscreen(&self) -> bool {
        false
    }

    /// Whether the window should close.
    fn has_quit(&self) -> bool {
        false
    }

    /// Called before each frame, for pictures that are not shown. The canvas is begun anew afterwards.
    fn take_screenshots(&mut self, _canvas: &mut Canvas, _camera: OffscreenRenderer<'_>) {}

    /// A widget has something for the player to hear.
    fn on_feedback(&mut self, _feedback: UiSound) {}

    /// The window is in the background, where it may get no frames, and may be closed unwarned.
    fn on_hidden(&mut self) {}

    /// The system has ended or refused fullscreen.
    fn on_fullscreen_ended(&mut self) {}

    /// The window is about to close. Not every platform unwinds afterwards.
    fn on_close(&mut self) {}
}
