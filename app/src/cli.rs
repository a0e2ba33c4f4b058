//! The command line.

use std::{ffi::OsString, fs::File, io::Read, path::PathBuf, time::Duration};

use bankshot_content::{MAX_CLOCK_SECONDS, MAX_SEATS, Problems};
use bankshot_link::{
    MAX_ROOMS, NetOptions, Network, Region, RelayCertificate, RelayUrl, RoomCode, Ticket,
};
use clap::{Args, CommandFactory, Parser, Subcommand, value_parser};
use glam::Vec2;

use crate::{commands::SoundCommand, host_file::HostFile};

const MAX_CERTIFICATE_BYTES: u64 = 64 * 1024;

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
    #[command(flatten)]
    pub(crate) net: NetArgs,
}

impl Cli {
    /// Parses the program's arguments, and the file that `host --config` names. On a wrong call it
    /// exits, as clap does.
    pub(crate) fn read(mut arguments: Vec<OsString>) -> Result<Self, Problems> {
        // This is how a system opens a link.
        let is_link = |it: &OsString| it.to_string_lossy().to_lowercase().starts_with("bankshot:");
        if arguments.get(1).is_some_and(is_link) {
            arguments.insert(1, "join".into());
        }
        let given = Self::command().get_matches_from(&arguments);
        let host = given.subcommand_matches("host");
        let file =
            host.and_then(|host| Some(HostFile::read(host.get_one::<PathBuf>("config")?, host)));
        let file = file.transpose()?;
        arguments.extend(file.iter().flat_map(HostFile::arguments).map(Into::into));
        let mut cli = Self::parse_from(arguments);
        if let Some(Command::Host(args)) = &mut cli.command {
            args.file = file;
        }
        Ok(cli)
    }
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Play against bots, offline
    Practice(PracticeArgs),
    /// Host a room, and print the ticket and code that friends join with
    Host(Box<HostArgs>),
    /// Join a room
    Join(JoinArgs),
    /// List the open rooms: those on the local network, and the public ones
    Rooms {
        /// How long to look [default: 5 on the internet, otherwise 2]
        #[arg(long, value_name = "SECONDS", value_parser = wait)]
        wait: Option<Duration>,
    },
    /// Join the fullest open room that has space, or host a public one if there is none
    Quick(QuickArgs),
    /// Play bots against each other as fast as possible, and show how each did
    Simulate(SimulateArgs),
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
    /// Write the shipped content out, as a start for a pack
    Export {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "Match")]
pub(crate) struct MatchArgs {
    /// The mode [default: deathmatch]
    #[arg(long, value_name = "ID")]
    pub(crate) mode: Option<String>,
    /// The map [default: the mode's own, or crossfire]
    #[arg(long, value_name = "ID-OR-FILE")]
    pub(crate) map: Option<String>,
    /// The starting weapon [default: blaster]
    #[arg(long, value_name = "ID")]
    pub(crate) weapon: Option<String>,
    /// How many bots [default: 3 in practice and quick, 4 in simulate, none when hosting; in collapse,
    /// one player in all]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=MAX_SEATS as i64))]
    pub(crate) bots: Option<u8>,
    /// The bots' skills, dealt to them in turn [default: normal]
    #[arg(long, value_name = "ID[,ID…]", value_delimiter = ',')]
    pub(crate) skill: Vec<String>,
    /// The length of a match [default: the mode's]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..=i64::from(MAX_CLOCK_SECONDS)))]
    pub(crate) duration: Option<u32>,
    /// The score that ends a match early, or 0 for none [default: the mode's]
    #[arg(long, value_name = "POINTS")]
    pub(crate) target: Option<u32>,
    /// Let each player choose a kit of weapons, in place of the starting one
    #[arg(long)]
    pub(crate) kits: bool,
    /// The game's speed, from 25 to 200 [default: 100]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(speed_percents()))]
    pub(crate) speed: Option<u8>,
    /// Let shots hurt teammates
    #[arg(long)]
    pub(crate) friendly_fire: bool,
    /// Have the walls close in, as they do in collapse
    #[arg(long)]
    pub(crate) shrinking: bool,
    /// Let orbs pass through each other
    #[arg(long)]
    pub(crate) no_blocking: bool,
    /// Leave out power-ups and weapon pickups
    #[arg(long)]
    pub(crate) no_pickups: bool,
    /// How many people the lobby waits for [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=MAX_SEATS as i64))]
    pub(crate) min_players: Option<u8>,
    /// Fixes spawns, pickups and the bots' choices [default: random]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
}

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Network")]
pub(crate) struct NetArgs {
    /// How far to reach: internet, lan or loopback
    #[arg(long, global = true, env = "BANKSHOT_NETWORK", default_value = "internet")]
    pub(crate) network: Network,
    /// Use this relay, and contact no other server
    #[arg(long, global = true, value_name = "URL")]
    pub(crate) relay: Option<RelayUrl>,
    /// Trust this certificate too, for a relay that signs its own
    #[arg(long, global = true, value_name = "FILE", value_parser = certificate)]
    pub(crate) relay_cert: Option<RelayCertificate>,
    /// The public relay to use: nearest, us-east, us-west, europe or asia [default: nearest]
    #[arg(long, global = true, value_name = "ID")]
    pub(crate) region: Option<Region>,
    /// A public room through which to find the others; may be repeated
    #[arg(long, global = true, value_name = "TICKET")]
    pub(crate) peer: Vec<Ticket>,
    /// Add this much round trip to your own connection, to feel a bad one
    #[arg(long, global = true, value_name = "MS", default_value_t = 0, value_parser = value_parser!(u16).range(..=1000))]
    pub(crate) lag: u16,
    /// Lose this share of your own packets, each way
    #[arg(long, global = true, value_name = "PERCENT", default_value_t = 0.0, value_parser = percent)]
    pub(crate) loss: f32,
}

impl NetArgs {
    pub(crate) fn options(&self, port: Option<u16>) -> NetOptions {
        NetOptions {
            network: self.network,
            relay: self.relay.clone(),
            relay_certificate: self.relay_cert.clone(),
            region: self.region.unwrap_or_default(),
            peers: self.peer.clone(),
            port,
        }
    }
}

#[derive(Debug, Args)]
pub(crate) struct PracticeArgs {
    /// Your name
    #[arg(long)]
    pub(crate) name: Option<String>,
    #[command(flatten)]
    pub(crate) game: MatchArgs,
}

#[derive(Debug, Args)]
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
    /// List the room for everyone, and not only on the local network
    #[arg(long, conflicts_with = "private")]
    pub(crate) public: bool,
    /// List the room nowhere, so that only its ticket or code lets anyone in
    #[arg(long, conflicts_with = "public")]
    pub(crate) private: bool,
    /// What the room is listed as
    #[arg(long, value_name = "NAME")]
    pub(crate) room_name: Option<String>,
    /// The maps that follow each other, starting with the first [default: all]
    #[arg(long, value_name = "ID[,ID…]", value_delimiter = ',')]
    pub(crate) rotation: Vec<String>,
    /// Give no player the host's controls
    #[arg(long)]
    pub(crate) no_leader: bool,
    /// Read these flags from a TOML file; those given here win
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    #[arg(skip)]
    pub(crate) file: Option<HostFile>,
    #[command(flatten)]
    pub(crate) game: MatchArgs,
}

#[derive(Debug, Args)]
pub(crate) struct JoinArgs {
    /// The room's ticket, link or code. Text around a ticket does no harm
    #[arg(required = true, value_name = "TICKET-OR-CODE")]
    pub(crate) invite: Vec<String>,
    #[command(flatten)]
    pub(crate) player: PlayerArgs,
}

#[derive(Debug, Args)]
pub(crate) struct QuickArgs {
    #[command(flatten)]
    pub(crate) player: PlayerArgs,
    #[command(flatten)]
    pub(crate) game: MatchArgs,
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
    #[command(flatten)]
    pub(crate) game: MatchArgs,
}

#[derive(Debug, Args)]
pub(crate) struct TraceArgs {
    /// The map [default: crossfire]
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
}

fn finite(text: &str) -> Result<f64, String> {
    let number = text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    number.ok_or_else(|| format!("{text:?} is not a finite number"))
}

fn point(text: &str) -> Result<Vec2, String> {
    let (x, y) =
        text.split_once(',').ok_or("write two numbers with a comma between, like -3,2.5")?;
    let point = Vec2::new(finite(x)? as f32, finite(y)? as f32);
    point.is_finite().then_some(point).ok_or_else(|| "that is outside any arena".to_owned())
}

fn wait(text: &str) -> Result<Duration, String> {
    let seconds = Some(finite(text)?).filter(|seconds| (0.0..=600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "use 0 to 600".to_owned())
}

fn certificate(path: &str) -> Result<RelayCertificate, String> {
    let mut pem = Vec::new();
    let read = File::open(path).and_then(|it| it.take(MAX_CERTIFICATE_BYTES).read_to_end(&mut pem));
    read.map_err(|error| format!("cannot read it: {error}"))?;
    RelayCertificate::from_pem(&pem).map_err(|error| error.to_string())
}

fn percent(text: &str) -> Result<f32, String> {
    let percent = finite(text.trim_end_matches('%'))?;
    (0.0..=90.0)
        .contains(&percent)
        .then_some(percent as f32)
        .ok_or_else(|| "use 0 to 90".to_owned())
}

fn speed_percents() -> std::ops::RangeInclusive<i64> {
    let (least, most) = bankshot_rules::SPEED_PERCENT.into_inner();
    least.into()..=most.into()
}
