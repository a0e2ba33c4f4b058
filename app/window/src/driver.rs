//! The graphics driver.

use std::sync::OnceLock;

/// What drivers that draw with the processor call themselves, in lowercase.
const SOFTWARE_RENDERERS: [&str; 6] =
    ["llvmpipe", "softpipe", "swiftshader", "gdi generic", "basic render", "software r"];

static DRIVER: OnceLock<GraphicsDriver> = OnceLock::new();

/// How the graphics driver describes itself.
#[derive(Clone, Debug)]
pub struct GraphicsDriver {
    pub version: String,
    pub renderer: String,
}

impl GraphicsDriver {
    pub fn is_software(&self) -> bool {
        SOFTWARE_RENDERERS.iter().any(|it| self.renderer.to_lowercase().contains(it))
    }
}

/// That of this process's window, once it has one.
pub fn driver() -> Option<&'static GraphicsDriver> {
    DRIVER.get()
}

/// The renderer is the proof that a context is current, since it cannot leave its window's thread.
#[cfg(not(target_family = "wasm"))]
#[expect(unsafe_code, reason = "miniquad has no safe way to the graphics card's name")]
pub(super) fn note_driver(_: &bankshot_gfx::Renderer) -> &'static GraphicsDriver {
    use miniquad::gl;

    /// miniquad has no name for it.
    const GL_RENDERER: u32 = 0x1f01;
    let ask = |name| {
        // SAFETY: with a context, it returns null or a string that ends in a zero and never changes.
        let text = unsafe {
            let text = gl::glGetString(name);
            (!text.is_null()).then(|| std::ffi::CStr::from_ptr(text.cast()))
        };
        text.unwrap_or_default().to_string_lossy().into_owned()
    };
    DRIVER
        .get_or_init(|| GraphicsDriver { version: ask(gl::GL_VERSION), renderer: ask(GL_RENDERER) })
}
