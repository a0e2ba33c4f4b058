//! `host --config FILE`: the host's flags, written as TOML.
//!
//! Each key is a flag's name and its value goes through that flag's own parser, so the file and
//! the command line cannot drift apart.

use std::{error::Error, ops::Range, path::Path};

use bankshot_content::{Content, Kind, Problem, Problems, SourceFile, nearest, read_file};
use clap::{Arg, ArgAction, ArgMatches, Command, CommandFactory, parser::ValueSource};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::{cli::Cli, setup};

const MAX_LIST: usize = 256;

#[derive(Clone, Debug)]
pub(crate) struct HostFile {
    source: SourceFile,
    /// The values that the command line left to the file.
    values: Vec<Value>,
}

/// One use of a flag.
#[derive(Clone, Debug)]
struct Value {
    flag: String,
    /// A switch has none.
    text: Option<String>,
    span: Range<usize>,
}

impl Value {
    fn argument(&self) -> String {
        let Self { flag, text, .. } = self;
        text.as_ref().map_or_else(|| format!("--{flag}"), |text| format!("--{flag}={text}"))
    }
}

impl HostFile {
    /// `given` is what the command line said to `host`, which wins.
    pub(crate) fn read(path: &Path, given: &ArgMatches) -> Result<Self, Problems> {
        // Content's reader, for its size limit and encodings. Nothing here looks at the kind.
        let source = read_file(path, Some(Kind::Map)).map_err(|problem| Problems(vec![problem]))?;
        Self::parse(source, path.parent().unwrap_or(Path::new("")), given)
    }

    /// Paths are relative to `folder`.
    pub(crate) fn parse(
        source: SourceFile,
        folder: &Path,
        given: &ArgMatches,
    ) -> Result<Self, Problems> {
        let mut cli = Cli::command();
        cli.build();
        let host = cli.find_subcommand("host").expect("there is a host command");
        let mut reader = Reader { source: &source, folder, host, problems: Vec::new() };

        let table = DeTable::parse(&source.text).map_err(|error| {
            let fix = "write one `key = value` a line, with text in quotes";
            Problems(vec![Problem::at(&source, error.span().unwrap_or(0..0), error.message(), fix)])
        })?;
        let is_given = |flag: &Arg| {
            given.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        let mut values = Vec::new();
        for (key, value) in table.get_ref() {
            let Some(flag) = reader.flag(key.get_ref(), key.span()) else { continue };
            let read = reader.values(flag, value);
            if !is_given(flag) && !host.get_arg_conflicts_with(flag).into_iter().any(is_given) {
                values.extend(read);
            }
        }
        if reader.problems.is_empty() {
            reader.check_together(&values);
        }
        let problems = reader.problems;
        if problems.is_empty() {
            Ok(Self { source, values })
        } else {
            Err(Problems::sorted(problems))
        }
    }

    /// What to add to the command line.
    pub(crate) fn arguments(&self) -> impl Iterator<Item = String> {
        self.values.iter().map(Value::argument)
    }

    /// Ids can be checked only once the content is loaded, and the file has a say in which that is.
    pub(crate) fn check_ids(&self, content: &Content) -> Result<(), Problems> {
        let problem = |Value { flag, text, span }: &Value| {
            let id = text.as_deref()?;
            let unknown = match flag.as_str() {
                "mode" => content.modes.find(id).err()?.to_string(),
                "weapon" => content.weapons.find(id).err()?.to_string(),
                "skill" => content.skills.find(id).err()?.to_string(),
                "map" | "rotation" => setup::find_map(content, id).err()?.to_string(),
                _ => return None,
            };
            let fix = "use a known id, or name the pack that has this one with `content`";
            Some(Problem::at(&self.source, span.clone(), unknown, fix))
        };
        let problems: Vec<_> = self.values.iter().filter_map(problem).collect();
        if problems.is_empty() { Ok(()) } else { Err(Problems::sorted(problems)) }
    }
}

struct Reader<'a> {
    source: &'a SourceFile,
    /// What paths are relative to.
    folder: &'a Path,
    host: &'a Command,
    problems: Vec<Problem>,
}

impl<'a> Reader<'a> {
    fn complain(&mut self, span: Range<usize>, message: impl Into<String>, fix: impl Into<String>) {
        self.problems.push(Problem::at(self.source, span, message, fix));
    }

    fn flag(&mut self, key: &str, span: Range<usize>) -> Option<&'a Arg> {
        let is_setting = |flag: &&Arg| !matches!(flag.get_long(), None | Some("config" | "help"));
        let flags: Vec<_> = self.host.get_arguments().filter(is_setting).collect();
        let name = key.replace('_', "-");
        let found = flags.iter().find(|flag| flag.get_long() == Some(&name)).copied();
        if found.is_none() {
            let fix = match nearest(&name, flags.iter().filter_map(|flag| flag.get_long())) {
                Some(known) => format!("did you mean `{known}`?"),
                None => "the keys are the flags that `bankshot host --help` lists".to_owned(),
            };
            self.complain(span, format!("unknown key `{key}`"), fix);
        }
        found
    }

    fn values(&mut self, flag: &Arg, value: &Spanned<DeValue>) -> Vec<Value> {
        match value.get_ref() {
            DeValue::Array(items) if items.len() > MAX_LIST => {
                let message = format!("this list is over the limit of {MAX_LIST} values");
                self.complain(value.span(), message, "shorten it");
                Vec::new()
            }
            DeValue::Array(items) if matches!(flag.get_action(), ArgAction::Append) => {
                items.iter().filter_map(|item| self.value(flag, item)).collect()
            }
            _ => self.value(flag, value).into_iter().collect(),
        }
    }

    fn value(&mut self, flag: &Arg, value: &Spanned<DeValue>) -> Option<Value> {
        let (name, span) = (flag.get_long()?, value.span());
        let text = match (value.get_ref(), flag.get_action().takes_values()) {
            (DeValue::Boolean(false), false) => return None,
            (DeValue::Boolean(true), false) => None,
            (DeValue::String(text), true) => Some(self.resolve(flag, text)),
            (DeValue::Integer(number), true) => Some(number.to_string()),
            (DeValue::Float(number), true) => Some(number.to_string()),
            (other, takes_values) => {
                let fix = if takes_values {
                    "write a number, or text in quotes"
                } else {
                    "write true or false"
                };
                self.complain(
                    span,
                    format!("`{name}` cannot be of type {}", other.type_str()),
                    fix,
                );
                return None;
            }
        };
        let value = Value { flag: name.to_owned(), text, span };
        let Err(error) = self.parse(std::slice::from_ref(&value)) else { return Some(value) };
        let cause = error.source().map_or_else(|| error.kind().to_string(), ToString::to_string);
        let help = flag.get_help().map(ToString::to_string).unwrap_or_default();
        self.complain(
            value.span,
            format!("bad value for `{name}`: {cause}"),
            format!("correct it, or leave it out. {help}"),
        );
        None
    }

    fn resolve(&self, flag: &Arg, text: &str) -> String {
        let is_path = match flag.get_value_names().and_then(<[_]>::first).map(|name| name.as_str())
        {
            Some("FILE" | "DIR") => true,
            Some("ID-OR-FILE") => setup::is_path(text),
            _ => false,
        };
        if is_path { self.folder.join(text).display().to_string() } else { text.to_owned() }
    }

    /// Finds the first value that cannot go with those before it.
    fn check_together(&mut self, values: &[Value]) {
        if self.parse(values).is_ok() {
            return;
        }
        let mut values = values.to_vec();
        values.sort_by_key(|value| value.span.start);
        let lengths: Vec<_> = (1..=values.len()).collect();
        let clash =
            &values[lengths.partition_point(|&length| self.parse(&values[..length]).is_ok())];
        let message = format!("`{}` repeats or contradicts a key above it", clash.flag);
        self.complain(clash.span.clone(), message, "keep one of the two");
    }

    fn parse(&self, values: &[Value]) -> Result<ArgMatches, clap::Error> {
        let arguments = values.iter().map(Value::argument);
        self.host.clone().no_binary_name(true).try_get_matches_from(arguments)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use bankshot_link::Network;

    use super::*;
    use crate::cli::{self, HostArgs};

    fn load(path: &Path, flags: &[&str]) -> Result<(HostArgs, Network), Problems> {
        let start = ["bankshot", "host", "--config", path.to_str().unwrap()];
        let cli = Cli::read(start.iter().chain(flags).map(Into::into).collect())?;
        let Some(cli::Command::Host(args)) = cli.command else { unreachable!() };
        args.file.as_ref().unwrap().check_ids(&Content::shipped())?;
        Ok((*args, cli.net.network))
    }

    fn load_text(text: &str, flags: &[&str]) -> Result<(HostArgs, Network), Problems> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("host.toml");
        fs::write(&path, text).unwrap();
        load(&path, flags)
    }

    #[track_caller]
    fn check(text: &str, expected: &[(usize, &str)]) {
        let problems = load_text(text, &[]).unwrap_err().0;
        assert_eq!(problems.len(), expected.len(), "{problems:#?}");
        for (problem, (line, words)) in problems.iter().zip(expected) {
            let shown = problem.to_string();
            assert!(
                shown.contains(&format!("host.toml:{line}:")) && shown.contains(words),
                "{shown}"
            );
        }
    }

    #[test]
    fn the_shipped_example_loads() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("packaging/host.toml");
        let (args, _) = load(&path, &[]).unwrap();
        assert!(args.headless && args.rooms > 1 && args.rotation.len() > 1);
    }

    #[test]
    fn flags_win_over_the_file() {
        let text = "rooms = 3\nport = 4000\npublic = true\nnetwork = 'lan'\nskill = ['normal']\n\
                    ticket_file = 'tickets'";
        let flags = ["--port", "5000", "--private", "--network", "loopback", "--skill", "NORMAL"];
        let (args, network) = load_text(text, &flags).unwrap();
        assert_eq!((args.rooms, args.port, network), (3, Some(5000), Network::Loopback));
        assert!(args.private && !args.public && args.game.skill == ["NORMAL"]);
        assert!(args.ticket_file.unwrap().is_absolute());
    }

    #[test]
    fn every_mistake_has_a_line_and_a_fix() {
        check(
            "romos = 2\nport = 70000\npublic = 'yes'\ncode = 'x'\nbots = [1]",
            &[(1, "`rooms`?"), (2, "65535"), (3, "true or false"), (4, "4 to 24"), (5, "a number")],
        );
        check("public = true\nbots = 1\nprivate = true", &[(3, "contradicts")]);
        check("rotation = [\n'crossfire',\n'nowhere']", &[(3, "crossfire")]);
        check("\nrooms = = 2", &[(2, "key = value")]);
    }
}
