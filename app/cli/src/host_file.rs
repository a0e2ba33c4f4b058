//! `host --config FILE`: the host's flags, written as TOML. Each key is turned into the flag of its
//! name, so a new flag is a key too.

#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, BTreeSet},
    error::Error,
    ffi::OsString,
    ops::Range,
    path::Path,
};

use bankshot_content::SPEED_PERCENT;
use bankshot_content::{
    Content, ContentKind, MAX_CLOCK_SECONDS, MAX_FIRST_TO, MAX_SEATS, Problem, Problems,
    SourceFile, nearest, syntax_fix,
};
use bankshot_discovery::MAX_ROOMS;
use bankshot_link::RelayCertificate;
use bankshot_setup::{MatchArgs, find_map, flags, is_path};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, parser::ValueSource};
use serde::Deserialize;
use toml::{
    Spanned,
    de::{DeTable, DeValue, ValueDeserializer},
};

const MAX_LIST: usize = 256;
/// Of the keys in each group, one at most may be set.
const RIVALS: [&[&str]; 2] = [&["private", "local", "public"], &["name", "headless"]];
/// The flag's parser reads the file that this key names, which may be a pipe and so is read only once.
const CERTIFICATE: &str = "relay-cert";
/// The keys that a reload applies, besides those of the match.
const RELOADED: [&str; 5] = ["content", "rotation", "no-leader", "motd", "log-chat"];

/// A config file that has been read, less the keys that the command line overrules.
#[derive(Clone, Debug)]
pub(crate) struct HostFile {
    /// The call that named it.
    pub(crate) command_line: Vec<OsString>,
    /// What each key adds to that.
    arguments: BTreeMap<String, Vec<String>>,
    pub(crate) certificate: Option<RelayCertificate>,
    source: SourceFile,
    /// Each key, and where its value is.
    keys: Vec<(String, Range<usize>)>,
}

impl HostFile {
    /// `text` is that of the file at `path`, and `given` is what the command line said to `host`. Every
    /// mistake is reported at once.
    pub(crate) fn parse(
        path: &Path,
        text: &str,
        flags: &[Arg],
        given: &ArgMatches,
    ) -> Result<Self, Problems> {
        // Only its path and text matter.
        let source = SourceFile::new(ContentKind::Map, "host", text);
        let source = SourceFile { path: Some(path.display().to_string()), ..source };
        let table = DeTable::parse(&source.text).map_err(|error| {
            let span = error.span().unwrap_or(0..0);
            let number = source.text.get(..span.start).unwrap_or_default().matches('\n').count();
            let fix = syntax_fix(source.text.lines().nth(number).unwrap_or_default());
            Problems(vec![Problem::at(&source, span, error.message(), fix)])
        })?;
        let mut entries: Vec<_> = table.into_inner().into_iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);

        let folder = path.parent().unwrap_or(Path::new(""));
        let flag_of = |name: &str| flags.iter().find(|flag| flag.get_long() == Some(name));
        let is_given = |name: &str| {
            let source = flag_of(name).and_then(|flag| given.value_source(flag.get_id().as_str()));
            source == Some(ValueSource::CommandLine)
        };
        let mut file = Self {
            command_line: Vec::new(),
            arguments: BTreeMap::new(),
            certificate: None,
            source: source.clone(),
            keys: Vec::new(),
        };
        let mut problems = Vec::new();
        for (key, value) in entries {
            let name = key.get_ref().replace('_', "-");
            let Some(flag) = flag_of(&name) else {
                let fix = match nearest(&name, flags.iter().filter_map(Arg::get_long)) {
                    Some(known) => format!("did you mean `{known}`?"),
                    None => "the keys are the flags that `bankshot host --help` lists".to_owned(),
                };
                let message = format!("unknown key `{}`", key.get_ref());
                problems.push(Problem::at(&source, key.span(), message, fix));
                continue;
            };
            let mut report = |message, fix: &str| {
                problems.push(Problem::at(&source, value.span(), message, fix))
            };
            let rivals =
                RIVALS.into_iter().find(|group| group.contains(&&*name)).unwrap_or_default();
            let is_off = value.get_ref().as_bool() == Some(false);
            match values(flag, &value, folder) {
                Err(cause) => report(format!("bad value for `{name}`: {cause}"), &fix_for(flag)),
                Ok(_) if is_off || is_given(&name) || rivals.iter().any(|it| is_given(it)) => {}
                Ok(_) if file.keys.iter().any(|(it, _)| *it == name || rivals.contains(&&**it)) => {
                    let message = format!("`{name}` repeats or contradicts a key above it");
                    report(message, "keep one of the two");
                }
                Ok(values) => {
                    if let Err(cause) = file.add(name, value.span(), values) {
                        report(cause, "name a certificate in PEM form");
                    }
                }
            }
        }
        if problems.is_empty() { Ok(file) } else { Err(Problems(problems)) }
    }

    /// A switch has no `values`. It fails only on a certificate that cannot be read.
    fn add(
        &mut self,
        name: String,
        span: Range<usize>,
        values: Option<Vec<String>>,
    ) -> Result<(), String> {
        if let (CERTIFICATE, Some(path)) = (&*name, &values) {
            self.certificate = Some(flags::certificate(&path[0])?);
        }
        let arguments = match values {
            Some(values) => values.iter().map(|it| format!("--{name}={it}")).collect(),
            None => vec![format!("--{name}")],
        };
        self.arguments.insert(name.clone(), arguments);
        self.keys.push((name, span));
        Ok(())
    }

    pub(crate) fn command_line_with_keys(&self) -> Vec<OsString> {
        let given = self.command_line.iter().filter(|argument| *argument != "--").cloned();
        let keys = self.arguments.iter().filter(|(name, _)| *name != CERTIFICATE);
        given.chain(keys.flat_map(|(_, arguments)| arguments).map(OsString::from)).collect()
    }

    /// The keys that differ from those of the `first` file, and that a running host cannot follow.
    pub(crate) fn keys_needing_restart(&self, first: &Self) -> Vec<String> {
        let game = MatchArgs::augment_args(Command::new("match"));
        let of_match = game.get_arguments().filter_map(Arg::get_long).filter(|&it| it != "seed");
        let reloaded: Vec<_> = of_match.chain(RELOADED).collect();
        let mut keys: BTreeSet<_> = self.arguments.keys().chain(first.arguments.keys()).collect();
        keys.retain(|&key| self.arguments.get(key) != first.arguments.get(key));
        keys.into_iter().filter(|key| !reloaded.contains(&key.as_str())).cloned().collect()
    }

    /// Ids can be checked only once the content is loaded, and the file has a say in which that is.
    pub(crate) fn check_ids(
        &self,
        game: &MatchArgs,
        rotation: &[String],
        content: &Content,
    ) -> Result<(), Problems> {
        let mut problems = Vec::new();
        for (key, span) in &self.keys {
            let ids = match key.as_str() {
                "mode" => game.mode.as_slice(),
                "weapon" => game.weapon.as_slice(),
                "map" => game.map.as_slice(),
                "skill" => &game.skill,
                "rotation" => rotation,
                _ => continue,
            };
            problems.extend(ids.iter().filter_map(|id| {
                let unknown = match key.as_str() {
                    "mode" => content.modes.find(id).err()?.to_string(),
                    "weapon" => content.weapons.find(id).err()?.to_string(),
                    "skill" => content.skills.find(id).err()?.to_string(),
                    _ => find_map(content, id).err()?.to_string(),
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

/// What a key gives its flag, checked by the flag's own parser. Paths are relative to the file's `folder`.
fn values(
    flag: &Arg,
    value: &Spanned<DeValue<'_>>,
    folder: &Path,
) -> Result<Option<Vec<String>>, String> {
    if !flag.get_action().takes_values() {
        let switch = bool::deserialize(ValueDeserializer::from(value.clone()));
        return switch.map(|_| None).map_err(|error| error.message().to_owned());
    }
    let mut texts = texts(value.get_ref(), matches!(flag.get_action(), ArgAction::Append))?;
    if let Some(comma) = flag.get_value_delimiter() {
        texts = texts.iter().flat_map(|it| it.split(comma)).map(|id| id.trim().into()).collect();
    }
    if texts.len() > MAX_LIST {
        return Err(format!("this list is over the limit of {MAX_LIST} values"));
    }
    let name = flag.get_long().unwrap_or_default();
    let kind = flag.get_value_names().map_or("", |names| &names[0]);
    let value = Arg::new("value").value_parser(flag.get_value_parser().clone());
    let mut parser = Command::new("key").no_binary_name(true).arg(value);
    for text in &mut texts {
        if matches!(kind, "FILE" | "DIR") || (name == "map" && is_path(text)) {
            *text = folder.join(&text).display().to_string();
        } else if let Some((least, most)) = number_limits(name) {
            let number = text.trim().parse().ok().filter(|it| (least..=most).contains(it));
            let problem = format!("{text} is not a whole number from {least} to {most}");
            *text = number.ok_or(problem)?.to_string();
        }
        if name != CERTIFICATE
            && let Err(error) = parser.try_get_matches_from_mut(["--", text])
        {
            return Err(error.source().map_or(error.kind().to_string(), ToString::to_string));
        }
    }
    Ok(Some(texts))
}

/// A value may be written as it would be on the command line. So a number can be in quotes, a code that
/// is all digits needs none, and one value serves as a list of one.
fn texts(value: &DeValue<'_>, takes_list: bool) -> Result<Vec<String>, String> {
    let expected = if takes_list { "a list" } else { "a number, or text in quotes" };
    let wrong_type = |found: &str| Err(format!("invalid type: {found}, expected {expected}"));
    let text = match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(it) => {
            i128::from_str_radix(it.as_str(), it.radix()).ok().map(|it| it.to_string())
        }
        DeValue::Float(it) => it.as_str().parse().ok().map(|it: f64| it.to_string()),
        DeValue::Array(items) if takes_list => {
            let items: Result<Vec<_>, _> =
                items.iter().map(|it| texts(it.get_ref(), false)).collect();
            return Ok(items?.concat());
        }
        DeValue::Array(_) => return wrong_type("list"),
        DeValue::Boolean(is_on) => return wrong_type(&format!("boolean `{is_on}`")),
        DeValue::Table(_) | DeValue::Datetime(_) => return wrong_type("map"),
    };
    Ok(vec![text.ok_or("the number is too large")?])
}

/// For a clearer message than the flag's parser gives.
pub(crate) fn number_limits(name: &str) -> Option<(u64, u64)> {
    Some(match name {
        "matches" => (1, u32::MAX.into()),
        "port" => (0, u16::MAX.into()),
        "rooms" => (1, MAX_ROOMS as u64),
        "bots" | "min-players" => (0, MAX_SEATS as u64),
        "duration" => (1, MAX_CLOCK_SECONDS.into()),
        "first-to" => (1, MAX_FIRST_TO.into()),
        "target" | "replay-budget" => (0, u32::MAX.into()),
        "speed" => ((*SPEED_PERCENT.start()).into(), (*SPEED_PERCENT.end()).into()),
        "seed" => (0, u64::MAX),
        "lag" => (0, flags::MAX_LAG_MS.into()),
        _ => return None,
    })
}

fn fix_for(flag: &Arg) -> String {
    let help = flag.get_help().map(ToString::to_string).unwrap_or_default();
    match flag.get_action().takes_values() {
        true => format!("correct it, or leave it out. {help}"),
        false => "write true or false, without quotes".to_owned(),
    }
}
