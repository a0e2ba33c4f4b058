//! What `doctor` asks of the graphics driver and of the pads.

use std::{ffi::CStr, sync::OnceLock, thread, time::Duration};

use bankshot_gfx::{Quality, Renderer};
use miniquad::gl;

use super::{desktop, gamepads::Gamepads, handler::Handler};
use crate::{
    doctor::devices::{self, Driver},
    output,
};

/// miniquad has no name for it.
const GL_RENDERER: u32 = 0x1f01;
/// Windows and macOS tell of pads only a moment after they are asked.
const PADS_ARRIVE_WITHIN: Duration = Duration::from_millis(500);

static DRIVER: OnceLock<Driver> = OnceLock::new();

/// That of this process's window, once it has one.
pub(super) fn driver() -> Option<&'static Driver> {
    DRIVER.get()
}

/// The renderer is the proof that a context is current, since it cannot leave its window's thread.
#[expect(unsafe_code, reason = "miniquad has no safe way to the graphics card's name")]
pub(super) fn note_driver(_: &Renderer) -> &'static Driver {
    let ask = |name| {
        // SAFETY: with a context, it returns null or a string that ends in a zero and never changes.
        let text = unsafe {
            let text = gl::glGetString(name);
            (!text.is_null()).then(|| CStr::from_ptr(text.cast()))
        };
        text.unwrap_or_default().to_string_lossy().into_owned()
    };
    DRIVER.get_or_init(|| Driver { version: ask(gl::GL_VERSION), renderer: ask(GL_RENDERER) })
}

/// Opens a window as the game would, and prints how that went. If it does open, the process ends.
pub(crate) fn print_graphics() {
    let opened = desktop::open("Bankshot", |_| -> Handler {
        output::print_json(&match Renderer::new(Quality::default()) {
            Ok(renderer) => devices::graphics(Ok(note_driver(&renderer))),
            Err(error) => devices::graphics(Err(&error.to_string())),
        });
        std::process::exit(0)
    });
    if let Err(error) = opened {
        output::print_json(&devices::graphics(Err(&error.to_string())));
    }
}

/// For a process with no window, which would otherwise know.
pub(crate) fn count_pads() -> usize {
    let Some(mut gamepads) = Gamepads::open() else { return 0 };
    thread::sleep(PADS_ARRIVE_WITHIN);
    gamepads.events().for_each(drop);
    gamepads.already_connected().count()
}
