//! The commands, and the choice between a window and none.

mod content;
mod doctor;
mod headless;
mod host;
mod rooms;
mod sharing;
mod simulate;

use std::{io::ErrorKind, path::PathBuf, sync::Arc};

use anyhow::{Result, bail};
use bankshot_analysis::report::ReportLine;
use bankshot_console::{
    UsageError,
    output::{self, result_failure},
};
use bankshot_discovery::{HostingOptions, Invite, quick_match};
use bankshot_rules::{PlayerProfile, clean_name};
use bankshot_server::admin::{self, Request};
use bankshot_session::SessionPlan;
use bankshot_setup::{AppSetup, LaunchOptions, MatchArgs, Platform, RoomPurpose};
use bankshot_storage::{
    replays::{self, ReplayStore},
    settings_file::HeadlessSettings,
};
use clap::CommandFactory;

use crate::{
    cli::{AdminArgs, Cli, Command, PlayerArgs},
    window,
};

pub(crate) fn run(cli: Cli) -> Result<()> {
    dispatch(cli)?;
    output::finish();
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
        Some(Command::Practice { game, .. } | Command::Quick { game, .. }) => &game.map,
        Some(Command::Host(args)) => &args.game.map,
        Some(Command::Simulate(args)) => &args.game.map,
        Some(Command::Trace(args)) => &args.map,
        _ => &None,
    };
    let mut setup = AppSetup::new(Platform::NATIVE, cli.net, cli.json, cli.content, map.as_deref());
    let budget = Some(u64::from(cli.replay_budget) * 1_000_000).filter(|&bytes| bytes > 0);
    setup.replay_store =
        budget.and(setup.folders.as_ref()).map(|it| ReplayStore::new(it.replays(), budget));
    match cli.command {
        None => window::run(setup, LaunchOptions::default()),
        Some(Command::Practice { name, game }) => {
            let room = game.room(&setup.load()?.content, RoomPurpose::Practice)?;
            let plan = Some(SessionPlan::Practice { room, skips_lobby: true });
            window::run(setup, LaunchOptions { plan, name, ..LaunchOptions::default() })
        }
        Some(Command::Host(args)) => host::run(setup, *args),
        Some(Command::Admin(AdminArgs { action, room, host })) => {
            admin::run(&setup, host, &Request { action, room })
        }
        Some(Command::Join { invite, player }) => {
            let invite = Invite::find(&invite.join(" ")).map_err(UsageError::from)?;
            play(setup, player, |setup| Ok(setup.join(invite)))
        }
        Some(Command::Rooms { wait }) => rooms::list(&setup, wait),
        Some(Command::Quick { player, game }) => quick(setup, player, &game),
        Some(Command::Simulate(args)) => simulate::run(&setup, &args),
        Some(Command::Replay { file, headless }) => replay(setup, file, headless),
        Some(Command::Trace(args)) => content::trace(&setup, &args),
        Some(Command::Check { paths }) => content::check(&setup, &paths),
        Some(Command::Edit { map }) => {
            window::run(setup, LaunchOptions { edit: Some(map), ..LaunchOptions::default() })
        }
        Some(Command::Sound(command)) => bankshot_studio::run(setup, command),
        Some(Command::Schema { kind }) => content::schema(&setup, kind),
        Some(Command::Export { folder }) => content::export(&folder),
        Some(Command::Install { file }) => sharing::install(&setup, &file),
        Some(Command::Pack { folder, output }) => sharing::pack(&setup, &folder, &output),
        Some(Command::Share { what, link }) => sharing::share(&setup, &what, link),
        Some(Command::Open { code }) => {
            let shared = Some(code.join(" "));
            window::run(setup, LaunchOptions { shared, ..LaunchOptions::default() })
        }
        Some(Command::Doctor { probe_graphics }) => doctor::run(setup, probe_graphics),
        Some(Command::Completions { shell }) => {
            // Writing straight to a closed pipe would panic.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "bankshot", &mut script);
            output::print(String::from_utf8(script)?.trim_end());
            Ok(())
        }
    }
}

fn quick(setup: AppSetup, player: PlayerArgs, game: &MatchArgs) -> Result<()> {
    // Its host has a seat and waits for nobody, as in practice.
    let room = game.room(&setup.load()?.content, RoomPurpose::Practice)?;
    play(setup, player, |setup| {
        output::note("Looking for a room…");
        Ok(match quick_match(&rooms::find(setup, None)?) {
            Some(found) => {
                output::note(format_args!("Joining {}", found.summary.name));
                setup.join(found.ticket.clone().into())
            }
            None => {
                output::note("No room has space, so you are hosting a public one");
                let options = HostingOptions::quick_match(setup.net.options(None));
                SessionPlan::Host { room, options }
            }
        })
    })
}

fn replay(setup: AppSetup, file: PathBuf, headless: bool) -> Result<()> {
    let replay = replays::open(&file)?;
    if !headless {
        let replay = Some((file, Arc::new(replay)));
        return window::run(setup, LaunchOptions { replay, ..LaunchOptions::default() });
    }
    for (event, room) in replay.story() {
        for line in ReportLine::from_event(&event, room, &replay.stage().content) {
            // Here the kills are the result that was asked for, and no passing message.
            setup.output.result(&line);
        }
    }
    if !replay.is_whole() {
        output::note("The recording is cut off or damaged here");
    }
    Ok(())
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
        let profile = PlayerProfile { name: clean_name(&name.unwrap_or(own)), appearance, palette };
        return headless::join(&setup, plan(&setup)?, profile, autopilot.as_deref(), matches);
    }
    let plan = Some(plan(&setup)?);
    window::run(setup, LaunchOptions { plan, name, autopilot, matches, ..LaunchOptions::default() })
}
