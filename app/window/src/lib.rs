//! Runs an [`Application`] in a window. Start at [`open`].
//!
//! ```text
//!  Handler, Gamepads ─ DeviceEvent ─▶ Controls ─ Signal ─▶ Interface ─▶ Application ─▶ Canvas ─▶ Renderer
//! ```

mod application;
#[cfg(target_family = "wasm")]
mod browser;
mod customs;
mod driver;
mod handler;
#[cfg(not(target_family = "wasm"))]
mod native;
mod shell;
mod stopwatch;
mod system;

pub use application::{Application, Camera, WindowOptions};
#[cfg(target_family = "wasm")]
pub use browser::open;
pub use customs::Customs;
pub use driver::{Driver, driver};
#[cfg(not(target_family = "wasm"))]
pub use native::*;
pub use shell::Shell;
#[cfg(target_os = "android")]
pub use system::prepare_android;
