//! Opens the window on a desktop.

use std::{
    env,
    fmt::Display,
    panic::{self, AssertUnwindSafe},
    str::FromStr,
    sync::{Mutex, MutexGuard, Once, PoisonError},
    thread::{self, ThreadId},
};

use anyhow::{Error, Result};
use bankshot_console::{UsageError, failure};
use bankshot_gfx::Renderer;
use miniquad::{
    EventHandler,
    conf::{Conf, Platform},
};

use super::{dialog::WindowError, icon};
use crate::{
    Application, GraphicsDriver, WindowOptions,
    driver::note_driver,
    handler::WindowEventHandler,
    system::{System, WindowSystem},
};

/// That of the window, once it is open.
static WINDOW_THREAD: Mutex<Option<ThreadId>> = Mutex::new(None);

/// Runs the window until it is closed. `start` is called once it can be drawn in.
pub fn open<A: Application + 'static>(
    options: WindowOptions,
    start: impl FnOnce() -> A + 'static,
) -> Result<()> {
    run(options.title, move |system| {
        let renderer = Renderer::new().unwrap_or_else(|error| exit(&error.into()));
        let has_gpu = !note_driver(&renderer).is_software();
        Box::new(WindowEventHandler::new(start(), renderer, has_gpu, system, options.max_fps))
    })
}

/// Opens a window as the game would, and reports how that went. If it does open, the process ends.
pub fn probe_graphics(report: fn(Result<&GraphicsDriver, &str>)) {
    let opened = run("Bankshot", move |_| {
        match Renderer::new() {
            Ok(renderer) => report(Ok(note_driver(&renderer))),
            Err(error) => report(Err(&error.to_string())),
        }
        std::process::exit(0)
    });
    if let Err(error) = opened {
        report(Err(&error.to_string()));
    }
}

/// Makes `bankshot://` links open the game, where no package does.
pub fn claim_links() {
    System::claim_links();
}

/// miniquad gives its caller no way to fail. This is for while there is no room to leave yet.
fn exit(error: &Error) -> ! {
    std::process::exit(failure::report(error).into())
}

pub fn from_env<T: FromStr<Err: Display>>(name: &str) -> Result<Option<T>> {
    let value = env::var(name).ok().filter(|value| !value.is_empty());
    let parsed = value.map(|value| value.parse()).transpose();
    parsed.map_err(|error| UsageError::from(format!("{name}: {error}")))
}

/// miniquad panics when it finds no display or no OpenGL. This turns that into an error.
fn run(title: &str, start: impl FnOnce(System) -> Box<dyn EventHandler> + 'static) -> Result<()> {
    static HOOKED: Once = Once::new();
    HOOKED.call_once(hook_panics);
    let size = System::opening_size();
    let conf = Conf {
        window_title: title.to_owned(),
        window_width: size.x as i32,
        window_height: size.y as i32,
        high_dpi: true,
        icon: Some(icon::draw()),
        fullscreen: cfg!(target_os = "android"),
        platform: Platform {
            linux_wm_class: "bankshot",
            android_panic_hook: false,
            ..Platform::default()
        },
        ..Conf::default()
    };
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        miniquad::start(conf, || {
            *window_thread() = Some(thread::current().id());
            start(System::connect())
        });
    }));
    outcome.map_err(|panic| {
        if window_thread().is_some() {
            panic::resume_unwind(panic);
        }
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        no_window(cause.or(panic.downcast_ref::<&str>().copied()))
    })
}

fn window_thread() -> MutexGuard<'static, Option<ThreadId>> {
    WINDOW_THREAD.lock().unwrap_or_else(PoisonError::into_inner)
}

fn hook_panics() {
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let window_thread = *window_thread();
        if let Some(window_thread) = window_thread {
            report_panic(panic);
            // Not once it has unwound: inside a callback from the system, it aborts instead.
            if thread::current().id() == window_thread {
                let cause = panic.payload_as_str().unwrap_or_default();
                failure::show_dialog(&WindowError::Crashed(cause.to_owned()).into());
            }
        } else if cfg!(target_os = "android") {
            // There, the window opens on a thread that nothing waits for.
            exit(&no_window(panic.payload_as_str()));
        }
    }));
}

fn no_window(cause: Option<&str>) -> Error {
    let cause = cause.unwrap_or("no cause given").trim_end().to_owned();
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && is_set("WAYLAND_DISPLAY") && !is_set("DISPLAY") {
        return WindowError::NoXWayland(cause).into();
    }
    WindowError::NoDisplay(cause).into()
}
