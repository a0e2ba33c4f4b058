//! `host --config FILE`: the host's flags, written as TOML.

#[cfg(test)]
mod tests;
mod values;

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use bankshot_content::{
    Content, Kind, MAX_CLOCK_SECONDS, MAX_FILE_BYTES, MAX_SEATS, Problem, Problems, SourceFile,
    nearest, read_text, syntax_fix,
};
use bankshot_discovery::{MAX_ROOMS, RoomCode};
use bankshot_link::{Network, Region, RelayUrl, Ticket};
use bankshot_rules::SPEED_PERCENT;
use bankshot_setup::{
    MatchArgs, NetArgs, WebBuildUrl,
    flags::{self, MAX_LAG_MS},
};
use clap::{Arg, ArgMatches, Command, CommandFactory, parser::ValueSource};
use serde::Deserialize;
use toml::{
    Spanned,
    de::{DeTable, Deserializer},
};

use self::values::{Text, code, ids, list, loss, parsed, whole};
use crate::cli::{self, Cli, HostArgs};

const SEATS: u64 = MAX_SEATS as u64;
const SLOWEST: u64 = *SPEED_PERCENT.start() as u64;
const FASTEST: u64 = *SPEED_PERCENT.end() as u64;
const ANY: u64 = u32::MAX as u64;
/// Of the keys in each group, one at most may be set.
const RIVALS: [&[&str]; 2] = [&["private", "local", "public"], &["name", "headless"]];

/// One field for each flag of `host`, which says what it means.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct HostConfig {
    #[serde(deserialize_with = "parsed")]
    name: Option<String>,
    headless: bool,
    #[serde(deserialize_with = "parsed")]
    ticket_file: Option<PathBuf>,
    #[serde(deserialize_with = "whole::<_, _, 1, ANY>")]
    matches: Option<u32>,
    #[serde(deserialize_with = "whole::<_, _, 0, 65535>")]
    port: Option<u16>,
    #[serde(deserialize_with = "whole::<_, _, 1, { MAX_ROOMS as u64 }>")]
    rooms: Option<u32>,
    #[serde(deserialize_with = "code")]
    code: Option<RoomCode>,
    private: bool,
    local: bool,
    public: bool,
    #[serde(deserialize_with = "parsed")]
    room_name: Option<String>,
    #[serde(deserialize_with = "ids")]
    rotation: Vec<String>,
    no_leader: bool,
    #[serde(deserialize_with = "parsed")]
    record: Option<PathBuf>,

    #[serde(deserialize_with = "parsed")]
    mode: Option<String>,
    #[serde(deserialize_with = "parsed")]
    map: Option<String>,
    #[serde(deserialize_with = "parsed")]
    weapon: Option<String>,
    #[serde(deserialize_with = "whole::<_, _, 0, SEATS>")]
    bots: Option<u8>,
    #[serde(deserialize_with = "ids")]
    skill: Vec<String>,
    #[serde(deserialize_with = "whole::<_, _, 1, { MAX_CLOCK_SECONDS as u64 }>")]
    duration: Option<u32>,
    #[serde(deserialize_with = "whole::<_, _, 0, ANY>")]
    target: Option<u32>,
    kits: bool,
    #[serde(deserialize_with = "whole::<_, _, SLOWEST, FASTEST>")]
    speed: Option<u8>,
    friendly_fire: bool,
    shrinking: bool,
    no_blocking: bool,
    no_pickups: bool,
    #[serde(deserialize_with = "whole::<_, _, 0, SEATS>")]
    min_players: Option<u8>,
    #[serde(deserialize_with = "whole::<_, _, 0, { u64::MAX }>")]
    seed: Option<u64>,

    #[serde(deserialize_with = "parsed")]
    network: Option<Network>,
    #[serde(deserialize_with = "parsed")]
    relay: Option<RelayUrl>,
    relay_cert: Option<Spanned<Text>>,
    #[serde(deserialize_with = "parsed")]
    region: Option<Region>,
    direct: bool,
    #[serde(deserialize_with = "list")]
    peer: Vec<Ticket>,
    #[serde(deserialize_with = "parsed")]
    site: Option<WebBuildUrl>,
    #[serde(deserialize_with = "whole::<_, _, 0, { MAX_LAG_MS as u64 }>")]
    lag: Option<u16>,
    #[serde(deserialize_with = "loss")]
    loss: Option<f32>,

    #[serde(deserialize_with = "list")]
    content: Vec<PathBuf>,
    json: bool,
    #[serde(deserialize_with = "whole::<_, _, 0, ANY>")]
    replay_budget: Option<u32>,
}

/// A config file that has been applied, kept to point at its lines.
#[derive(Clone, Debug)]
pub(crate) struct HostFile {
    source: SourceFile,
    /// The keys that the command line left to the file, and where their values are.
    keys: Keys,
}

impl HostFile {
    /// Fills in what the command line left open, if it is a `host` that names a file. `given` is what
    /// `cli` was made from.
    pub(crate) fn apply_to(cli: &mut Cli, given: &ArgMatches) -> Result<(), Problems> {
        let Some(given) = given.subcommand_matches("host") else { return Ok(()) };
        let Some(path) = given.get_one::<PathBuf>("config") else { return Ok(()) };
        let text = read_text(path, MAX_FILE_BYTES);
        Self::merge(path, &text.map_err(|error| Problems(vec![error.problem(path)]))?, cli, given)
    }

    /// `text` is that of the file at `path`, and `given` is what the command line said to `host`.
    pub(crate) fn merge(
        path: &Path,
        text: &str,
        cli: &mut Cli,
        given: &ArgMatches,
    ) -> Result<(), Problems> {
        let Some(cli::Command::Host(host)) = &mut cli.command else { return Ok(()) };
        // Only its path and text matter.
        let source = SourceFile::new(Kind::Map, "host", text);
        let source = SourceFile { path: Some(path.display().to_string()), ..source };
        let (mut config, keys) = read(&source, given)?;

        let folder = path.parent().unwrap_or(Path::new(""));
        config.resolve_paths(folder);
        if let Some(named) = &config.relay_cert {
            let fix = "name a certificate in PEM form";
            let problem = |cause| Problems(vec![Problem::at(&source, named.span(), cause, fix)]);
            let certificate = flags::read_certificate(&folder.join(&named.get_ref().0));
            cli.net.relay_cert = Some(certificate.map_err(problem)?);
        }
        config.fill_host(host);
        config.fill_match(&mut host.game);
        config.fill_network(&mut cli.net);
        cli.content.extend(config.content);
        cli.json |= config.json;
        cli.replay_budget = config.replay_budget.unwrap_or(cli.replay_budget);
        host.file = Some(Self { source, keys });
        Ok(())
    }

    /// Ids can be checked only once the content is loaded, and the file has a say in which that is.
    pub(crate) fn check_ids(&self, host: &HostArgs, content: &Content) -> Result<(), Problems> {
        let mut problems = Vec::new();
        for (key, span) in &self.keys {
            let ids = match key.as_str() {
                "mode" => host.game.mode.as_slice(),
                "weapon" => host.game.weapon.as_slice(),
                "map" => host.game.map.as_slice(),
                "skill" => &host.game.skill,
                "rotation" => &host.rotation,
                _ => continue,
            };
            problems.extend(ids.iter().filter_map(|id| {
                let unknown = match key.as_str() {
                    "mode" => content.modes.find(id).err()?.to_string(),
                    "weapon" => content.weapons.find(id).err()?.to_string(),
                    "skill" => content.skills.find(id).err()?.to_string(),
                    _ => bankshot_setup::find_map(content, id).err()?.to_string(),
                };
                let start = self.source.text[span.clone()].find(id.as_str());
                let start = start.map(|offset| span.start + offset);
                let span = start.map_or(span.clone(), |start| start..start + id.len());
                let fix = "use a known id, or name the pack that has this one with `content`";
                Some(Problem::at(&self.source, span, unknown, fix))
            }));
        }
        if problems.is_empty() { Ok(()) } else { Err(Problems::sorted(problems)) }
    }
}

impl HostConfig {
    /// Paths are relative to the file's `folder`.
    fn resolve_paths(&mut self, folder: &Path) {
        let paths = self.ticket_file.iter_mut().chain(&mut self.record).chain(&mut self.content);
        paths.for_each(|path| *path = folder.join(&path));
        if let Some(map) = self.map.as_mut().filter(|map| bankshot_setup::is_path(map)) {
            *map = folder.join(&map).display().to_string();
        }
    }

    fn fill_host(&mut self, host: &mut HostArgs) {
        fill(&mut host.name, &mut self.name);
        fill(&mut host.ticket_file, &mut self.ticket_file);
        fill(&mut host.matches, &mut self.matches);
        fill(&mut host.port, &mut self.port);
        fill(&mut host.code, &mut self.code);
        fill(&mut host.room_name, &mut self.room_name);
        fill(&mut host.record, &mut self.record);
        host.rooms = self.rooms.unwrap_or(host.rooms);
        host.rotation.append(&mut self.rotation);
        host.headless |= self.headless;
        host.private |= self.private;
        host.local |= self.local;
        host.public |= self.public;
        host.no_leader |= self.no_leader;
    }

    fn fill_match(&mut self, game: &mut MatchArgs) {
        fill(&mut game.mode, &mut self.mode);
        fill(&mut game.map, &mut self.map);
        fill(&mut game.weapon, &mut self.weapon);
        fill(&mut game.bots, &mut self.bots);
        fill(&mut game.duration, &mut self.duration);
        fill(&mut game.target, &mut self.target);
        fill(&mut game.speed, &mut self.speed);
        fill(&mut game.min_players, &mut self.min_players);
        fill(&mut game.seed, &mut self.seed);
        game.skill.append(&mut self.skill);
        game.kits |= self.kits;
        game.friendly_fire |= self.friendly_fire;
        game.shrinking |= self.shrinking;
        game.no_blocking |= self.no_blocking;
        game.no_pickups |= self.no_pickups;
    }

    fn fill_network(&mut self, net: &mut NetArgs) {
        fill(&mut net.relay, &mut self.relay);
        fill(&mut net.region, &mut self.region);
        fill(&mut net.site, &mut self.site);
        net.network = self.network.unwrap_or(net.network);
        net.lag = self.lag.unwrap_or(net.lag);
        net.loss = self.loss.unwrap_or(net.loss);
        net.peer.append(&mut self.peer);
        net.direct |= self.direct;
    }
}

/// The file has no key by now that the command line gave, so what it replaces is only a default or
/// an environment variable.
fn fill<T>(flag: &mut Option<T>, key: &mut Option<T>) {
    *flag = key.take().or(flag.take());
}

type Keys = Vec<(String, Range<usize>)>;

/// The file, less the keys that the command line overrules. Each key is read by itself first, so that
/// every mistake is reported at once.
fn read(source: &SourceFile, given: &ArgMatches) -> Result<(HostConfig, Keys), Problems> {
    let table = DeTable::parse(&source.text).map_err(|error| {
        let span = error.span().unwrap_or(0..0);
        let number = source.text.get(..span.start).unwrap_or_default().matches('\n').count();
        let fix = syntax_fix(source.text.lines().nth(number).unwrap_or_default());
        Problems(vec![Problem::at(source, span, error.message(), fix)])
    })?;
    let mut entries: Vec<_> = table.into_inner().into_iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);

    let flags = host_flags();
    let flag_of = |name: &str| flags.iter().find(|flag| flag.get_long() == Some(name));
    let is_given = |name: &str| {
        let source = flag_of(name).and_then(|flag| given.value_source(flag.get_id().as_str()));
        source == Some(ValueSource::CommandLine)
    };
    let (mut kept, mut keys, mut problems) = (DeTable::new(), Keys::new(), Vec::new());
    for (key, value) in entries {
        let name = key.get_ref().replace('_', "-");
        let Some(flag) = flag_of(&name) else {
            let fix = match nearest(&name, flags.iter().filter_map(Arg::get_long)) {
                Some(known) => format!("did you mean `{known}`?"),
                None => "the keys are the flags that `bankshot host --help` lists".to_owned(),
            };
            let message = format!("unknown key `{}`", key.get_ref());
            problems.push(Problem::at(source, key.span(), message, fix));
            continue;
        };
        let (span, is_off) = (value.span(), value.get_ref().as_bool() == Some(false));
        let entry = (Spanned::new(key.span(), name.clone().into()), value);
        let rivals = RIVALS.into_iter().find(|group| group.contains(&&*name)).unwrap_or_default();
        if let Err(error) = typed(DeTable::from_iter([entry.clone()])) {
            let message = format!("bad value for `{name}`: {}", error.message());
            problems.push(Problem::at(source, span, message, fix_for(flag)));
        } else if is_off || is_given(&name) || rivals.iter().any(|rival| is_given(rival)) {
            continue;
        } else if keys.iter().any(|(other, _)| *other == name || rivals.contains(&&**other)) {
            let message = format!("`{name}` repeats or contradicts a key above it");
            problems.push(Problem::at(source, span, message, "keep one of the two"));
        } else {
            kept.extend([entry]);
            keys.push((name, span));
        }
    }
    if !problems.is_empty() {
        return Err(Problems(problems));
    }
    Ok((typed(kept).expect("each of its keys has been read by itself"), keys))
}

fn typed(table: DeTable<'_>) -> Result<HostConfig, toml::de::Error> {
    HostConfig::deserialize(Deserializer::from(Spanned::new(0..0, table)))
}

/// Those that a file can stand in for, the global ones included.
fn host_flags() -> Vec<Arg> {
    let mut cli = Cli::command();
    cli.build();
    let flags = cli.find_subcommand("host").into_iter().flat_map(Command::get_arguments);
    let is_setting = |flag: &&Arg| !matches!(flag.get_long(), None | Some("config" | "help"));
    flags.filter(is_setting).cloned().collect()
}

fn fix_for(flag: &Arg) -> String {
    let help = flag.get_help().map(ToString::to_string).unwrap_or_default();
    match flag.get_action().takes_values() {
        true => format!("correct it, or leave it out. {help}"),
        false => "write true or false, without quotes".to_owned(),
    }
}
