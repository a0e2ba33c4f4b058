use std::{
    fs,
    path::{Path, PathBuf},
};

use bankshot_system_tests::process::GameProcess;
use tempfile::tempdir;

use crate::{
    matches::{autopilot, events, host},
    run, write,
};

fn files(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    files.sort();
    files
}

fn replay(home: &Path, file: &Path) -> GameProcess {
    let mut game = GameProcess::start(home, &["replay", file.to_str().unwrap(), "--headless"]);
    assert!(game.finish().success(), "{}", game.log());
    game
}

#[test]
fn simulated_matches_are_recorded_on_request_and_print_the_same_again() {
    let home = tempdir().unwrap();
    let played =
        run(home.path(), "simulate --duration 10 --matches 2 --seed 3 --json --record out");
    let replay = |file: &PathBuf| {
        run(home.path(), &format!("replay {} --headless --json", file.display())).stdout
    };
    let replayed: String = files(&home.path().join("out")).iter().map(replay).collect();
    let is_in_match = |line: &&str| !line.contains("\"lobby\"");
    assert!(replayed.contains("\"kill\"") && replayed.matches("\"result\"").count() == 2);
    assert!(replayed.lines().eq(played.stdout.lines().filter(is_in_match)), "{replayed}");
    assert!(!home.path().join("replays").exists());
}

#[test]
fn a_host_and_its_joiners_each_record_and_one_that_cannot_plays_on() {
    let homes = [(); 3].map(|()| tempdir().unwrap());
    write(homes[2].path(), "replays", "a file is in the way");
    let (mut host, ticket) =
        host(homes[0].path(), "--min-players 2 --bots 8 --duration 6 --matches 1");
    let mut joiner = autopilot(homes[1].path(), &ticket, "Ada", "1");
    let mut unlucky = autopilot(homes[2].path(), &ticket, "Bo", "1");
    for game in [&mut joiner, &mut unlucky, &mut host] {
        assert!(game.finish().success(), "{}", game.log());
    }
    assert_eq!(unlucky.log().matches("cannot record in").count(), 1, "{}", unlucky.log());
    assert_eq!(events(&unlucky, "result"), events(&host, "result"));

    assert!(!events(&host, "kill").is_empty());
    for home in &homes[..2] {
        let [file] = &files(&home.path().join("replays"))[..] else { panic!("one file") };
        let replayed = replay(home.path(), file);
        for kind in ["kill", "final-shot", "result"] {
            assert_eq!(events(&replayed, kind), events(&host, kind), "{kind}");
        }
    }
}

#[test]
fn what_cannot_be_played_or_recorded_is_explained() {
    let home = tempdir().unwrap();
    write(home.path(), "notes.txt", "these are only some notes");
    write(home.path(), "future", b"BANKSHOT\x1aR\x07\0");
    write(home.path(), "stub", b"BANKSHOT\x1aR\x01\0T");
    for (call, cause) in [
        ("replay notes.txt --headless", "cannot play notes.txt: it is not a Bankshot replay"),
        ("replay future --headless", "its format is 7, which needs a newer Bankshot"),
        ("replay stub --headless", "cut off or damaged before the match begins"),
        ("replay . --headless", "it is not a file"),
        ("gone.bankshot", "cannot play gone.bankshot"),
        ("simulate --duration 1 --record notes.txt", "cannot record in notes.txt"),
    ] {
        let ran = run(home.path(), call);
        assert!(ran.code == 1 && ran.stderr.contains(cause), "{call}: {}", ran.stderr);
    }
}

#[test]
fn a_match_pushes_out_this_games_own_replays_and_never_a_friends() {
    let home = tempdir().unwrap();
    let (folder, megabytes) = (home.path().join("replays"), vec![0; 2_000_000]);
    // As a crash leaves one: listed, but never finished.
    let own = "2030-01-01-000000-001-duel-cell.bankshot";
    let friends = "2020-01-01-000000-001-duel-cell.bankshot";
    write(home.path(), ".recorded-replays", own);
    write(&folder, own, &megabytes);
    write(&folder, friends, &megabytes);
    let (mut host, ticket) =
        host(home.path(), "--bots 1 --duration 3 --matches 1 --replay-budget 1");
    let guests = tempdir().unwrap();
    let _guest = autopilot(guests.path(), &ticket, "Ada", "1");
    assert!(host.finish().success(), "{}", host.log());
    let [first, recorded] = &files(&folder)[..] else { panic!("{:?}", files(&folder)) };
    assert!(first.ends_with(friends) && !recorded.ends_with(own));
}
