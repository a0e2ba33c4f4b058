//! Takes over a page's canvas.

use std::panic;

use bankshot_gfx::Renderer;
use miniquad::conf::{Conf, Platform, WebGLVersion};

use crate::{
    Application, WindowOptions,
    handler::WindowEventHandler,
    system::{System, WindowSystem},
};

/// Returns at once. From then on the page asks for each frame.
pub fn open<A: Application + 'static>(options: WindowOptions, start: impl FnOnce() -> A + 'static) {
    let report_panic = panic::take_hook();
    let platform = Platform { webgl_version: WebGLVersion::WebGL2, ..Platform::default() };
    miniquad::start(Conf { high_dpi: true, platform, ..Conf::default() }, move || {
        // miniquad has just put its own hook in place.
        panic::set_hook(report_panic);
        let renderer = Renderer::new().unwrap_or_else(|error| {
            // miniquad gives its caller no way to fail.
            wasm_bindgen::throw_str(&error.to_string())
        });
        let app = start();
        Box::new(WindowEventHandler::new(app, renderer, true, System::connect(), options.max_fps))
    });
}
