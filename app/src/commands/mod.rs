//! One module for each command, and the choice between a window and none.

mod content;
mod headless;
mod simulate;

use anyhow::Result;
use bankshot_link::Ticket;

use crate::{
    WrongCall,
    cli::{Cli, Command, HostArgs, JoinArgs},
    server::Listing,
    session::Plan,
    setup::{Purpose, Setup},
};

/// What a window does first.
#[derive(Debug, Default)]
#[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only a window reads it"))]
pub(crate) struct Opening {
    /// With none, the window opens on the main menu.
    pub(crate) plan: Option<Plan>,
    /// In place of the saved name, for this run.
    pub(crate) name: Option<String>,
    /// The skill of a bot that plays in the player's place.
    pub(crate) autopilot: Option<String>,
    /// Quit after this many results.
    pub(crate) matches: Option<u32>,
}

pub(crate) fn run(cli: Cli) -> Result<()> {
    let map = match &cli.command {
        Some(Command::Practice(args)) => &args.game.map,
        Some(Command::Host(args)) => &args.game.map,
        Some(Command::Simulate(args)) => &args.game.map,
        Some(Command::Trace(args)) => &args.map,
        _ => &None,
    };
    let setup = Setup::new(&cli, map.as_deref());
    match cli.command {
        None => open_window(setup, Opening::default()),
        Some(Command::Practice(args)) => {
            let loaded = setup.load()?;
            let plan = Plan::Practice {
                room: args.game.room(&loaded, Purpose::Practice)?,
                loaded,
                skips_lobby: true,
            };
            open_window(setup, Opening { plan: Some(plan), name: args.name, ..Opening::default() })
        }
        Some(Command::Host(args)) => host(setup, args),
        Some(Command::Join(args)) => join(setup, args),
        Some(Command::Simulate(args)) => simulate::run(&setup, &args),
        Some(Command::Trace(args)) => content::trace(&setup, &args),
        Some(Command::Check { paths }) => content::check(&setup, &paths),
        Some(Command::Export { folder }) => content::export(&folder),
    }
}

fn host(setup: Setup, args: HostArgs) -> Result<()> {
    let HostArgs { name, headless, ticket_file, matches, port, game } = args;
    let room = game.room(&setup.load()?, Purpose::Hosting)?;
    let listing = Listing { net: setup.net.options(port), ticket_file, matches };
    if headless {
        return headless::host(&setup, room, &listing);
    }
    open_window(
        setup,
        Opening { plan: Some(Plan::Host { room, listing }), name, ..Opening::default() },
    )
}

fn join(setup: Setup, args: JoinArgs) -> Result<()> {
    let JoinArgs { ticket, name, headless, autopilot, matches } = args;
    let ticket = Ticket::find(&ticket.join(" ")).map_err(WrongCall::from)?;
    if let Some(skill) = &autopilot {
        setup.load()?.content.skills.find(skill).map_err(WrongCall::from)?;
    }
    let plan = Plan::Join { ticket, net: setup.net.options(None) };
    if headless {
        return headless::join(&setup, plan, name, autopilot.as_deref(), matches);
    }
    open_window(setup, Opening { plan: Some(plan), name, autopilot, matches })
}

#[cfg(feature = "window")]
use crate::window::run as open_window;

#[cfg(not(feature = "window"))]
fn open_window(_: Setup, _: Opening) -> Result<()> {
    Err(WrongCall::from("this is the server build, which has no window: add --headless"))
}
