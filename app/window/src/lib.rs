//! Runs an [`Application`] in a window. Start at [`open`].
//!
//! ```text
//!  window, gamepads ─ DeviceEvent ─▶ Controls ─ UiSignal ─▶ UiState ─▶ Application ─▶ Canvas ─▶ Renderer
//! ```

mod application;
mod auto_quality;
#[cfg(target_family = "wasm")]
mod browser;
mod driver;
mod frame_log;
mod handler;
#[cfg(not(target_family = "wasm"))]
mod native;
mod runner;
mod system;
mod system_preferences;

pub use application::{Application, OffscreenRenderer, WindowOptions};
#[cfg(target_family = "wasm")]
pub use browser::open;
pub use driver::{GraphicsDriver, driver};
#[cfg(not(target_family = "wasm"))]
pub use native::*;
pub use runner::AppRunner;
#[cfg(target_os = "android")]
pub use system::current::prepare_android;
pub use system_preferences::SystemPreferences;
