//! Bans last, and can be lifted.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bankshot_rules::RoomRequest;
use bankshot_system_tests::in_process_player::InProcessPlayer;
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::host::{admin, assert_sent_away, enter, host, join};

const STILL_BANNED: &str = "you are banned from this room";

fn ban_file(home: &Path) -> PathBuf {
    fs::read_dir(home.join("bans")).unwrap().next().unwrap().unwrap().path()
}

fn banned(home: &Path) -> Value {
    let bans = admin(home, "bans").events();
    bans.iter().map(|ban| json!([ban["room"], ban["player"], ban["by"]])).collect()
}

#[test]
fn a_ban_outlasts_a_crash_of_the_host_until_it_is_lifted() {
    let home = &tempdir().unwrap();
    let home = home.path();
    let (first, [_, ticket]) = host(home, "--rooms 2");
    let ada = enter(home, &ticket, "Ada");
    let ban = admin(home, "ban ada").event();
    assert_sent_away(ada, "you were banned");
    drop(first);

    let (second, [_, ticket]) = host(home, "--rooms 2");
    assert_sent_away(join(home, &ticket, "Ada", ""), STILL_BANNED);
    assert_eq!(banned(home), json!([[2, "Ada", "operator"]]));
    admin(home, "unban Ada --room 1")
        .assert_fails(1, "no ban in room 1 has the name or key \"Ada\"");
    let lifted = admin(home, &format!("unban {:.6}", ban["key"].as_str().unwrap())).event();
    assert_eq!((&lifted["event"], &lifted["key"]), (&json!("unbanned"), &ban["key"]));
    let mut ada = enter(home, &ticket, "Ada");

    // Leaving in time is no escape.
    ada.signal("TERM");
    ada.finish();
    assert_eq!(admin(home, "ban Ada").event()["key"], ban["key"]);
    admin(home, "unban Ada").event();
    drop(second);
    let _third = host::<2>(home, "--rooms 2");
    assert_eq!(banned(home), json!([]));
}

#[tokio::test]
async fn what_a_player_with_the_controls_bans_and_lifts_outlasts_a_restart() {
    let home = &tempdir().unwrap();
    let home = home.path();
    let (mut first, [ticket]) = host(home, "");
    let mut leader = InProcessPlayer::join(&ticket, "Ada").await;
    for (name, count) in [("Bo", 1), ("Cy", 2)] {
        let _pest = join(home, &ticket, name, "");
        let id =
            leader.until(|room| Some(room.members.iter().find(|it| it.name == name)?.id)).await;
        leader.client.request(RoomRequest::Ban(id));
        leader.until(|room| (room.recent_bans.len() == count).then_some(())).await;
    }
    let cy = leader.until(|room| Some(room.recent_bans[1].fingerprint)).await;
    leader.client.request(RoomRequest::Unban(cy));
    leader.until(|room| (room.recent_bans.len() == 1).then_some(())).await;
    first.signal("TERM");
    assert!(first.finish().success());

    let (_second, [ticket]) = host(home, "");
    assert_eq!(banned(home), json!([[1, "Bo", "player"]]));
    assert_sent_away(join(home, &ticket, "Bo", ""), STILL_BANNED);
    enter(home, &ticket, "Cy");
}

#[test]
fn a_damaged_file_is_reported_and_kept_and_a_mended_one_loses_nothing() {
    let home = &tempdir().unwrap();
    let home = home.path();
    let (first, [_]) = host(home, "");
    admin(home, &format!("ban {}", "ab".repeat(32))).event();
    drop(first);
    let file = ban_file(home);
    let whole = fs::read_to_string(&file).unwrap();
    let damaged = whole.replace("abab\"", "");
    fs::write(&file, &damaged).unwrap();

    let (second, [ticket]) = host(home, "");
    assert!(
        second.log().contains("line 6") && second.log().contains("not in force"),
        "{}",
        second.log()
    );
    let ada = enter(home, &ticket, "Ada");
    admin(home, "ban Ada").assert_fails(1, "holds only until the host stops: cannot read");
    assert_sent_away(ada, "you were banned");
    admin(home, "bans").assert_fails(1, "The file is left as it is");
    assert_eq!(fs::read_to_string(&file).unwrap(), damaged);

    fs::write(&file, whole).unwrap();
    admin(home, "reload").event();
    drop(second);
    let _third = host::<1>(home, "");
    assert_eq!(banned(home), json!([[1, null, "operator"], [1, "Ada", "operator"]]));
}

#[test]
fn the_bans_that_release_0_2_stored_are_read() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../app/fixtures");
    let home = &tempdir().unwrap();
    let home = home.path();
    let stored = fs::read_dir(fixtures.join("0.2/bans")).unwrap().next().unwrap().unwrap();
    for (from, to) in [
        (fixtures.join("0.1/host/player-1.key"), home.join("keys/host/player-1.key")),
        (stored.path(), home.join("bans").join(stored.file_name())),
    ] {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::copy(from, to).unwrap();
    }
    let _host = host::<1>(home, "");
    assert_eq!(banned(home), json!([[1, "Zoë", "operator"], [2, null, "operator"]]));
    let first = &admin(home, "bans --room 1").event();
    assert!(fs::read_to_string(stored.path()).unwrap().contains(first["key"].as_str().unwrap()));
    assert_eq!(first["date"], "2026-12-30");
}
