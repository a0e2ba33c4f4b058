//! Opens the window on a desktop.
//!
//! `BANKSHOT_QUALITY` replaces the saved quality for one run, and `BANKSHOT_MAX_FPS` limits the
//! frame rate.

use std::{
    env,
    fmt::Display,
    panic::{self, AssertUnwindSafe},
    str::FromStr,
    sync::{Mutex, MutexGuard, Once, PoisonError},
    thread::{self, ThreadId},
    time::Duration,
};

use anyhow::{Error, Result, anyhow};
use bankshot_gfx::{Quality, Renderer};
use bankshot_session::Parting;
use miniquad::{
    EventHandler,
    conf::{Conf, Platform},
};

use super::{
    app::App,
    customs,
    editor::Editor,
    handler::Handler,
    icon,
    player::Player,
    system::{System, WindowSystem},
};
use crate::{
    WrongCall, failure,
    platform::{interruption, runtime},
    setup::{Opening, Setup},
};

/// How long an interrupted window has to say its goodbyes.
const GRACE: Duration = Duration::from_secs(10);

/// That of the window, once it is open.
static WINDOW_THREAD: Mutex<Option<ThreadId>> = Mutex::new(None);

/// Runs the window until it is closed.
pub(crate) fn run(setup: Setup, opening: Opening) -> Result<()> {
    let (quality, max_fps) = (from_env("BANKSHOT_QUALITY")?, from_env("BANKSHOT_MAX_FPS")?);
    // A command that has a plan has reported any problems in the content already.
    let loaded = if opening.plan.is_some() { setup.library.load()? } else { setup.load()? };
    let editor = opening.edit.as_ref().map(|map| Editor::on(map.as_deref(), &setup));
    let editor = editor.transpose()?;
    let mut player =
        Player::load(setup.folders.as_ref(), opening.name.as_deref(), quality, setup.net.region);
    player.customs = customs::Customs::ask();
    System::claim_links();
    let interruptions = watch_for_interruption()?;
    open("Bankshot", move |system| {
        let renderer = renderer(player.quality());
        let has_gpu = !super::probes::note_driver(&renderer).is_software();
        let mut app = App::new(setup, loaded, player, opening);
        if let Some(editor) = editor {
            app.edit(editor);
        }
        Handler::new(app, renderer, has_gpu, system, max_fps, interruptions)
    })
}

pub(super) fn renderer(quality: Quality) -> Renderer {
    Renderer::new(quality).unwrap_or_else(|error| exit(&error.into()))
}

/// miniquad gives its caller no way to fail. This is for while there is no room to leave yet.
fn exit(error: &Error) -> ! {
    std::process::exit(failure::report(error).into())
}

pub(super) fn from_env<T: FromStr<Err: Display>>(name: &str) -> Result<Option<T>> {
    let value = env::var(name).ok().filter(|value| !value.is_empty());
    let parsed = value.map(|value| value.parse()).transpose();
    parsed.map_err(|error| WrongCall::from(format!("{name}: {error}")))
}

/// Makes Ctrl+C and SIGTERM quit in good order, so that the room hears of it.
fn watch_for_interruption() -> Result<flume::Receiver<Parting>> {
    let (runtime, (sender, interruptions)) = (runtime()?, flume::bounded(1));
    let interrupted = runtime.block_on(async { interruption().map(Box::pin) })?;
    thread::Builder::new().name("signals".to_owned()).spawn(move || {
        sender.send(runtime.block_on(interrupted)).ok();
        thread::sleep(GRACE);
        std::process::exit(1)
    })?;
    Ok(interruptions)
}

/// miniquad panics when it finds no display or no OpenGL. This turns that into an error.
pub(super) fn open<H: EventHandler + 'static>(
    title: &str,
    start: impl FnOnce(System) -> H + 'static,
) -> Result<()> {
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
            Box::new(start(System::connect()))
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
                failure::show_dialog(&format!("the game has crashed ({cause})"));
            }
        } else if cfg!(target_os = "android") {
            // There, the window opens on a thread that nothing waits for.
            exit(&no_window(panic.payload_as_str()));
        }
    }));
}

fn no_window(cause: Option<&str>) -> Error {
    let cause = cause.unwrap_or("no cause given").trim_end();
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let need = if cfg!(target_os = "linux") && is_set("WAYLAND_DISPLAY") && !is_set("DISPLAY") {
        format!(
            "cannot open a window: on Wayland it needs XWayland, so install or enable that ({cause})"
        )
    } else {
        format!(
            "cannot open a window: it needs a display, and a graphics driver with OpenGL 3.1 ({cause})"
        )
    };
    anyhow!(
        "{need}\n`host`, `join` and `quick` need no window with --headless, and nor does `simulate`."
    )
}
