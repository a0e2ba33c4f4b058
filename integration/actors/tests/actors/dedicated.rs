//! A room that outlasts its visitors, and has an operator.

use bankshot_actor_tests::harness::{Room, RoomBuilder, key_of};
use bankshot_host::{AdminCommand, DedicatedConfig, RoomReport};
use bankshot_rules::{Phase, RoomRequest, SettingChange};

async fn dedicated(builder: RoomBuilder) -> Room {
    let message_of_the_day = Some("Be kind".to_owned());
    let dedicated = Some(DedicatedConfig { message_of_the_day, ..DedicatedConfig::default() });
    builder.lobby_with(|config| config.dedicated = dedicated).await
}

#[tokio::test]
async fn an_empty_room_goes_back_to_its_flags_however_its_last_visitor_goes() {
    for says_goodbye in [true, false] {
        let mut room = dedicated(Room::with(["Ada"]).bots(&["easy", "hard", "easy"])).await;
        let flags = room.frame.room.settings;
        let duel = room.content().modes.find("duel").unwrap();
        room.set(SettingChange::Mode(duel)).await;
        let last_bot = room.frame.room.members.iter().find(|it| it.bot.is_some()).unwrap().id;
        for request in [
            RoomRequest::RemoveBot(last_bot),
            RoomRequest::Lock(true),
            RoomRequest::ReplaceInvite(7),
        ] {
            room.request("Ada", request).await;
        }
        if says_goodbye {
            room.leave("Ada").await;
        } else {
            room.person("Ada").vanish();
            room.until(|room| !room.frame.room.has_people()).await;
        }

        let content = room.content();
        let skills = room.frame.room.members.iter().map(|it| content.skills[it.bot.unwrap()].id());
        assert_eq!(
            (room.frame.room.settings, skills.collect()),
            (flags, vec!["easy", "hard", "easy"])
        );
        room.join("Bo").await;
        assert!(room.member("Bo").is_seated);
    }
}

#[tokio::test]
async fn each_visitor_is_told_the_message_of_the_day_once_and_all_hear_the_operator() {
    let mut room = dedicated(Room::with(["Ada", "Bo"])).await;
    room.handle.administer(AdminCommand::Say("Back\nat 9".to_owned())).await.unwrap();
    room.tick().await;
    assert_eq!(room.person("Ada").heard, ["Be kind", "Back at 9"]);
    room.person("Bo").vanish();
    room.join("Bo").await;
    assert!(room.person("Bo").heard.is_empty(), "someone who reconnects has read it");
}

#[tokio::test]
async fn the_leader_can_lift_their_own_bans_and_never_the_operators() {
    let mut room = dedicated(Room::with(["Ada", "Bo", "Cy"])).await;
    let fingerprints = ["Bo", "Cy"].map(|name| room.member(name).fingerprint);
    room.request("Ada", RoomRequest::Ban(room.member("Bo").id)).await;
    room.handle.administer(AdminCommand::Ban(key_of("Cy"))).await.unwrap();
    for fingerprint in fingerprints {
        room.request("Ada", RoomRequest::Unban(fingerprint)).await;
    }
    room.join("Bo").await;
    room.join("Cy").await;
    assert_eq!(room.names(), ["Ada", "Bo"]);
    let banned = RoomReport::Banned { key: key_of("Bo"), name: "Bo".to_owned() };
    assert_eq!(
        room.handle.take_reports().await.unwrap(),
        [banned, RoomReport::Unbanned(key_of("Bo"))]
    );
}

#[tokio::test]
async fn a_draining_room_takes_back_only_those_who_have_a_place() {
    let mut room = dedicated(Room::with(["Ada", "Bo"])).await;
    room.request("Ada", RoomRequest::Start).await;
    room.until_phase(Phase::Play).await;
    room.handle.administer(AdminCommand::Drain).await.unwrap();
    room.person("Bo").vanish();
    room.join("Cy").await;
    room.join("Bo").await;
    assert!(room.person("Cy").close_reason().unwrap().contains("shut down"));
    assert!(room.member("Bo").is_present());
}
