//! Opens the game in a window.
//!
//! `BANKSHOT_QUALITY` replaces the saved quality for one run, and `BANKSHOT_MAX_FPS` limits the
//! frame rate.

use std::{thread, time::Duration};

use anyhow::Result;
use bankshot_audio::Audio;
use bankshot_editor::screen::EditorScreen;
use bankshot_game::Game;
use bankshot_preferences::UserSettings;
use bankshot_server::shutdown_signal;
use bankshot_setup::{AppSetup, LaunchOptions, runtime};
use bankshot_window::{SystemPreferences, WindowOptions, from_env};

/// How long an interrupted window has to say its goodbyes.
const GRACE: Duration = Duration::from_secs(10);

/// Runs the window until it is closed.
pub(crate) fn run(setup: AppSetup, launch: LaunchOptions) -> Result<()> {
    let quality = from_env("BANKSHOT_QUALITY")?;
    let max_fps = from_env("BANKSHOT_MAX_FPS")?;
    // A command that has a plan has reported any problems in the content already.
    let loaded = if launch.plan.is_some() { setup.loader.load()? } else { setup.load()? };
    let editor = launch.edit.as_ref().map(|map| EditorScreen::on(map.as_deref(), &setup));
    let editor = editor.transpose()?;
    let system = SystemPreferences::ask();
    let settings =
        UserSettings::load(&setup, &loaded.content, system, launch.name.as_deref(), quality);
    bankshot_window::claim_links();
    let shutdown = watch_for_shutdown()?;
    let options = WindowOptions { title: "Bankshot", max_fps };
    bankshot_window::open(options, move || {
        let audio = Audio::start(loaded.content.clone());
        let mut game = Game::new(setup, loaded, settings, audio, launch);
        if let Some(editor) = editor {
            game.edit(editor);
        }
        game.quit_on(shutdown);
        game
    })
}

/// Makes Ctrl+C, SIGHUP and SIGTERM quit in good order, so that the room hears of it.
fn watch_for_shutdown() -> Result<flume::Receiver<()>> {
    let runtime = runtime()?;
    let (sender, shutdown) = flume::bounded(1);
    let interrupted = runtime.block_on(async { shutdown_signal().map(Box::pin) })?;
    thread::Builder::new().name("signals".to_owned()).spawn(move || {
        runtime.block_on(interrupted);
        sender.send(()).ok();
        thread::sleep(GRACE);
        std::process::exit(1)
    })?;
    Ok(shutdown)
}
