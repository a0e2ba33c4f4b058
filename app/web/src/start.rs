//! Opens the game on a page's canvas, as the page's address asks.

use std::panic;

use anyhow::Result;
use bankshot_audio::Audio;
use bankshot_discovery::{HostingOptions, Invite};
use bankshot_errors::BadWebLink;
use bankshot_game::Game;
use bankshot_gfx::QualitySetting;
use bankshot_link::Visibility;
use bankshot_preferences::UserSettings;
use bankshot_rules::PlayerId;
use bankshot_session::SessionPlan;
use bankshot_setup::{AppSetup, LaunchOptions, MatchArgs, NetArgs, Platform, RoomPurpose};
use bankshot_storage::replays::ReplayStore;
use bankshot_window::{SystemPreferences, WindowOptions};
use clap::{CommandFactory, Parser};
use tracing_subscriber::filter::Targets;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::page::BrowserPage;

/// A page holds all its replays in memory, so it keeps fewer than a desktop does.
const REPLAY_BUDGET_BYTES: u64 = 20_000_000;

// The scripts in `app/web/site/` describe each function.
#[wasm_bindgen(raw_module = "./address.js")]
extern "C" {
    #[wasm_bindgen(js_name = address)]
    fn page_address() -> String;
    #[wasm_bindgen(js_name = addressFlags)]
    fn address_flags() -> Vec<String>;
}

#[wasm_bindgen(raw_module = "./cover.js")]
extern "C" {
    #[wasm_bindgen(js_name = showFailure)]
    fn show_failure(message: &str, cause: &str);
}

#[wasm_bindgen(raw_module = "./keys.js")]
extern "C" {
    #[wasm_bindgen(js_name = hasCommandKey)]
    fn has_command_key() -> bool;
}

/// What may follow the `#` of the page's address, as in `#practice&map=pinwheel&bots=5`.
#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct UrlFlags {
    #[arg(long, group = "way_in")]
    join: Option<String>,
    #[arg(long, group = "way_in")]
    share: Option<String>,
    #[arg(long, group = "way_in")]
    practice: bool,
    #[arg(long, group = "way_in")]
    host: bool,
    #[arg(long, group = "way_in")]
    quick: bool,
    /// The player on whose screen this phone's orb is watched.
    #[arg(long, requires = "join")]
    controller: Option<u32>,
    /// `labels.js` reads it.
    #[arg(long = "labels")]
    _labels: bool,
    #[arg(long)]
    name: Option<String>,
    #[arg(long)]
    autopilot: Option<String>,
    #[arg(long)]
    quality: Option<QualitySetting>,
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
    panic::set_hook(Box::new(|info| show_failure("stopped", &info.to_string())));
    // A link that is mangled, or from a later version, still opens the game.
    let (flags, problem) = match UrlFlags::try_parse_from(without_trackers(address_flags())) {
        Ok(flags) => (flags, None),
        Err(error) => (UrlFlags::parse_from([""; 0]), Some(first_line(&error))),
    };
    bankshot_console::start_logging(flags.log.clone());
    bankshot_ui::use_browser_wording();

    let shortcut_key = if has_command_key() { "Cmd" } else { "Ctrl" };
    let platform = Platform { page: Some(&BrowserPage), shortcut_key };
    let mut setup = AppSetup::new(platform, flags.net.clone(), flags.json, Vec::new(), None);
    setup.replay_store =
        setup.folders.as_ref().map(|it| ReplayStore::new(it.replays(), Some(REPLAY_BUDGET_BYTES)));
    setup.net.site = page_address().parse().ok();
    let loaded = setup.loader.load_what_works();
    let plan = || -> Result<Option<SessionPlan>> {
        if let Some(invite) = &flags.join {
            return Ok(Some(setup.join(Invite::find(invite)?)));
        }
        if flags.host {
            let room = flags.game.room(&loaded.content, RoomPurpose::Hosting)?;
            let (net, visibility) = (setup.net.options(None), Visibility::Private);
            let options = HostingOptions { net, visibility, ..HostingOptions::default() };
            return Ok(Some(SessionPlan::Host { room, options }));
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

    let UrlFlags {
        name, autopilot, quality, quick: is_quick_match, share: shared, controller, ..
    } = flags;
    let system = SystemPreferences::ask();
    let settings = UserSettings::load(&setup, &loaded.content, system, name.as_deref(), quality);
    let screen_of = controller.map(PlayerId);
    let launch = LaunchOptions {
        plan,
        screen_of,
        is_quick_match,
        shared,
        name,
        autopilot,
        ..LaunchOptions::default()
    };
    let options = WindowOptions { title: "Bankshot", max_fps: None };
    bankshot_window::open(options, move || {
        let audio = Audio::start(loaded.content.clone());
        let mut game = Game::new(setup, loaded, settings, audio, launch);
        if let Some(why) = problem {
            game.disconnect(&why);
        }
        game
    });
}

/// Chat programs add flags of their own to a link, such as `utm_source`.
fn without_trackers(mut flags: Vec<String>) -> Vec<String> {
    let command = UrlFlags::command();
    let is_known = |flag: &String| {
        let name = flag.trim_start_matches("--").split('=').next();
        command.get_arguments().any(|known| known.get_long() == name)
    };
    if flags.iter().any(|flag| flag.starts_with("--join=") || flag.starts_with("--share=")) {
        flags.retain(is_known);
    }
    flags
}

/// clap goes on to explain a command line.
fn first_line(error: &clap::Error) -> anyhow::Error {
    let text = error.to_string().replace("'--", "'");
    let cause = text.lines().next().unwrap_or_default().trim_start_matches("error: ");
    BadWebLink(cause.to_owned()).into()
}
