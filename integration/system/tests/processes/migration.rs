use bankshot_system_tests::process::GameProcess;
use serde_json::json;
use tempfile::tempdir;

use crate::matches::{autopilot, events, host};

const NAMES: [&str; 4] = ["Ada", "Bo", "Cy", "Di"];

/// The name of the new host, once every client has followed it.
fn follow(clients: &mut [(&str, GameProcess)]) -> String {
    let hosts: Vec<_> = clients
        .iter_mut()
        .map(|(_, game)| game.wait_for(json!({"event": "host-changed"})))
        .collect();
    assert!(hosts.iter().all(|host| *host == hosts[0]), "{hosts:?}");
    hosts[0]["player"].as_str().unwrap().to_owned()
}

/// A host that dies in the very tick of a kill may have told some of its clients and not others.
fn between_kills() {
    std::thread::sleep(std::time::Duration::from_millis(150));
}

/// Ends two hosts in turn with `signal`, in one match.
fn outlive_two_hosts(signal: &str) {
    let home = tempdir().unwrap();
    let (mut host, ticket) = host(home.path(), "--min-players 4 --bots 3 --duration 25");
    let mut clients: Vec<_> =
        NAMES.map(|name| (name, autopilot(home.path(), &ticket, name, "1"))).into();
    let began = host.wait_for(json!({"phase": "play"}))["tick"].as_u64().unwrap();
    for _ in 0..3 {
        host.wait_for(json!({"event": "kill"}));
    }
    between_kills();
    host.signal(signal);

    let successor = follow(&mut clients);
    let (_, mut second_host) =
        clients.remove(clients.iter().position(|(name, _)| *name == successor).unwrap());
    let new_ticket = second_host.seen(json!({"event": "ready"})).first().copied().cloned();
    let new_ticket = new_ticket.unwrap_or_else(|| second_host.wait_for(json!({"event": "ready"})));
    let mut latecomer = autopilot(home.path(), new_ticket["ticket"].as_str().unwrap(), "Late", "1");
    latecomer.wait_for(json!({"event": "kill"}));
    clients.push(("Late", latecomer));
    between_kills();
    second_host.signal(signal);
    assert_ne!(follow(&mut clients), successor);

    for (_, game) in &mut clients {
        assert!(game.finish().success(), "{}", game.log());
    }
    let (_, witness) = &clients[0];
    let result = events(witness, "result").remove(0);
    assert!(
        clients.iter().all(|(_, game)| events(game, "result") == std::slice::from_ref(&result))
    );
    assert_eq!(witness.seen(json!({"phase": "final-shot"}))[0]["tick"], began + 25 * 60);
    assert!(events(witness, "kill").starts_with(&events(&host, "kill")[..2]));
    for row in result["players"].as_array().unwrap() {
        let kills = witness.seen(json!({"event": "kill", "killer": row["name"]}));
        assert_eq!(
            row["score"],
            kills.iter().map(|kill| kill["points"].as_i64().unwrap()).sum::<i64>(),
            "{row}"
        );
    }
}

#[test]
fn a_match_outlives_two_hosts_that_are_killed() {
    outlive_two_hosts("KILL");
}

#[test]
fn a_match_outlives_two_hosts_that_quit() {
    outlive_two_hosts("INT");
}
