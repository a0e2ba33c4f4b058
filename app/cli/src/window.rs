//! Opens the game in a window.
//!
//! `BANKSHOT_QUALITY` replaces the saved quality for one run, and `BANKSHOT_MAX_FPS` limits the
//! frame rate.

use std::{thread, time::Duration};

use anyhow::Result;
use bankshot_audio::Audio;
use bankshot_editor::screen::Editor;
use bankshot_game::App;
use bankshot_preferences::Player;
use bankshot_server::interruption;
use bankshot_session::Parting;
use bankshot_setup::{Opening, Setup, runtime};
use bankshot_window::{Customs, WindowOptions, from_env};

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
    player.customs = Customs::ask();
    bankshot_window::claim_links();
    let interruptions = watch_for_interruption()?;
    let options = WindowOptions { title: "Bankshot", quality: player.quality(), max_fps };
    bankshot_window::open(options, move || {
        let audio = Audio::start(loaded.content.clone());
        let mut app = App::new(setup, loaded, player, audio, opening);
        if let Some(editor) = editor {
            app.edit(editor);
        }
        app.quit_on(interruptions);
        app
    })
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
