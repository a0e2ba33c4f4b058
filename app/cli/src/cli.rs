//! The command line.

use std::{
    ffi::OsString,
    net::SocketAddr,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Context;
use bankshot_content::{MAX_FILE_BYTES, Problems, read_text};
use bankshot_discovery::{MAX_ROOMS, RoomCode};
use bankshot_link::RelayCertificate;
use bankshot_server::{admin::Action, announcement};
use bankshot_setup::{MatchArgs, NetArgs, flags::finite};
use bankshot_sharing::{Bundle, CodeError};
use bankshot_storage::replays;
use bankshot_studio::SoundCommand;
use clap::{Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand, value_parser};
use glam::Vec2;

use crate::{host_file::HostFile, schema::FileKind};

/// A neon arena shooter in which shots ricochet, and a kill off a wall scores twice.
///
/// With no command it opens the main menu.
#[derive(Debug, Parser)]
#[command(version, allow_negative_numbers = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    /// Lay a content pack over the shipped content; may be repeated
    #[arg(long, global = true, value_name = "DIR")]
    pub(crate) content: Vec<PathBuf>,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// The disk space for replays, not counting those that are kept; 0 records none
    #[arg(
        long,
        global = true,
        env = "BANKSHOT_REPLAY_BUDGET",
        value_name = "MB",
        default_value_t = 250
    )]
    pub(crate) replay_budget: u32,
    #[command(flatten)]
    pub(crate) net: NetArgs,
}

impl Cli {
    /// Parses the program's arguments, and the file that `host --config` names. On a wrong call it
    /// exits, as clap does.
    pub(crate) fn read(mut arguments: Vec<OsString>) -> Result<Self, Problems> {
        // This is how a system opens a link or a replay.
        let first = arguments.get(1).cloned().unwrap_or_default();
        if first.to_string_lossy().to_lowercase().starts_with("bankshot:") {
            let is_shared = Bundle::find(&first.to_string_lossy()) != Err(CodeError::NotFound);
            arguments.insert(1, if is_shared { "open" } else { "join" }.into());
        } else if Path::new(&first).extension() == Some(replays::EXTENSION.as_ref()) {
            arguments.insert(1, "replay".into());
        }
        let Some(file) = Self::host_file(&arguments)? else {
            return Ok(Self::parse_from(arguments));
        };
        Ok(Self::parse_from(file.command_line_with_keys()).with_file(file))
    }

    /// Parses the same call, with the file as it is now. The `certificate` is the one that was read then.
    pub(crate) fn read_again(
        old: &HostFile,
        certificate: Option<RelayCertificate>,
    ) -> anyhow::Result<Self> {
        let file = Self::host_file(&old.command_line)?.context("the config file is not named")?;
        let known = move |_: &str| certificate.clone().ok_or("it was not there at the start");
        let command = Self::command().mut_arg("relay_cert", |it| it.value_parser(known));
        let matches = command.try_get_matches_from(file.command_line_with_keys())?;
        Ok(Self::from_arg_matches(&matches)?.with_file(file))
    }

    fn with_file(mut self, file: HostFile) -> Self {
        self.net.relay_cert = self.net.relay_cert.or(file.certificate.clone());
        if let Some(Command::Host(host)) = &mut self.command {
            host.file = Some(file);
        }
        self
    }

    fn host_file(arguments: &[OsString]) -> Result<Option<HostFile>, Problems> {
        // The certificate may come through a pipe, so this first pass must not read it.
        let unread =
            Self::command().mut_arg("relay_cert", |it| it.value_parser(value_parser!(PathBuf)));
        let given = unread.get_matches_from(arguments);
        let Some(given) = given.subcommand_matches("host") else { return Ok(None) };
        let Some(path) = given.get_one::<PathBuf>("config") else { return Ok(None) };
        let text =
            read_text(path, MAX_FILE_BYTES).map_err(|it| Problems(vec![it.problem(path)]))?;
        let mut file = HostFile::parse(path, &text, &Self::host_flags(), given)?;
        file.command_line = arguments.to_vec();
        Ok(Some(file))
    }

    /// Those that a config file can stand in for, the global ones included.
    pub(crate) fn host_flags() -> Vec<Arg> {
        let mut cli = Self::command();
        cli.build();
        let flags = cli.find_subcommand("host").into_iter().flat_map(|host| host.get_arguments());
        let is_key = |it: &&Arg| !matches!(it.get_long(), None | Some("config" | "help"));
        flags.filter(is_key).cloned().collect()
    }

    /// Whoever joins may inherit the room, and any window may open one.
    pub(crate) fn may_hold_a_room(&self) -> bool {
        use Command::*;
        self.opens_window() || matches!(self.command, Some(Host(_) | Join { .. } | Quick { .. }))
    }

    pub(crate) fn opens_window(&self) -> bool {
        use Command::*;
        let wants_window = match &self.command {
            None
            | Some(
                Practice { .. } | Edit { .. } | Open { .. } | Sound(SoundCommand::Studio { .. }),
            ) => true,
            Some(Host(args)) => !args.headless,
            Some(Join { player, .. } | Quick { player, .. }) => !player.headless,
            Some(Replay { headless, .. }) => !headless,
            Some(_) => false,
        };
        cfg!(feature = "window") && wants_window
    }
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Play against bots, offline
    Practice {
        /// Your name
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        game: MatchArgs,
    },
    /// Host a room, and print the ticket and code that friends join with
    Host(Box<HostArgs>),
    /// Control the dedicated host that runs from the same home
    Admin(AdminArgs),
    /// Join a room
    Join {
        /// The room's ticket, link or code. Text around a ticket does no harm
        #[arg(required = true, value_name = "TICKET-OR-CODE")]
        invite: Vec<String>,
        #[command(flatten)]
        player: PlayerArgs,
    },
    /// List the open rooms: those on the local network, and the public ones
    Rooms {
        /// How long to look [default: 5 on the internet, otherwise 2]
        #[arg(long, value_name = "SECONDS", value_parser = wait)]
        wait: Option<Duration>,
    },
    /// Join the fullest open room that has space, or host a public one if there is none
    Quick {
        #[command(flatten)]
        player: PlayerArgs,
        #[command(flatten)]
        game: MatchArgs,
    },
    /// Play bots against each other as fast as possible, and show how each did
    Simulate(SimulateArgs),
    /// Play a recorded match
    Replay {
        /// A .bankshot file
        file: PathBuf,
        /// Open no window, and print what happened
        #[arg(long)]
        headless: bool,
    },
    /// Print the path of one shot through an empty map
    Trace(TraceArgs),
    /// Report every problem in content files
    Check {
        /// Packs or single files [default: all content that the game would load]
        paths: Vec<PathBuf>,
    },
    /// Open the map editor
    Edit {
        /// A map's file, which need not exist yet, or its id [default: choose in the window]
        #[arg(value_name = "FILE-OR-ID")]
        map: Option<PathBuf>,
    },
    /// List, play, render and plot sounds and music, or tweak them in the studio
    #[command(subcommand)]
    Sound(SoundCommand),
    /// Print the JSON Schema of a kind of file, for a text editor
    Schema {
        #[arg(value_parser = FileKind::parser(), ignore_case = true)]
        kind: FileKind,
    },
    /// Write the shipped content out with its schemas, as a start for a pack
    Export {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Check a map, a zip or a folder, and put it among your packs
    Install {
        /// It may also be a share code. With `-`, one is read from standard input
        file: PathBuf,
    },
    /// Check a pack, and zip it
    Pack {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The zip to write
        #[arg(short, long, value_name = "FILE.zip")]
        output: PathBuf,
    },
    /// Print the share code of a map, a mode, a weapon or a card, with all that it needs
    Share {
        /// A map's id, a file, or an id after its kind's folder, such as modes/duel
        #[arg(value_name = "ID-OR-FILE")]
        what: String,
        /// Print a link in place of the code
        #[arg(long)]
        link: bool,
    },
    /// Show what a share code holds, to play it or to keep it
    Open {
        /// The code or its link. Text around it does no harm
        #[arg(required = true, value_name = "CODE")]
        code: Vec<String>,
    },
    /// Check graphics, sound, pads, folders and the network, and say what to do about each
    Doctor {
        /// How the command asks a copy of itself to open a window
        #[arg(long, hide = true)]
        probe_graphics: bool,
    },
    /// Print the script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Debug, Args)]
pub(crate) struct HostArgs {
    /// Your name
    #[arg(long, conflicts_with = "headless")]
    pub(crate) name: Option<String>,
    /// Open no window and take no seat
    #[arg(long)]
    pub(crate) headless: bool,
    /// Also write the ticket to this file
    #[arg(long, value_name = "FILE")]
    pub(crate) ticket_file: Option<PathBuf>,
    /// Close the room once everyone has this many results
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub(crate) matches: Option<u32>,
    /// The UDP port to listen on [default: one from a headless host's key, else any]
    #[arg(long, value_name = "N")]
    pub(crate) port: Option<u16>,
    /// How many rooms to hold; more than one needs --headless
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=MAX_ROOMS as i64))]
    pub(crate) rooms: u32,
    /// A room code of your own, of 4 to 24 letters and digits
    #[arg(long, value_parser = RoomCode::chosen)]
    pub(crate) code: Option<RoomCode>,
    /// List the room nowhere, so that only its ticket or code lets anyone in. This is the default
    #[arg(long, conflicts_with_all = ["local", "public"])]
    pub(crate) private: bool,
    /// List the room for the local network, and let anyone there in
    #[arg(long, conflicts_with_all = ["private", "public"])]
    pub(crate) local: bool,
    /// List the room for everyone, and let anyone in
    #[arg(long, conflicts_with_all = ["private", "local"])]
    pub(crate) public: bool,
    /// What the room is listed as
    #[arg(long, value_name = "NAME")]
    pub(crate) room_name: Option<String>,
    /// The maps that follow each other, starting with the first [default: all]
    #[arg(long, value_name = "ID[,ID…]", value_delimiter = ',')]
    pub(crate) rotation: Vec<String>,
    /// Give no player the host's controls
    #[arg(long)]
    pub(crate) no_leader: bool,
    /// A message of the day, of up to 200 characters, for each person who comes
    #[arg(long, value_name = "TEXT", value_parser = announcement)]
    pub(crate) motd: Option<String>,
    /// Print what the players say, team chat included
    #[arg(long)]
    pub(crate) log_chat: bool,
    /// Serve /metrics for Prometheus, and /healthz, on an address such as 127.0.0.1:9560
    #[arg(long, value_name = "ADDR", value_parser = listening_address)]
    pub(crate) metrics: Option<SocketAddr>,
    /// Record the matches in this folder, where none is ever deleted [default: among your replays]
    #[arg(long, value_name = "DIR")]
    pub(crate) record: Option<PathBuf>,
    /// Read these flags from a TOML file; those given here win
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    #[arg(skip)]
    pub(crate) file: Option<HostFile>,
    #[command(flatten)]
    pub(crate) game: MatchArgs,
}

#[derive(Debug, Args)]
pub(crate) struct AdminArgs {
    #[command(subcommand)]
    pub(crate) action: Action,
    /// Only this room [default: all]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub(crate) room: Option<u32>,
    /// Which host, if several run from this home. They are numbered from 1 as they start
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub(crate) host: Option<u32>,
}

#[derive(Debug, Args)]
pub(crate) struct PlayerArgs {
    /// Your name
    #[arg(long)]
    pub(crate) name: Option<String>,
    /// Open no window
    #[arg(long)]
    pub(crate) headless: bool,
    /// Let a bot of this skill ready, play and vote for you
    #[arg(long, value_name = "SKILL")]
    pub(crate) autopilot: Option<String>,
    /// Leave after this many results
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub(crate) matches: Option<u32>,
}

#[derive(Debug, Args)]
pub(crate) struct SimulateArgs {
    /// How many matches
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    pub(crate) matches: u32,
    /// Record the matches in this folder
    #[arg(long, value_name = "DIR")]
    pub(crate) record: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) game: MatchArgs,
}

#[derive(Debug, Args)]
pub(crate) struct TraceArgs {
    /// The map, or `random-N` for a generated one [default: crossfire]
    #[arg(long, value_name = "ID-OR-FILE")]
    pub(crate) map: Option<String>,
    /// The weapon, whose spread is left out [default: blaster]
    #[arg(long, value_name = "ID")]
    pub(crate) weapon: Option<String>,
    /// Where the shot starts, in meters from the arena's center
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = point)]
    pub(crate) from: Vec2,
    /// Its direction, counterclockwise from +x
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = finite)]
    pub(crate) angle: f64,
    /// The seconds of play after which it leaves, among walls that move
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, value_parser = seconds_of_play)]
    pub(crate) at: f32,
}

fn seconds_of_play(text: &str) -> Result<f32, String> {
    let (seconds, most) = (finite(text)?, bankshot_content::MAX_CLOCK_SECONDS);
    let is_in_match = (0.0..=most.into()).contains(&seconds);
    if is_in_match { Ok(seconds as f32) } else { Err(format!("use a number from 0 to {most}")) }
}

fn point(text: &str) -> Result<Vec2, String> {
    let (x, y) =
        text.split_once(',').ok_or("write two numbers with a comma between, like -3,2.5")?;
    let point = Vec2::new(finite(x)? as f32, finite(y)? as f32);
    if point.is_finite() { Ok(point) } else { Err("that is outside any arena".to_owned()) }
}

/// With no address before the colon it is every interface's, as for Prometheus itself.
fn listening_address(text: &str) -> Result<SocketAddr, &'static str> {
    let address = match text.trim().split_once(':') {
        Some(("", port)) => format!("0.0.0.0:{port}").parse(),
        Some(("localhost", port)) => format!("127.0.0.1:{port}").parse(),
        _ => text.trim().parse(),
    };
    address.map_err(|_| "write an IP address and a port, like 127.0.0.1:9560")
}

fn wait(text: &str) -> Result<Duration, String> {
    let seconds = Some(finite(text)?).filter(|seconds| (0.0..=600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "use 0 to 600".to_owned())
}
