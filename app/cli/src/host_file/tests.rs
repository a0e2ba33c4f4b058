use std::fs;

use bankshot_discovery::RoomCode;
use bankshot_link::{Endpoint, Identity, Network, RoomId};
use bankshot_setup::NetArgs;

use super::*;
use crate::cli::{self, Cli, HostArgs};

fn read_cli<'a>(flags: impl IntoIterator<Item = &'a str>) -> Result<Cli, Problems> {
    Cli::read(["bankshot", "host"].into_iter().chain(flags).map(Into::into).collect())
}

fn load(path: &Path, flags: &[&str]) -> Result<(HostArgs, NetArgs), Problems> {
    let cli = read_cli(["--config", path.to_str().unwrap()].iter().chain(flags).copied())?;
    let Some(cli::Command::Host(args)) = cli.command else { unreachable!() };
    args.file.as_ref().unwrap().check_ids(&args.game, &args.rotation, &Content::shipped())?;
    Ok((*args, cli.net))
}

fn load_text(text: &str, flags: &[&str]) -> Result<(HostArgs, NetArgs), Problems> {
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
        assert!(shown.contains(&format!("host.toml:{line}:")) && shown.contains(words), "{shown}");
    }
}

#[test]
fn the_shipped_example_loads() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../packaging/host.toml");
    let (args, _) = load(&path, &[]).unwrap();
    assert!(args.headless && args.rooms > 1 && args.rotation.len() > 1);
}

/// A flag that is added to `host` fails this until the file has it too.
#[tokio::test]
async fn each_flag_is_a_key_that_means_the_same_and_has_the_same_limits() {
    let folder = tempfile::tempdir().unwrap();
    let [path, certificate, other] = ["host.toml", "relay.pem", "other.toml"]
        .map(|it| folder.path().join(it).display().to_string());
    fs::write(&certificate, "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n")
        .unwrap();
    let endpoint = Endpoint::bind(&Identity::ephemeral(), &Network::Loopback.into()).await.unwrap();
    let ticket = endpoint.ticket(RoomId::random()).to_string();
    let words = ["lan", "europe", "https://example.org/", "friday night", "5%", &ticket];
    let numbers = [0, 1, 7, 16, 24, 25, 90, 128, 200, 1000, 65_535, 86_400, u64::from(u32::MAX)];
    let numbers = numbers.iter().flat_map(|it| [it.to_string(), (it + 1).to_string()]);
    let numbers: Vec<_> = numbers.collect();

    let meaning = |mut cli: Cli| {
        if let Some(cli::Command::Host(host)) = &mut cli.command {
            (host.config, host.file) = (None, None);
        }
        format!("{cli:?}")
    };
    let usual = meaning(read_cli([]).unwrap());
    for flag in Cli::host_flags() {
        let name = flag.get_long().unwrap();
        let values = match flag.get_value_names().map(|names| names[0].as_str()) {
            _ if !flag.get_action().takes_values() => vec![None],
            Some("FILE" | "DIR") => vec![Some(&*certificate), Some(&*other)],
            Some("N" | "SECONDS" | "POINTS" | "PERCENT" | "MS" | "MB") => {
                numbers.iter().map(|number| Some(&**number)).collect()
            }
            Some("ADDR") => ["127.0.0.1:9560", ":9560", "[::1]:1", "9560"].map(Some).to_vec(),
            _ => words.map(Some).to_vec(),
        };
        let mut has_changed_anything = false;
        for value in values {
            let (argument, line) = match value {
                Some(value) => (format!("--{name}={value}"), format!("{name} = '{value}'")),
                None => (format!("--{name}"), format!("{name} = true")),
            };
            fs::write(&path, &line).unwrap();
            let by_flag = <Cli as clap::Parser>::try_parse_from(["bankshot", "host", &argument]);
            let by_key = read_cli(["--config", &path]).ok().map(meaning);
            // An id that looks like a path is relative to the file.
            if name != "map" || !value.is_some_and(bankshot_setup::is_path) {
                assert_eq!(by_key, by_flag.ok().map(meaning), "{line}");
            }
            has_changed_anything |= by_key.is_some_and(|meaning| meaning != usual);
        }
        assert!(has_changed_anything, "{name}");
    }
    endpoint.close().await;
}

#[test]
fn a_value_may_be_written_as_on_the_command_line_or_as_toml() {
    let text = "port = '4000'\nrooms = 2.0\ncode = 123456\nroom_name = 7\nskill = 'easy, hard'\n\
                rotation = ['foundry', 'cell,pinwheel']\nloss = 2.5\npublic = false\nlocal = true\n\
                seed = 9_007_199_254_740_993";
    let (args, net) = load_text(text, &[]).unwrap();
    assert_eq!((args.port, args.rooms, net.loss), (Some(4000), 2, 2.5));
    assert_eq!((args.code, args.room_name), (RoomCode::chosen("123456").ok(), Some("7".into())));
    assert_eq!(args.game.skill, ["easy", "hard"]);
    assert_eq!(args.rotation, ["foundry", "cell", "pinwheel"]);
    assert!(args.local && !args.public && args.game.seed == Some((1 << 53) + 1));
}

#[test]
fn flags_win_over_the_file() {
    let text = "rooms = 3\nport = 4000\nnetwork = 'lan'\nskill = ['easy']\nticket_file = 'tickets'\n\
                headless = true\nlag = 50\ndirect = true";
    let flags = "--port 5000 --network loopback --skill NORMAL --name Ada --lag 0";
    let (args, net) = load_text(text, &Vec::from_iter(flags.split(' '))).unwrap();
    assert_eq!((args.rooms, args.port), (3, Some(5000)));
    assert_eq!((net.network, net.lag, net.direct), (Network::Loopback, 0, true));
    assert!(!args.headless && args.game.skill == ["NORMAL"]);
    assert!(args.ticket_file.unwrap().is_absolute());
}

#[test]
fn the_command_line_has_the_last_word_on_who_gets_in() {
    let choices = ["private", "local", "public"];
    for (key, flag) in choices.into_iter().flat_map(|key| choices.map(|flag| (key, flag))) {
        let (args, _) = load_text(&format!("{key} = true"), &[&format!("--{flag}")]).unwrap();
        assert_eq!([args.private, args.local, args.public], choices.map(|it| it == flag));
    }
}

#[test]
fn every_mistake_has_a_line_and_a_fix() {
    check(
        "romos = 2\nport = 70000\npublic = 'yes'\ncode = 'x'\nbots = [1]",
        &[(1, "`rooms`?"), (2, "65535"), (3, "true or false"), (4, "4 to 24"), (5, "a number")],
    );
    check("public = true\nbots = 1\nlocal = true", &[(3, "contradicts")]);
    check("room-name = 'a'\nroom_name = 'b'", &[(2, "repeats")]);
    check("rotation = [\n'crossfire',\n'nowhere']", &[(3, "crossfire")]);
    check("\nrooms = = 2", &[(2, "key = value")]);
    check("\nroom-name = “Friday”", &[(2, "straight quotes")]);
    check("\nrelay-cert = 'gone.pem'", &[(2, "cannot read")]);
}
