//! Opens the window on a desktop.
//!
//! `BANKSHOT_QUALITY` replaces the saved quality for one run, and `BANKSHOT_MAX_FPS` limits the
//! frame rate.

use std::{
    env,
    fmt::Display,
    panic::{self, AssertUnwindSafe},
    str::FromStr,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

use anyhow::{Result, anyhow};
use bankshot_render::{Quality, Renderer, ui::STAGE};
use miniquad::{
    EventHandler,
    conf::{Conf, Platform},
};

use super::{app::App, customs, editor::Editor, handler::Handler, icon, player::Player};
use crate::{
    WrongCall, output,
    platform::{interruption, runtime},
    server::Parting,
    setup::{Opening, Setup},
};

/// How long an interrupted window has to say its goodbyes.
const GRACE: Duration = Duration::from_secs(10);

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
    let interruptions = watch_for_interruption()?;
    open("Bankshot", move || {
        let renderer = renderer(player.quality());
        super::probes::note_driver(&renderer);
        let mut app = App::new(setup, loaded, player, opening);
        if let Some(editor) = editor {
            app.edit(editor);
        }
        Handler::new(app, renderer, max_fps, interruptions)
    })
}

pub(super) fn renderer(quality: Quality) -> Renderer {
    Renderer::new(quality).unwrap_or_else(|error| {
        // miniquad gives its caller no way to fail, and there is no room to leave yet.
        output::note(format_args!("error: {error}"));
        std::process::exit(1)
    })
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
    start: impl FnOnce() -> H + 'static,
) -> Result<()> {
    static IS_OPEN: AtomicBool = AtomicBool::new(false);
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if IS_OPEN.load(Ordering::Relaxed) {
            report_panic(info);
        }
    }));
    let conf = Conf {
        window_title: title.to_owned(),
        window_width: STAGE.width() as i32,
        window_height: STAGE.height() as i32,
        high_dpi: true,
        icon: Some(icon::draw()),
        fullscreen: cfg!(target_os = "android"),
        platform: Platform { linux_wm_class: "bankshot", ..Platform::default() },
        ..Conf::default()
    };
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        miniquad::start(conf, || {
            IS_OPEN.store(true, Ordering::Relaxed);
            Box::new(start())
        });
    }));
    outcome.map_err(|panic| {
        if IS_OPEN.load(Ordering::Relaxed) {
            panic::resume_unwind(panic);
        }
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause given");
        anyhow!(
            "cannot open a window: it needs a display with OpenGL ({cause})\n\
             Without one, use `bankshot host --headless` or `bankshot simulate`."
        )
    })
}
