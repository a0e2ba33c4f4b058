//! `host`: from its flags to a room, at the start and at each reload.

use std::{path::PathBuf, sync::Arc};

use anyhow::Result;
use bankshot_console::UsageError;
use bankshot_content::{Content, ContentLoader, Problem, Problems};
use bankshot_discovery::HostingOptions;
use bankshot_host::RoomConfig;
use bankshot_link::Visibility;
use bankshot_server::{DedicatedOptions, Reloaded, RoomOptions};
use bankshot_session::SessionPlan;
use bankshot_setup::{AppSetup, LaunchOptions, RoomPurpose, find_map, is_path};
use bankshot_storage::replays::ReplayStore;

use crate::{
    cli::{Cli, Command, HostArgs},
    window,
};

pub(super) fn run(mut setup: AppSetup, args: HostArgs) -> Result<()> {
    let for_dedicated = [
        ("--rooms", args.rooms > 1),
        ("--no-leader", args.no_leader),
        ("--motd", args.motd.is_some()),
        ("--log-chat", args.log_chat),
        ("--metrics", args.metrics.is_some()),
    ];
    if !args.headless
        && let Some((flag, _)) = for_dedicated.iter().find(|(_, is_given)| *is_given)
    {
        return Err(UsageError::from(format!("{flag} is for a dedicated host: add --headless")));
    }
    let asked = args.record.clone().map(|folder| ReplayStore::new(folder, None));
    setup.replay_store = asked.inspect(ReplayStore::try_folder).or(setup.replay_store);
    let rooms = room_options(&args, &setup.load()?.content)?;
    let listing = HostingOptions {
        net: setup.net.options(args.port),
        visibility: match (args.public, args.local) {
            (true, _) => Visibility::Public,
            (_, true) => Visibility::Local,
            _ => Visibility::Private,
        },
        name: args.room_name.clone(),
        code: args.code.clone(),
        ticket_file: args.ticket_file.clone(),
        matches: args.matches,
        is_quick_match: false,
    };
    if !args.headless {
        let plan = Some(SessionPlan::Host { room: rooms.config, options: listing });
        let launch = LaunchOptions { plan, name: args.name, ..LaunchOptions::default() };
        return window::run(setup, launch);
    }
    let (room_count, metrics, first_setup) = (args.rooms, args.metrics, setup.clone());
    let reload = Box::new(move || reload(&first_setup, &args));
    bankshot_server::run(&setup, DedicatedOptions { rooms, room_count, listing, metrics, reload })
}

fn room_options(args: &HostArgs, content: &Arc<Content>) -> Result<RoomOptions> {
    if let Some(file) = &args.file {
        file.check_ids(&args.game, &args.rotation, content)?;
    }
    let rotation = args.rotation.iter().map(|map| find_map(content, map));
    let mut game = args.game.clone();
    game.map = game.map.or_else(|| args.rotation.first().cloned());
    let config = RoomConfig {
        rotation: rotation.collect::<Result<_>>()?,
        has_leader: !args.no_leader,
        ..game.room(content, RoomPurpose::Hosting)?
    };
    Ok(RoomOptions { config, message_of_the_day: args.motd.clone(), logs_chat: args.log_chat })
}

/// `setup` and `first` are as the host started with them.
fn reload(setup: &AppSetup, first: &HostArgs) -> Result<Reloaded> {
    let (mut args, mut loader) = (first.clone(), setup.loader.clone());
    let mut needs_restart = Vec::new();
    if let Some(old) = &first.file {
        let cli = Cli::read_again(old, setup.net.relay_cert.clone())?;
        let Some(Command::Host(host)) = cli.command else { unreachable!("the call is the same") };
        args = *host;
        let map_file = args.game.map.as_deref().filter(|map| is_path(map)).map(PathBuf::from);
        loader = ContentLoader { folders: cli.content, map_file, ..loader };
        needs_restart.extend(args.file.iter().flat_map(|new| new.keys_needing_restart(old)));
    }
    // A start leaves a broken pack out, but here that would take a working one away from the players.
    let loaded = loader.load()?;
    let (unread, broken): (Vec<_>, Vec<_>) =
        loaded.problems.0.into_iter().partition(Problem::is_about_unread_file);
    if !broken.is_empty() {
        return Err(Problems(broken).into());
    }
    let warnings = Vec::from_iter((!unread.is_empty()).then(|| Problems(unread).to_string()));
    Ok(Reloaded { rooms: room_options(&args, &loaded.content)?, needs_restart, warnings })
}
