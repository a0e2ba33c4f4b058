//! Opens the game on a page's canvas, as the page's address asks.

use std::panic;

use anyhow::Result;
use bankshot_audio::Audio;
use bankshot_discovery::Invite;
use bankshot_game::App;
use bankshot_gfx::Quality;
use bankshot_preferences::Player;
use bankshot_session::Plan;
use bankshot_setup::{MatchArgs, NetArgs, Opening, Purpose, Setup};
use bankshot_window::{Customs, WindowOptions};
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
struct Address {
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
    let address = Address::try_parse_from(address_flags());
    // A link that is mangled, or from a later version, still opens the game.
    let (address, complaint) = match address {
        Ok(address) => (address, None),
        Err(error) => (Address::parse_from([""; 0]), Some(first_line(&error))),
    };
    bankshot_console::start_logging(address.log.clone());

    let mut setup = Setup::new(address.net.clone(), address.json, Vec::new(), None);
    setup.net.site = page_address().parse().ok();
    let loaded = setup.library.load_what_works();
    let plan = || -> Result<Option<Plan>> {
        if let Some(invite) = &address.join {
            let (invite, net) = (Invite::find(invite)?, setup.net.options(None));
            return Ok(Some(Plan::Join { invite, net }));
        }
        let room = address.practice.then(|| address.game.room(&loaded, Purpose::Practice));
        let practice = |room| Plan::Practice { room, skips_lobby: true };
        Ok(room.transpose()?.map(practice))
    };
    let (plan, complaint) = match plan() {
        Ok(plan) => (plan, complaint),
        Err(error) => (None, Some(format!("{error:#}"))),
    };

    let Address { name, autopilot, quality, .. } = address;
    let mut player =
        Player::load(setup.folders.as_ref(), name.as_deref(), quality, setup.net.region);
    player.customs = Customs::ask();
    let opening = Opening { plan, name, autopilot, ..Opening::default() };
    let options = WindowOptions { title: "Bankshot", quality: player.quality(), max_fps: None };
    bankshot_window::open(options, move || {
        let audio = Audio::start(loaded.content.clone());
        let mut app = App::new(setup, loaded, player, audio, opening);
        if let Some(why) = complaint {
            app.explain(&why, None);
        }
        app
    });
}

/// clap goes on to explain a command line.
fn first_line(error: &clap::Error) -> String {
    let text = error.to_string().replace("'--", "'");
    let cause = text.lines().next().unwrap_or_default().trim_start_matches("error: ");
    format!("the link cannot be read: {cause}")
}
