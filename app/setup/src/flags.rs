//! The flags of a match and of the network, which a command line and a page's address both give.

use std::{fs::File, io::Read};

use bankshot_content::{MAX_CLOCK_SECONDS, MAX_FIRST_TO, MAX_SEATS, decode_text};
use bankshot_link::{NetOptions, Network, Region, RelayCertificate, RelayUrl, Ticket};
use clap::{Args, value_parser};

use crate::WebBuildUrl;

pub const MAX_LAG_MS: u16 = 1000;
pub const MAX_LOSS_PERCENT: f32 = 90.0;
const MAX_CERTIFICATE_BYTES: u64 = 64 * 1024;

#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "Match")]
pub struct MatchArgs {
    /// The mode [default: deathmatch]
    #[arg(long, value_name = "ID")]
    pub mode: Option<String>,
    /// The map, or `random` or `random-N` for a generated one [default: the mode's own, or crossfire]
    #[arg(long, value_name = "ID-OR-FILE")]
    pub map: Option<String>,
    /// The starting weapon [default: blaster]
    #[arg(long, value_name = "ID")]
    pub weapon: Option<String>,
    /// How many bots [default: 3 in practice and quick, 4 in simulate, none when hosting; in collapse,
    /// one player in all]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=MAX_SEATS as i64))]
    pub bots: Option<u8>,
    /// The bots' skills, dealt to them in turn [default: normal]
    #[arg(long, value_name = "ID[,ID…]", value_delimiter = ',')]
    pub skill: Vec<String>,
    /// The length of a match, or of each round [default: the mode's]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..=i64::from(MAX_CLOCK_SECONDS)))]
    pub duration: Option<u32>,
    /// The score that ends a match early, or 0 for none [default: the mode's]
    #[arg(long, value_name = "POINTS")]
    pub target: Option<u32>,
    /// Play rounds until someone has won this many [default: the mode's]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(MAX_FIRST_TO)))]
    pub first_to: Option<u8>,
    /// Play on while the score is level when the time is up
    #[arg(long)]
    pub sudden_death: bool,
    /// Play a party: short matches in different modes, with points by place
    #[arg(long, conflicts_with_all = ["mode", "map", "duration", "target", "first_to"])]
    pub party: bool,
    /// Switch deflecting off
    #[arg(long)]
    pub no_deflect: bool,
    /// Let each player choose a kit of weapons, in place of the starting one
    #[arg(long)]
    pub kits: bool,
    /// The game's speed, from 25 to 200 [default: 100]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(speed_percents()))]
    pub speed: Option<u8>,
    /// Let shots hurt teammates
    #[arg(long)]
    pub friendly_fire: bool,
    /// Have the walls close in, as they do in collapse
    #[arg(long)]
    pub shrinking: bool,
    /// Let orbs pass through each other
    #[arg(long)]
    pub no_blocking: bool,
    /// Leave out power-ups and weapon pickups
    #[arg(long)]
    pub no_pickups: bool,
    /// How many people the lobby waits for [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=MAX_SEATS as i64))]
    pub min_players: Option<u8>,
    /// Fixes spawns, pickups and the bots' choices [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Network")]
pub struct NetArgs {
    /// How far to reach: internet, lan or loopback
    #[arg(long, global = true, env = "BANKSHOT_NETWORK", default_value = "internet")]
    pub network: Network,
    /// Use this relay, and contact no other server
    #[arg(long, global = true, value_name = "URL")]
    pub relay: Option<RelayUrl>,
    /// Trust this certificate too, for a relay that signs its own
    #[arg(long, global = true, value_name = "FILE", value_parser = certificate)]
    pub relay_cert: Option<RelayCertificate>,
    /// The public relay to use: nearest, us-east, us-west, europe or asia [default: nearest]
    #[arg(long, global = true, value_name = "ID")]
    pub region: Option<Region>,
    /// Allow direct paths to strangers, for a lower ping. They then see your address
    #[arg(long, global = true)]
    pub direct: bool,
    /// A public room through which to find the others; may be repeated
    #[arg(long, global = true, value_name = "TICKET")]
    pub peer: Vec<Ticket>,
    /// Where the web build is published, so that your room's link opens in any browser
    #[arg(long, global = true, env = "BANKSHOT_SITE", value_name = "URL")]
    pub site: Option<WebBuildUrl>,
    /// Add this much round trip to your own connection, to feel a bad one
    #[arg(long, global = true, value_name = "MS", default_value_t = 0, value_parser = value_parser!(u16).range(..=i64::from(MAX_LAG_MS)))]
    pub lag: u16,
    /// Lose this share of your own packets, each way
    #[arg(long, global = true, value_name = "PERCENT", default_value_t = 0.0, value_parser = percent)]
    pub loss: f32,
}

impl NetArgs {
    pub fn options(&self, port: Option<u16>) -> NetOptions {
        NetOptions {
            network: self.network,
            relay: self.relay.clone(),
            relay_certificate: self.relay_cert.clone(),
            region: self.region.unwrap_or_default(),
            allows_direct: self.direct,
            peers: self.peer.clone(),
            port,
        }
    }
}

pub fn finite(text: &str) -> Result<f64, String> {
    let number = text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    number.ok_or_else(|| format!("{text:?} is not a finite number"))
}

/// It may come through a pipe.
pub fn certificate(path: &str) -> Result<RelayCertificate, String> {
    let mut pem = Vec::new();
    let read = File::open(path).and_then(|it| it.take(MAX_CERTIFICATE_BYTES).read_to_end(&mut pem));
    read.map_err(|error| format!("cannot read it: {error}"))?;
    let pem = decode_text(&pem).map_err(|error| error.to_string())?;
    RelayCertificate::from_pem(pem.as_bytes()).map_err(|error| error.to_string())
}

fn percent(text: &str) -> Result<f32, String> {
    let percent = finite(text.trim_end_matches('%'))?;
    let is_allowed = (0.0..=MAX_LOSS_PERCENT.into()).contains(&percent);
    if is_allowed { Ok(percent as f32) } else { Err(format!("use 0 to {MAX_LOSS_PERCENT}")) }
}

fn speed_percents() -> std::ops::RangeInclusive<i64> {
    let (least, most) = bankshot_content::SPEED_PERCENT.into_inner();
    least.into()..=most.into()
}
