use std::{path::Path, thread::sleep, time::Duration};

use bankshot_system_tests::process::GameProcess;
use serde_json::{Value, json};
use tempfile::tempdir;

pub(crate) fn host(home: &Path, more: &str) -> (GameProcess, String) {
    let args: Vec<_> = ["host", "--headless"].into_iter().chain(more.split(' ')).collect();
    let mut host = GameProcess::start(home, &args);
    let ticket = host.ticket();
    (host, ticket)
}

pub(crate) fn autopilot(home: &Path, ticket: &str, name: &str, matches: &str) -> GameProcess {
    GameProcess::start(
        home,
        &[
            "join",
            ticket,
            "--headless",
            "--autopilot",
            "hard",
            "--name",
            name,
            "--matches",
            matches,
        ],
    )
}

pub(crate) fn events(game: &GameProcess, kind: &str) -> Vec<Value> {
    game.seen(json!({"event": kind})).into_iter().cloned().collect()
}

#[test]
fn a_host_and_two_joiners_agree_on_two_matches_and_vote_for_the_seconds_map() {
    // One home for all three: two copies on one machine must be two players.
    let home = tempdir().unwrap();
    let (mut host, ticket) =
        host(home.path(), "--min-players 2 --bots 4 --duration 15 --matches 2");
    let mut joiners = ["Ada", "Bo"].map(|name| autopilot(home.path(), &ticket, name, "2"));
    for game in joiners.iter_mut().chain([&mut host]) {
        assert!(game.finish().success(), "{}", game.log());
    }

    let (kills, results) = (events(&host, "kill"), events(&host, "result"));
    assert!(kills.iter().any(|kill| kill["bounces"] != 0 && kill["points"] == 2));
    assert!(kills.iter().any(|kill| kill["killer"] == "Ada" || kill["killer"] == "Bo"));
    assert_eq!(
        results.iter().map(|result| &result["map"]).collect::<Vec<_>>(),
        ["crossfire", "curtains"]
    );
    assert!(results.iter().all(|result| result["players"].as_array().unwrap().len() == 6));
    let phases: Vec<_> =
        events(&host, "phase").iter().map(|event| event["phase"].clone()).collect();
    // Once the joiners have left, the host may get as far as a third lobby.
    assert_eq!(phases[..10], ["lobby", "countdown", "play", "final-shot", "results"].repeat(2));
    assert_eq!(events(&host, "final-shot").len(), 2);
    for joiner in &joiners {
        assert_eq!(events(joiner, "phase"), events(&host, "phase")[..10]);
        for kind in ["kill", "final-shot", "result"] {
            assert_eq!(events(joiner, kind), events(&host, kind), "{kind}");
        }
        assert_eq!(events(joiner, "reconnected"), [] as [Value; 0]);
    }
}

#[test]
fn a_frozen_client_and_a_restarted_one_get_their_seats_and_scores_back() {
    let homes = [(); 3].map(|()| tempdir().unwrap());
    let (mut host, ticket) =
        host(homes[0].path(), "--min-players 2 --bots 8 --skill easy --duration 40 --matches 1");
    let mut frozen = autopilot(homes[1].path(), &ticket, "Ada", "1");
    let crashed = autopilot(homes[2].path(), &ticket, "Bo", "1");
    for name in ["Ada", "Bo"] {
        if host.seen(json!({"killer": name})).iter().all(|kill| kill["victim"] == name) {
            while host.wait_for(json!({"event": "kill", "killer": name}))["victim"] == name {}
        }
    }

    frozen.signal("STOP");
    drop(crashed);
    sleep(Duration::from_secs(8));
    frozen.signal("CONT");
    let mut restarted = autopilot(homes[2].path(), &ticket, "Not Bo", "1");
    for game in [&mut frozen, &mut restarted, &mut host] {
        assert!(game.finish().success(), "{}", game.log());
    }

    let result = events(&host, "result").remove(0);
    assert!(frozen.log().contains("Reconnecting…"));
    assert_eq!(events(&host, "joined").len(), 10);
    for (name, game) in [("Ada", &frozen), ("Bo", &restarted)] {
        assert_eq!(host.seen(json!({"event": "reconnected", "player": name})).len(), 1);
        assert_eq!(events(game, "result"), std::slice::from_ref(&result));
        let points: i64 = host
            .seen(json!({"event": "kill", "killer": name}))
            .iter()
            .map(|kill| kill["points"].as_i64().unwrap())
            .sum();
        let deaths = host.seen(json!({"event": "kill", "victim": name})).len();
        let row =
            result["players"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap();
        assert_eq!((&row["score"], &row["deaths"]), (&json!(points), &json!(deaths)));
    }
}

#[test]
fn a_ticket_in_a_sentence_joins_and_a_closed_room_is_not_retried() {
    let home = tempdir().unwrap();
    let file = home.path().join("ticket.txt");
    let (mut host, ticket) = host(home.path(), &format!("--ticket-file {}", file.display()));
    assert_eq!(std::fs::read_to_string(file).unwrap().trim(), ticket);
    let (head, tail) = ticket.split_at(40);
    let pasted = format!("come and play: \"{}\n {tail}\"!", head.to_uppercase());
    let mut joiner =
        GameProcess::start(home.path(), &["join", &pasted, "--headless", "--name", "Ada"]);
    joiner.wait_for(json!({"event": "phase", "phase": "lobby"}));

    host.signal("TERM");
    assert!(host.finish().success() && joiner.finish().success());
    assert!(
        joiner.log().contains("the host closed the room") && !joiner.log().contains("Reconnecting"),
        "{}",
        joiner.log()
    );

    let mut late = GameProcess::start(home.path(), &["join", &ticket, "--headless"]);
    assert_eq!(late.finish().code(), Some(1));
    assert!(late.log().contains("closed"), "{}", late.log());
    let mut cut =
        GameProcess::start(home.path(), &["join", &ticket[..ticket.len() - 9], "--headless"]);
    assert_eq!(cut.finish().code(), Some(2));
    assert!(cut.log().contains("cut short"), "{}", cut.log());
}

#[test]
fn lag_and_loss_can_be_asked_for_and_change_no_result() {
    let home = tempdir().unwrap();
    let (mut host, ticket) = host(home.path(), "--bots 5 --duration 8 --matches 1");
    let args = [
        "join",
        &ticket,
        "--headless",
        "--autopilot",
        "normal",
        "--matches",
        "1",
        "--lag",
        "200",
        "--loss",
        "10",
    ];
    let mut joiner = GameProcess::start(home.path(), &args);
    assert!(joiner.finish().success() && host.finish().success());
    assert!(!events(&host, "kill").is_empty());
    assert_eq!(
        (events(&joiner, "kill"), events(&joiner, "result")),
        (events(&host, "kill"), events(&host, "result"))
    );
}
