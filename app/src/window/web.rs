//! Opens the game on a page's canvas, as the page's address asks.

use std::{io, panic};

use anyhow::Result;
use bankshot_gfx::{Quality, Renderer};
use bankshot_link::Invite;
use bankshot_session::Plan;
use clap::Parser;
use miniquad::conf::{Conf, Platform, WebGLVersion};
use tracing::{Level, Metadata};
use tracing_subscriber::{filter::Targets, fmt::MakeWriter, prelude::*};
use wasm_bindgen::prelude::wasm_bindgen;

use super::{
    app::App,
    customs::Customs,
    handler::Handler,
    player::Player,
    system::{System, WindowSystem},
};
use crate::{
    flags::{MatchArgs, NetArgs},
    platform::page,
    setup::{Opening, Purpose, Setup},
};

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
    report_panics();
    let address = Address::try_parse_from(page::address_flags());
    // A link that is mangled, or from a later version, still opens the game.
    let (address, complaint) = match address {
        Ok(address) => (address, None),
        Err(error) => (Address::parse_from([""; 0]), Some(first_line(&error))),
    };
    let lines = tracing_subscriber::fmt::layer().with_writer(Console).with_ansi(false);
    tracing_subscriber::registry().with(lines.without_time()).with(address.log.clone()).init();

    let platform = Platform { webgl_version: WebGLVersion::WebGL2, ..Platform::default() };
    miniquad::start(Conf { high_dpi: true, platform, ..Conf::default() }, move || {
        // miniquad has just put its own hook in place.
        report_panics();
        Box::new(open(address, complaint))
    });
}

fn open(address: Address, complaint: Option<String>) -> Handler {
    let mut setup = Setup::new(address.net.clone(), address.json, Vec::new(), None);
    setup.net.site = page::address().parse().ok();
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
    let renderer = Renderer::new(player.quality()).unwrap_or_else(|error| {
        // miniquad gives its caller no way to fail.
        wasm_bindgen::throw_str(&error.to_string())
    });
    let opening = Opening { plan, name, autopilot, ..Opening::default() };
    let mut app = App::new(setup, loaded, player, opening);
    if let Some(why) = complaint {
        app.explain(&why, None);
    }
    let (_, no_interruptions) = flume::bounded(0);
    Handler::new(app, renderer, true, System::connect(), None, no_interruptions)
}

/// clap goes on to explain a command line.
fn first_line(error: &clap::Error) -> String {
    let text = error.to_string().replace("'--", "'");
    let cause = text.lines().next().unwrap_or_default().trim_start_matches("error: ");
    format!("the link cannot be read: {cause}")
}

/// A panic cannot unwind here, so it ends the game, and the page says so.
fn report_panics() {
    panic::set_hook(Box::new(|info| page::fail(&info.to_string())));
}

struct Console;

/// Each write is one whole event.
struct ConsoleLine(fn(&str));

impl MakeWriter<'_> for Console {
    type Writer = ConsoleLine;

    fn make_writer(&self) -> ConsoleLine {
        ConsoleLine(page::info)
    }

    fn make_writer_for(&self, event: &Metadata<'_>) -> ConsoleLine {
        ConsoleLine(match *event.level() {
            Level::ERROR => page::error,
            Level::WARN => page::warn,
            _ => page::info,
        })
    }
}

impl io::Write for ConsoleLine {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0(String::from_utf8_lossy(bytes).trim_end());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
