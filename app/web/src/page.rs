//! Opens the game on a page's canvas, as the page's address asks.

use std::panic;

use anyhow::Result;
use bankshot_audio::Audio;
use bankshot_discovery::Invite;
use bankshot_errors::BadWebLink;
use bankshot_game::Game;
use bankshot_gfx::Quality;
use bankshot_preferences::UserSettings;
use bankshot_session::SessionPlan;
use bankshot_setup::{AppSetup, LaunchOptions, MatchArgs, NetArgs, Platform, RoomPurpose};
use bankshot_window::{SystemPreferences, WindowOptions};
use clap::Parser;
use tracing_subscriber::filter::Targets;
use wasm_bindgen::prelude::wasm_bindgen;

// `app/web/site/page.js` describes each function.
#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = address)]
    fn page_address() -> String;
    #[wasm_bindgen(js_name = addressFlags)]
    fn address_flags() -> Vec<String>;
    fn fail(cause: &str);
}

/// What may follow the `#` of the page's address, as in `#practice&map=pinwheel&bots=5`.
#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct UrlFlags {
    #[arg(long, conflicts_with = "practice")]
    join: Option<String>,
    #[arg(long)]
    practice: bool,
    #[arg(long)]
    name: Option<String>,
    #[arg(long)]
    autopilot: Option<String>,
    #[arg(long)]
    quality: Option<Quality>,
    #[arg(long)]
    json: bool,
    #[arg(long, default_value = "bankshot=warn")]
    log: Targets,
    #[command(flatten)]
    game: MatchArgs,
    #[command(flatten)]
    net: NetArgs,
}

/// The page calls it once, when miniquad's script can reach the module.
#[wasm_bindgen]
#[allow(unreachable_pub, reason = "JavaScript calls it")]
pub fn start() {
    // A panic cannot unwind here, so it ends the game, and the page says so.
    panic::set_hook(Box::new(|info| fail(&info.to_string())));
    // A link that is mangled, or from a later version, still opens the game.
    let (flags, problem) = match UrlFlags::try_parse_from(address_flags()) {
        Ok(flags) => (flags, None),
        Err(error) => (UrlFlags::parse_from([""; 0]), Some(first_line(&error))),
    };
    bankshot_console::start_logging(flags.log.clone());

    let mut setup =
        AppSetup::new(Platform::BROWSER, flags.net.clone(), flags.json, Vec::new(), None);
    setup.net.site = page_address().parse().ok();
    let loaded = setup.loader.load_what_works();
    let plan = || -> Result<Option<SessionPlan>> {
        if let Some(invite) = &flags.join {
            return Ok(Some(setup.join(Invite::find(invite)?)));
        }
        if !flags.practice {
            return Ok(None);
        }
        let room = flags.game.room(&loaded.content, RoomPurpose::Practice)?;
        Ok(Some(SessionPlan::Practice { room, skips_lobby: true }))
    };
    let (plan, problem) = match plan() {
        Ok(plan) => (plan, problem),
        Err(error) => (None, Some(error)),
    };

    let UrlFlags { name, autopilot, quality, .. } = flags;
    let system = SystemPreferences::ask();
    let settings = UserSettings::load(&setup, &loaded.content, system, name.as_deref(), quality);
    let launch = LaunchOptions { plan, name, autopilot, ..LaunchOptions::default() };
    let options =
        WindowOptions { title: "Bankshot", quality: settings.chosen().quality, max_fps: None };
    bankshot_window::open(options, move || {
        let audio = Audio::start(loaded.content.clone());
        let mut game = Game::new(setup, loaded, settings, audio, launch);
        if let Some(why) = problem {
            game.disconnect(&why, None);
        }
        game
    });
}

/// clap goes on to explain a command line.
fn first_line(error: &clap::Error) -> anyhow::Error {
    let text = error.to_string().replace("'--", "'");
    let cause = text.lines().next().unwrap_or_default().trim_start_matches("error: ");
    BadWebLink(cause.to_owned()).into()
}
