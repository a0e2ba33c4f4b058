//! Content that comes into a room while it is open.

use bankshot_actor_tests::harness::Room;
use bankshot_content::{ContentKind, SourceFile, Sources};
use bankshot_link::Packet;
use bankshot_rules::{Phase, RoomRequest, SettingChange};
use bankshot_sharing::Bundle;
use bankshot_wire::{ToHost, encode};

fn map(id: &str, walls: &str) -> SourceFile {
    let text = format!(
        "size = [20, 12]\nspawns = [{{ at = [-8, 0] }}, {{ at = [8, 0] }}]\nwalls = [{walls}]"
    );
    SourceFile::new(ContentKind::Map, id, &text)
}

/// Gives the last thing that they then hear.
async fn add(room: &mut Room, who: &'static str, file: &SourceFile) -> Option<String> {
    let bundle = Bundle::gather(file, &Sources::default()).to_bytes().unwrap();
    room.person(who).send(Packet::Reliable(encode(&ToHost::AddContent(bundle)).into()));
    room.ticks(2).await;
    room.person(who).heard.pop()
}

#[tokio::test]
async fn only_the_leader_adds_a_map_and_only_in_the_lobby_and_it_replaces_none() {
    let mut room = Room::with(["Ada", "Bo"]).map("halo").lobby().await;
    let before = room.content();
    let theirs = map("crossfire", "");
    assert!(add(&mut room, "Bo", &theirs).await.unwrap().contains("the controls"));
    let buried = map("buried", "{ center = [8, 0], size = [3, 3] }");
    assert!(add(&mut room, "Ada", &buried).await.unwrap().contains("maps/buried.toml"));
    assert_eq!(room.content().sources, before.sources);

    assert_eq!(add(&mut room, "Ada", &theirs).await, None);
    assert_eq!(room.frame.stage.map().id(), "crossfire-2");
    assert!(
        before.sources.files().all(|it| room.content().sources.get(it.kind, &it.id) == Some(it))
    );
    room.request("Ada", RoomRequest::Start).await;
    assert!(add(&mut room, "Ada", &map("late", "")).await.unwrap().contains("in the lobby"));
}

#[tokio::test]
async fn a_dedicated_room_takes_nobodys_map() {
    let dedicate =
        |config: &mut bankshot_host::RoomConfig| config.dedicated = Some(Default::default());
    let mut room = Room::with(["Ada"]).lobby_with(dedicate).await;
    assert!(add(&mut room, "Ada", &map("yard", "")).await.unwrap().contains("dedicated"));
}

#[tokio::test]
async fn an_edit_waits_for_the_next_round_and_the_match_goes_on() {
    let yard = map("yard", "");
    let builder = Room::with(["Ada", "Bo"]).file(yard.kind, "yard", &yard.text).map("yard");
    let rounds = [SettingChange::FirstTo(3), SettingChange::Target(1)];
    let mut room = builder.set(rounds[0]).set(rounds[1]).play().await;
    room.handle.edit_map(map("yard", "{ center = [0, 4], size = [1, 1] }")).await.unwrap();
    room.kill("Ada", "Bo").await;
    room.until_phase(Phase::Intermission).await;
    assert!(room.frame.stage.map().walls.is_empty());

    room.until_phase(Phase::Countdown).await;
    assert_eq!((room.frame.stage.map().walls.len(), room.frame.room.rounds_played()), (1, 1));
}
