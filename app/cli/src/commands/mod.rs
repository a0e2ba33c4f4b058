//! One module for each command, and the choice between a window and none.

mod completions;
mod content;
mod doctor;
mod headless;
mod replay;
mod rooms;
mod simulate;

use std::io::ErrorKind;

use anyhow::{Result, bail};
use bankshot_console::{
    UsageError,
    output::{self, result_failure},
};
use bankshot_discovery::{HostingOptions, Invite, quick_match};
use bankshot_host::RoomConfig;
use bankshot_link::Visibility;
use bankshot_rules::{Profile, clean_name};
use bankshot_session::SessionPlan;
use bankshot_setup::{AppSetup, LaunchOptions, Platform, RoomPurpose, find_map};
use bankshot_storage::{replays::ReplayStore, settings_file::HeadlessSettings};

use crate::cli::{Cli, Command, HostArgs, JoinArgs, PlayerArgs, QuickArgs};

pub(crate) fn run(cli: Cli) -> Result<()> {
    dispatch(cli)?;
    match result_failure() {
        // A reader such as `head` goes when it has had enough.
        Some(error) if error.kind() != ErrorKind::BrokenPipe => {
            bail!("cannot write to standard output: {error}")
        }
        _ => Ok(()),
    }
}

fn dispatch(cli: Cli) -> Result<()> {
    let map = match &cli.command {
        Some(Command::Practice(args)) => &args.game.map,
        Some(Command::Host(args)) => &args.game.map,
        Some(Command::Quick(args)) => &args.game.map,
        Some(Command::Simulate(args)) => &args.game.map,
        Some(Command::Trace(args)) => &args.map,
        _ => &None,
    };
    let mut setup = AppSetup::new(Platform::NATIVE, cli.net, cli.json, cli.content, map.as_deref());
    let budget = Some(u64::from(cli.replay_budget) * 1_000_000).filter(|&bytes| bytes > 0);
    setup.replay_store =
        budget.and(setup.folders.as_ref()).map(|it| ReplayStore::new(it.replays(), budget));
    match cli.command {
        None => open_window(setup, LaunchOptions::default()),
        Some(Command::Practice(args)) => {
            let loaded = setup.load()?;
            let plan = SessionPlan::Practice {
                room: args.game.room(&loaded.content, RoomPurpose::Practice)?,
                skips_lobby: true,
            };
            open_window(
                setup,
                LaunchOptions { plan: Some(plan), name: args.name, ..LaunchOptions::default() },
            )
        }
        Some(Command::Host(args)) => host(setup, *args),
        Some(Command::Join(args)) => join(setup, args),
        Some(Command::Rooms { wait }) => rooms::list(&setup, wait),
        Some(Command::Quick(args)) => quick(setup, args),
        Some(Command::Simulate(args)) => simulate::run(&setup, &args),
        Some(Command::Replay(args)) => replay::run(setup, args),
        Some(Command::Trace(args)) => content::trace(&setup, &args),
        Some(Command::Check { paths }) => content::check(&setup, &paths),
        Some(Command::Edit { map }) => {
            open_window(setup, LaunchOptions { edit: Some(map), ..LaunchOptions::default() })
        }
        Some(Command::Sound(command)) => bankshot_studio::run(setup, command),
        Some(Command::Export { folder }) => content::export(&folder),
        Some(Command::Doctor { probe_graphics }) => doctor::run(setup, probe_graphics),
        Some(Command::Completions { shell }) => completions::print(shell),
    }
}

fn host(mut setup: AppSetup, mut args: HostArgs) -> Result<()> {
    if !args.headless && (args.rooms > 1 || args.no_leader) {
        return Err(UsageError::from(
            "--rooms and --no-leader are for a dedicated host: add --headless",
        ));
    }
    let asked = args.record.take().map(|folder| ReplayStore::new(folder, None));
    setup.replay_store = asked.inspect(ReplayStore::try_folder).or(setup.replay_store);
    let loaded = setup.load()?;
    args.file.as_ref().map(|file| file.check_ids(&args, &loaded.content)).transpose()?;
    let rotation = args.rotation.iter().map(|map| find_map(&loaded.content, map));
    args.game.map = args.game.map.or_else(|| args.rotation.first().cloned());
    let room = RoomConfig {
        rotation: rotation.collect::<Result<_>>()?,
        has_leader: !args.no_leader,
        ..args.game.room(&loaded.content, RoomPurpose::Hosting)?
    };
    let options = HostingOptions {
        net: setup.net.options(args.port),
        visibility: match (args.public, args.local) {
            (true, _) => Visibility::Public,
            (_, true) => Visibility::Local,
            _ => Visibility::Private,
        },
        name: args.room_name,
        code: args.code,
        ticket_file: args.ticket_file,
        matches: args.matches,
        is_quick_match: false,
    };
    if args.headless {
        return bankshot_server::run(&setup, &room, &options, args.rooms);
    }
    let plan = Some(SessionPlan::Host { room, options });
    open_window(setup, LaunchOptions { plan, name: args.name, ..LaunchOptions::default() })
}

fn join(setup: AppSetup, JoinArgs { invite, player }: JoinArgs) -> Result<()> {
    let invite = Invite::find(&invite.join(" ")).map_err(UsageError::from)?;
    play(setup, player, |setup| Ok(SessionPlan::Join { invite, net: setup.net.options(None) }))
}

fn quick(setup: AppSetup, QuickArgs { player, game }: QuickArgs) -> Result<()> {
    // Its host has a seat and waits for nobody, as in practice.
    let room = game.room(&setup.load()?.content, RoomPurpose::Practice)?;
    play(setup, player, |setup| {
        let net = setup.net.options(None);
        output::note("Looking for a room…");
        Ok(match quick_match(&rooms::find(setup, None)?) {
            Some(found) => {
                output::note(format_args!("Joining {}", found.summary.name));
                SessionPlan::Join { invite: found.ticket.clone().into(), net }
            }
            None => {
                output::note("No room has space, so you are hosting a public one");
                SessionPlan::Host { room, options: HostingOptions::quick_match(net) }
            }
        })
    })
}

/// The flags are checked before the plan is made, which may take seconds.
fn play(
    mut setup: AppSetup,
    player: PlayerArgs,
    plan: impl FnOnce(&AppSetup) -> Result<SessionPlan>,
) -> Result<()> {
    let PlayerArgs { name, headless, autopilot, matches } = player;
    if let Some(skill) = &autopilot {
        setup.load()?.content.skills.find(skill).map_err(UsageError::from)?;
    }
    if headless {
        let saved = setup.folders.as_ref().map(|it| HeadlessSettings::read(&it.settings));
        let (saved, problem) = saved.unwrap_or_default();
        if let Some(problem) = problem {
            output::warn(problem);
        }
        let HeadlessSettings { name: own, appearance, palette, region, direct } = saved;
        setup.net.region = setup.net.region.or(region);
        setup.net.direct |= direct;
        let profile = Profile { name: clean_name(&name.unwrap_or(own)), appearance, palette };
        return headless::join(&setup, plan(&setup)?, profile, autopilot.as_deref(), matches);
    }
    let plan = plan(&setup)?;
    open_window(
        setup,
        LaunchOptions { plan: Some(plan), name, autopilot, matches, ..LaunchOptions::default() },
    )
}

#[cfg(feature = "window")]
use crate::window::run as open_window;

#[cfg(not(feature = "window"))]
fn open_window(_: AppSetup, _: LaunchOptions) -> Result<()> {
    Err(UsageError::from("this is the server build, which has no window: add --headless"))
}
